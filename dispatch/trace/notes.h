// What the translator does for a method that is traced or listed: it notes which instructions each bytecode
// became. A traced method also gets a probe for each bytecode, and is translated `plain` and without
// counters, so that it is never optimised, inlined or compiled. Other methods have no notes, and pay nothing.
#pragma once

#include "core/model/code.h"

// The instructions of one bytecode. A bytecode occurs twice if it is in a loop's test or a subroutine that
// was copied.
typedef struct Origin {
    uint32_t bci;
    uint32_t first_word;
    uint32_t end_word;
} Origin;

typedef struct Notes {
    bool is_traced;
    uint16_t *local_slots; // By local.
    uint32_t origin_count;
    Origin *origins; // In the order of the code.
    uint32_t origin_capacity;
} Notes;

struct Translator;

// Returns NULL if the method is not observed. It adds to `slot_count` what the probes need.
Notes *notes_begin(const Method *method, uint32_t *slot_count);
// Comes before the method's first instruction.
void notes_enter_method(struct Translator *t);
// These stand around the translation of each bytecode. The first returns what to give the second.
uint32_t notes_begin_bytecode(struct Translator *t);
void notes_end_bytecode(struct Translator *t, uint32_t own);

// Appends baseline code that has notes beside its bytecode, or any other code alone.
void notes_print_listing(Text *out, const Code *code);
// Appends one instruction, with the superinstruction that starts at it.
void notes_print_instruction(Text *out, const Code *code, uint32_t word);
