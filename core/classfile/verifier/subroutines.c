// A subroutine is inferred once for all its callers, so a local that they disagree on is unusable inside
// it. Yet each caller must get that local back. So a frame records which subroutines are surely active,
// and which locals each may have used; at a ret, all other locals take their types from the caller.
//
// A frame's `activity` has a row of bits for each subroutine: one for each local, then one that says it is
// active. The row of an inactive subroutine is all zero.
#include "core/classfile/verifier/subroutines.h"

#include <string.h>

#include "core/classfile/verifier/frame.h"

// Every frame carries a row for each, and each use of a local visits them all.
enum { MOST_SUBROUTINES = 4096 };

static size_t row_words(const Verifier *verifier) {
    return verifier->code.max_locals / 64 + 1;
}

static uint64_t *row_of(const Verifier *verifier, const VFrame *frame, size_t subroutine) {
    return frame->activity + subroutine * row_words(verifier);
}

static bool has_bit(const uint64_t *row, uint32_t bit) {
    return row[bit / 64] >> bit % 64 & 1;
}

static void set_bit(uint64_t *row, uint32_t bit) {
    row[bit / 64] |= UINT64_C(1) << bit % 64;
}

static bool is_active(const Verifier *verifier, const uint64_t *row) {
    return has_bit(row, verifier->code.max_locals);
}

size_t subroutines_activity_bytes(const Verifier *verifier) {
    return verifier->subroutines.count * row_words(verifier) * sizeof(uint64_t);
}

void subroutines_note_use(Verifier *verifier, uint32_t local) {
    verifier->locals_changed = true;
    for (size_t i = 0; i < verifier->subroutines.count; i++) {
        uint64_t *row = row_of(verifier, &verifier->frame, i);
        if (is_active(verifier, row)) set_bit(row, local);
    }
}

// A subroutine may be left by a jump or an exception. It is no longer active once that path meets another.
bool subroutines_merge(const Verifier *verifier, VFrame *into, const VFrame *from) {
    bool changed = false;
    for (size_t i = 0; i < verifier->subroutines.count; i++) {
        uint64_t *ours = row_of(verifier, into, i);
        const uint64_t *theirs = row_of(verifier, from, i);
        if (!is_active(verifier, ours)) continue;
        for (size_t word = 0; word < row_words(verifier); word++) {
            uint64_t merged = is_active(verifier, theirs) ? ours[word] | theirs[word] : 0;
            changed |= merged != ours[word];
            ours[word] = merged;
        }
    }
    return changed;
}

// The number of the subroutine that a jsr calls, or their count if it is not listed yet.
static size_t callee_of(const Verifier *verifier, const VInstruction *call) {
    size_t number = 0;
    while (number < verifier->subroutines.count &&
           verifier->subroutines.items[number].entry != (uint32_t)call->decoded.target)
        number++;
    return number;
}

void subroutines_find(Verifier *verifier) {
    verifier->subroutines.count = 0;
    vector_each(instruction, &verifier->instructions) {
        Bytecode code = instruction->decoded.code;
        // A return combines the frames at the jsr and at the ret, so both are kept.
        instruction->starts_block |= code == BC_jsr || code == BC_ret;
        if (code != BC_jsr || callee_of(verifier, instruction) < verifier->subroutines.count) continue;
        if (verifier->subroutines.count == MOST_SUBROUTINES) {
            verifier_fail(verifier, "Method has too many subroutines to verify");
            return;
        }
        vector_push(&verifier->subroutines, (Subroutine){.entry = (uint32_t)instruction->decoded.target});
    }
    if (verifier->subroutines.count > 0)
        verifier->frame.activity = verifier_allocate(verifier, subroutines_activity_bytes(verifier));
}

static VType local_after_return(VType at_call, VType at_exit, bool used) {
    if (used) return at_exit;
    // Unless the subroutine kept track of an uninitialised object, it may have initialised it by an alias.
    return vtype_is_uninitialized(at_call) && !vtype_equal(at_call, at_exit) ? vtype(V_TOP) : at_call;
}

// Takes the state at a subroutine's ret to the instruction after one of its calls.
static void return_to(Verifier *verifier, const VInstruction *call, size_t subroutine) {
    const VFrame *exit = verifier->subroutines.items[subroutine].exit->frame;
    const uint64_t *used = row_of(verifier, exit, subroutine);
    VFrame *frame = &verifier->frame;
    vframe_load(verifier, call->frame);
    for (uint32_t i = 0; i < verifier->code.max_locals; i++) {
        VType before = vframe_local(frame, i);
        VType after = local_after_return(before, vframe_local(exit, i), has_bit(used, i));
        // A second half arrives with its first. Storing it alone would destroy that.
        bool stored_already = vtype_kind(after) == V_SECOND_HALF && i > 0 && has_bit(used, i - 1) &&
                              vtype_is_wide(vframe_local(frame, i - 1));
        if ((has_bit(used, i) || !vtype_equal(before, after)) && !stored_already)
            vframe_store(verifier, i, after);
    }
    frame->depth = exit->depth;
    memcpy(frame->stack, exit->stack, exit->depth * sizeof(VType));
    frame->this_uninitialized &= exit->this_uninitialized;
    verifier_merge_into(verifier, frame, call->decoded.next);
}

void subroutines_call(Verifier *verifier, const VInstruction *call) {
    size_t subroutine = callee_of(verifier, call);
    uint64_t *row = row_of(verifier, &verifier->frame, subroutine);
    if (is_active(verifier, row)) verifier_fail(verifier, "Recursive call to jsr entry");
    set_bit(row, verifier->code.max_locals);
    vframe_push(verifier, vtype_detailed(V_RETURN_ADDRESS, subroutine));
    verifier_merge_into(verifier, &verifier->frame, (uint32_t)call->decoded.target);
    // This caller needs its return even if it taught the subroutine nothing new.
    VInstruction *exit = verifier->subroutines.items[subroutine].exit;
    if (exit != NULL) exit->pending = true;
}

void subroutines_return(Verifier *verifier, VInstruction *exit) {
    VType address = vframe_local(&verifier->frame, exit->decoded.index);
    if (vtype_kind(address) != V_RETURN_ADDRESS) {
        verifier_mismatch(verifier, "Bad local variable type", address, vtype(V_RETURN_ADDRESS));
        return;
    }
    size_t number = vtype_detail(address);
    Subroutine *subroutine = &verifier->subroutines.items[number];
    if (!is_active(verifier, row_of(verifier, &verifier->frame, number)))
        verifier_fail(verifier, "Illegal return from subroutine");
    if (subroutine->exit != NULL && subroutine->exit != exit)
        verifier_fail(verifier, "Multiple returns to single jsr");
    subroutine->exit = exit;
    vector_each(call, &verifier->instructions) {
        bool calls_it = call->decoded.code == BC_jsr && (uint32_t)call->decoded.target == subroutine->entry;
        if (calls_it && call->frame != NULL && !verifier->failed) return_to(verifier, call, number);
    }
}
