#include "dispatch/trace/probes.h"

#include <string.h>

#include "core/model/observer.h"
#include "dispatch/trace/notes.h"
#include "dispatch/translate/flow.h"

// It lies just above the temporaries.
typedef struct Shadow {
    uint32_t depth;
    uint16_t operand_count;
    bool has_stepped;
    char types[]; // Of the locals, and then of the operands.
} Shadow;

uint32_t probe_slot_count(const Method *method) {
    CodeInfo code = classfile_code(method->info);
    return (uint32_t)(align_up(sizeof(Shadow) + code.max_locals + code.max_stack, sizeof(Slot)) /
                      sizeof(Slot));
}

static Shadow *shadow_of(const FrameCursor *cursor) {
    return (Shadow *)&cursor->fp[cursor->code->slot_count - 1 - probe_slot_count(cursor->method)];
}

bool traced_frame_next(TracedFrame *frame) {
    FrameCursor *cursor = &frame->cursor;
    do {
        if (!frames_next(cursor)) return false;
    } while (cursor->code->notes == NULL || !cursor->code->notes->is_traced);
    frame->bci = frame_bci(cursor);
    frame->caught = 0;
    frame->depth = shadow_of(cursor)->depth;
    frame->local_count = classfile_code(cursor->method->info).max_locals;
    frame->operand_count = shadow_of(cursor)->operand_count;
    return true;
}

static bool traced_frame_first(const Thread *thread, TracedFrame *frame) {
    frame->cursor = frames_of(thread);
    return traced_frame_next(frame);
}

// The collector does not keep or update a reference that the site's map leaves out.
static Value value_in(const FrameCursor *cursor, char type, uint32_t slot) {
    const uint32_t *map = &cursor->code->maps[code_site(cursor->code, cursor->pc)->map];
    bool is_stale = type == TYPE_REFERENCE && (map[slot / 32] >> slot % 32 & 1) == 0;
    return is_stale ? (Value){.type = VALUE_NONE} : (Value){type, cursor->fp[slot]};
}

Value traced_local(const TracedFrame *frame, uint32_t index) {
    const FrameCursor *cursor = &frame->cursor;
    return value_in(cursor, shadow_of(cursor)->types[index], cursor->code->notes->local_slots[index]);
}

Value traced_operand(const TracedFrame *frame, uint32_t index) {
    if (frame->caught != 0) return (Value){TYPE_REFERENCE, slot_of_ref(frame->caught)};
    uint32_t slot = frame->local_count + index;
    return value_in(&frame->cursor, shadow_of(&frame->cursor)->types[slot], slot);
}

static bool is_wide(char type) {
    return type == TYPE_LONG || type == TYPE_DOUBLE;
}

static void set_local(char *types, uint32_t index, char type) {
    uint32_t last = index + is_wide(type);
    if (types[index] == VALUE_SECOND_HALF) types[index - 1] = VALUE_NONE;
    if (is_wide(types[last])) types[last + 1] = VALUE_NONE;
    types[last] = VALUE_SECOND_HALF;
    types[index] = type;
}

// `top` is just above the top operand. Returns where it is afterwards.
static char *shuffle_types(char *top, uint32_t count, Bytecode code) {
    Kind kinds[4] = {0};
    char taken[4] = {0};
    count = MIN(count, COUNT_OF(kinds));
    for (uint32_t i = 0; i < count; i++) kinds[i] = is_wide((top - count)[i]) ? KIND_WIDE : KIND_WORD;
    Shuffle shuffle = flow_shuffle(&(FrameKinds){.stack = kinds, .depth = count}, code);
    top -= shuffle.pops;
    memcpy(taken, top, shuffle.pops);
    for (uint32_t i = 0; i < shuffle.pushes; i++) *top++ = taken[shuffle.sources[i]];
    return top;
}

static void follow_types(TracedFrame *frame, const Decoded *instruction) {
    Shadow *shadow = shadow_of(&frame->cursor);
    char *bottom = shadow->types + frame->local_count;
    char *top = bottom + shadow->operand_count;
    if (is_store(instruction->code)) {
        set_local(shadow->types, instruction->index, *--top);
    } else if (bytecode_shuffle(instruction->code) != NULL) {
        top = shuffle_types(top, shadow->operand_count, instruction->code);
    } else if (instruction->code == BC_jsr) {
        *top++ = VALUE_RETURN_ADDRESS;
    } else {
        StackEffect effect = bytecode_effect(&frame->cursor.method->holder->file->pool, instruction);
        top -= effect.pops;
        if (effect.pushes != TYPE_VOID) *top++ = (char)effect.pushes;
    }
    frame->operand_count = shadow->operand_count = (uint16_t)(top - bottom);
}

static Step step_begin(const Thread *thread, StepKind kind) {
    Step step = {.kind = kind, .outcome.type = VALUE_NONE};
    CHECK(traced_frame_first(thread, &step.frame));
    Shadow *shadow = shadow_of(&step.frame.cursor);
    step.is_first = !shadow->has_stepped;
    shadow->has_stepped = kind != STEP_CALL;
    return step;
}

Slot probe_entry(Thread *thread, Slot *args) {
    (void)args;
    TracedFrame frame = {.cursor = frames_of(thread)};
    frames_next(&frame.cursor);
    const Method *method = frame.cursor.method;
    Shadow *shadow = shadow_of(&frame.cursor);
    *shadow = (Shadow){.depth = traced_frame_next(&frame) ? frame.depth + 1 : 0};
    memset(shadow->types, VALUE_NONE, classfile_code(method->info).max_locals);
    uint32_t local = 0;
    if ((method->access & ACC_STATIC) == 0) set_local(shadow->types, local++, TYPE_REFERENCE);
    each_parameter(parameter, method->descriptor) {
        BasicType type = descriptor_type(parameter);
        set_local(shadow->types, local, (char)(strchr("JFDL", type) != NULL ? type : TYPE_INT));
        local += 1 + type_is_wide(type);
    }
    Step step = step_begin(thread, STEP_CALL);
    observer.step(thread, &step);
    return NO_RESULT;
}

Slot probe_bytecode(Thread *thread, Slot *args) {
    (void)args;
    Step step = step_begin(thread, STEP_BYTECODE);
    CodeInfo code = classfile_code(step.frame.cursor.method->info);
    Decoded instruction;
    bytecode_decode(&code, step.frame.bci, &instruction);
    if (instruction.code >= BC_ireturn && instruction.code <= BC_return) step.kind = STEP_RETURN;
    if (step.kind == STEP_RETURN && instruction.code != BC_return)
        step.outcome = traced_operand(&step.frame, step.frame.operand_count - 1);
    follow_types(&step.frame, &instruction);
    observer.step(thread, &step);
    return NO_RESULT;
}

void probe_throw(Thread *thread, const Code *code, const Catch *handler) {
    const Notes *notes = code->notes;
    if (!notes->is_traced) return;
    Step step = step_begin(thread, handler != NULL ? STEP_CATCH : STEP_THROW);
    step.outcome = (Value){TYPE_REFERENCE, slot_of_ref(thread->exception)};
    for (uint32_t i = 0; handler != NULL && i < notes->origin_count; i++) {
        if (notes->origins[i].first_word == handler->target) step.handler_bci = notes->origins[i].bci;
    }
    Shadow *shadow = shadow_of(&step.frame.cursor);
    step.frame.operand_count = shadow->operand_count = handler != NULL;
    if (handler != NULL) shadow->types[step.frame.local_count] = TYPE_REFERENCE;
    step.frame.caught = thread->exception;
    observer.step(thread, &step);
}
