#include "dispatch/trace/notes.h"

#include <string.h>

#include "core/model/loader.h"
#include "core/model/observer.h"
#include "dispatch/trace/probes.h"
#include "dispatch/translate/operands.h"

Notes *notes_begin(const Method *method, uint32_t *slot_count) {
    bool is_traced = observer.traces != NULL && observer.traces(method);
    if (!is_traced && (observer.lists == NULL || !observer.lists(method))) return NULL;
    if (is_traced) *slot_count += probe_slot_count(method);
    Notes *notes = ARENA_NEW(&method->holder->owner->arena, Notes, 1);
    notes->is_traced = is_traced;
    return notes;
}

// A probe is the instruction that runs a builtin, so every engine has it already.
static void add_probe(Translator *t, Builtin *probe) {
    *ADD(&t->builder, OP_call_builtin, NativeCall) = (NativeCall){.dst = scratch_slot(t), .builtin = probe};
    operands_add_site(t);
}

void notes_enter_method(Translator *t) {
    Notes *notes = t->builder.notes;
    notes->local_slots = arena_copy(&t->method->holder->owner->arena, t->local_slots,
                                    t->flow.code.max_locals * sizeof(uint16_t));
    if (!notes->is_traced) return;
    // The first block's own kinds would lack an argument that a loop back to it overwrites.
    Kind arguments[UINT8_MAX] = {0};
    flow_argument_kinds(t->method, arguments);
    for (uint32_t local = 0; local < t->flow.code.max_locals; local++) {
        uint16_t slot = t->local_slots[local];
        t->kinds.locals[local] = slot < t->method->argument_count ? arguments[slot] : KIND_UNUSABLE;
    }
    add_probe(t, probe_entry);
}

static uint32_t add_origin(const Translator *t) {
    Notes *notes = t->builder.notes;
    if (notes->origin_count == notes->origin_capacity) {
        notes->origin_capacity = 2 * notes->origin_capacity + 16;
        Origin *more = ARENA_NEW(&t->method->holder->owner->arena, Origin, notes->origin_capacity);
        if (notes->origin_count > 0) memcpy(more, notes->origins, notes->origin_count * sizeof(Origin));
        notes->origins = more;
    }
    uint32_t word = (uint32_t)t->builder.words.count;
    notes->origins[notes->origin_count] = (Origin){t->instruction.bci, word, word};
    return notes->origin_count++;
}

// A bytecode that goes elsewhere has its probe before it, and any other after it. The unwinder reports
// athrow.
static bool goes_elsewhere(Bytecode code) {
    return bytecode_branches(code) || !bytecode_falls_through(code);
}

uint32_t notes_begin_bytecode(Translator *t) {
    Bytecode code = t->instruction.code;
    uint32_t own = add_origin(t);
    if (t->builder.notes->is_traced && goes_elsewhere(code) && code != BC_athrow)
        add_probe(t, probe_bytecode);
    return own;
}

void notes_end_bytecode(Translator *t, uint32_t own) {
    Notes *notes = t->builder.notes;
    if (notes->is_traced && !goes_elsewhere(t->instruction.code)) add_probe(t, probe_bytecode);
    // A goto may have been replaced by a loop's test, which has origins of its own.
    if (own + 1 < notes->origin_count) return;
    notes->origins[own].end_word = (uint32_t)t->builder.words.count;
    // A comparison may have taken its branch with it.
    if (t->instruction.bci != notes->origins[own].bci) add_origin(t);
}
