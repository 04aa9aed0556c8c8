// The flow is deliberately not run to a fixed point. It sweeps the code in order and stops on first
// arriving at the goal, and each handler starts afresh. Whether a message says <parameter1> or <local0>
// depends on exactly that, and so it agrees with HotSpot's.
#include "core/classfile/origins.h"

enum { TRACKED_LOCALS = 64 };

// A message is not worth more memory than this. Past it, every origin is unknown.
static const size_t MEMORY_LIMIT = 32 * MB;

// A stack is an immutable list of words, so neighbouring instructions share most of theirs.
typedef struct Word {
    const struct Word *below;
    int32_t origin;
    bool is_second_half;
} Word;

typedef struct OriginState {
    const Word *top;
    uint64_t changed_locals;
    bool reached;
} OriginState;

static void push(Origins *origins, OriginState *state, Word word) {
    word.below = state->top;
    state->top = arena_copy(&origins->arena, &word, sizeof word);
}

static Word pop(OriginState *state) {
    Word word = state->top != NULL ? *state->top : (Word){.origin = ORIGIN_UNKNOWN};
    state->top = word.below;
    return word;
}

static void pop_values(OriginState *state, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (pop(state).is_second_half) pop(state);
    }
}

static bool exhausted(const Origins *origins) {
    return origins->arena.bytes > MEMORY_LIMIT;
}

static const Word *merge_stacks(Origins *origins, const Word *ours, const Word *theirs) {
    const Word *merged = NULL;
    const Word **link = &merged;
    for (; ours != theirs && ours != NULL && theirs != NULL; ours = ours->below, theirs = theirs->below) {
        Word *word = arena_copy(&origins->arena, ours, sizeof *ours);
        if (word->origin != theirs->origin) word->origin = ORIGIN_UNKNOWN;
        *link = word;
        link = &word->below;
    }
    *link = ours;
    return merged;
}

static void flow_to(Origins *origins, uint32_t bci, OriginState *state) {
    if (bci >= origins->code.length || exhausted(origins)) return;
    OriginState *known = &origins->states[bci];
    if (known->reached) {
        state->top = merge_stacks(origins, state->top, known->top);
        state->changed_locals |= known->changed_locals;
    } else {
        origins->reached_more = true;
    }
    *known = *state;
}

static void mark_changed(OriginState *state, uint32_t local) {
    if (local < TRACKED_LOCALS) state->changed_locals |= UINT64_C(1) << local;
}

static void execute(Origins *origins, const Decoded *decoded, OriginState *state) {
    Bytecode code = decoded->code;
    int32_t here = (int32_t)decoded->bci;
    const Shuffle *shuffle = bytecode_shuffle(code);
    if (shuffle != NULL) {
        Word taken[4];
        for (uint32_t i = shuffle->pops; i > 0; i--) taken[i - 1] = pop(state);
        for (uint32_t i = 0; i < shuffle->pushes; i++) push(origins, state, taken[shuffle->sources[i]]);
    } else if (code == BC_jsr) {
        push(origins, state, (Word){.origin = here});
    } else if (code != BC_checkcast) { // A cast hands on the value that it was given.
        StackEffect effect = bytecode_effect(origins->pool, decoded);
        pop_values(state, effect.pops);
        if (effect.pushes != TYPE_VOID) push(origins, state, (Word){.origin = here});
        if (type_is_wide(effect.pushes)) push(origins, state, (Word){.origin = here, .is_second_half = true});
    }
    if (code >= BC_istore && code <= BC_astore) mark_changed(state, decoded->index);
    if (code == BC_lstore || code == BC_dstore) mark_changed(state, decoded->index + 1);
}

// Returns true on arriving at the goal.
static bool sweep(Origins *origins, uint32_t goal) {
    Decoded decoded;
    for (uint32_t bci = 0; bytecode_decode(&origins->code, bci, &decoded); bci = decoded.next) {
        OriginState state = origins->states[bci];
        if (!state.reached) continue;
        if (bci == goal) return true;
        execute(origins, &decoded, &state);
        if (bytecode_falls_through(decoded.code)) flow_to(origins, decoded.next, &state);
        if (bytecode_branches(decoded.code)) flow_to(origins, (uint32_t)decoded.target, &state);
        for (uint32_t i = 0; i < decoded.case_count; i++) {
            flow_to(origins, (uint32_t)bytecode_case(&decoded, i).target, &state);
        }
    }
    return false;
}

void origins_trace(Origins *origins, const ConstantPool *pool, CodeInfo code, uint32_t goal) {
    origins->pool = pool;
    origins->code = code;
    origins->states = ARENA_NEW(&origins->arena, OriginState, code.length);
    origins->states[0].reached = true;
    for (uint32_t i = 0; i < code.handler_count; i++) {
        OriginState *handler = &origins->states[classfile_handler(&code, i).target];
        if (!handler->reached) push(origins, handler, (Word){.origin = ORIGIN_UNKNOWN});
        handler->reached = true;
    }
    do {
        origins->reached_more = false;
    } while (!sweep(origins, goal) && origins->reached_more);
}

void origins_free(Origins *origins) {
    arena_release(&origins->arena);
}

int32_t origins_of(const Origins *origins, uint32_t bci, uint32_t depth) {
    if (exhausted(origins)) return ORIGIN_UNKNOWN;
    OriginState state = origins->states[bci];
    pop_values(&state, depth);
    return pop(&state).origin;
}

bool origins_local_changed(const Origins *origins, uint32_t bci, uint32_t local) {
    return local >= TRACKED_LOCALS || (origins->states[bci].changed_locals >> local & 1);
}
