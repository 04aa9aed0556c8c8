// Turning an optimised frame back into the baseline frames that it stands for.

#include <string.h>

#include "dispatch/optimize/tiering.h"
#include "dispatch/slow_paths.h"

uint32_t stress_ticks;

static Slot saved_value(const SavedValue *saved, const Slot *old) {
    switch (saved->kind) {
    case SAVED_IN_SLOT: return old[saved->source];
    case SAVED_NUMBER: return (Slot){.bits = saved->bits};
    default: return slot_of_ref(*saved->root);
    }
}

// The baseline's reference maps also name slots that are never read again, so those are cleared.
static void rebuild(Slot *base, const Slot *old, const Code *code, const FrameState *state) {
    Slot *fp = memset(base + state->offset, 0, state->baseline->slot_count * sizeof(Slot));
    for (uint32_t i = state->first_value; i < state->first_value + state->value_count; i++)
        fp[code->values[i].slot] = saved_value(&code->values[i], old);
    if (state->caller == NO_CALLER) return;
    const FrameState *caller = &code->states[state->caller];
    const Instruction *call = &caller->baseline->instructions[caller->word];
    const Instruction *after = &caller->baseline->instructions[code_site(caller->baseline, call)->end];
    *frame_header(fp) = (FrameHeader){NULL, after, base + caller->offset, state->baseline->method};
}

void deoptimize(Thread *thread, const Code *code, const FrameState *state) {
    Slot few[128];
    size_t bytes = code->slot_count * sizeof(Slot);
    Slot *old = memcpy(code->slot_count <= COUNT_OF(few) ? few : memory_allocate(bytes), thread->fp, bytes);
    for (const FrameState *frame = state;; frame = &code->states[frame->caller]) {
        rebuild(thread->fp, old, code, frame);
        if (frame->caller == NO_CALLER) break;
    }
    if (old != few) free(old);
    thread->fp += state->offset;
    thread->pc = &state->baseline->instructions[state->word];
    tiering_totals.deoptimizations++;
}
