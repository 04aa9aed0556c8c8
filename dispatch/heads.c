#include "dispatch/heads.h"

#include <pthread.h>

#include "core/base/options.h"
#include "dispatch/dispatch.h"
#include "dispatch/slow_paths.h"
#include "threads/safepoint.h"

enum { TABLE_SIZE = 1024, OPCODE_BITS = 12 };

// The superinstructions, open-addressed by their parts. What is only the start of one has a row without an
// opcode.
static struct {
    uint64_t parts : MOST_PARTS *OPCODE_BITS;
    uint64_t fused : OPCODE_BITS;
} table[TABLE_SIZE];
static bool starts_fusion[OPCODE_COUNT];
static pthread_once_t table_filled = PTHREAD_ONCE_INIT;

static uint32_t row_for(uint64_t parts) {
    uint32_t row = (uint32_t)(parts * UINT64_C(0x9E3779B97F4A7C15) >> 40) % TABLE_SIZE;
    while (table[row].parts != 0 && table[row].parts != parts) row = (row + 1) % TABLE_SIZE;
    return row;
}

static void fill_table(void) {
    uint32_t rows = 0;
    for (Opcode fused = 0; fused < OPCODE_COUNT; fused++) {
        const Opcode *parts = op_info[fused].parts;
        if (parts[0] == 0) continue;
        uint64_t key = parts[0];
        for (uint32_t i = 1; i < MOST_PARTS && parts[i] != 0; i++) {
            key |= (uint64_t)parts[i] << OPCODE_BITS * i;
            rows += table[row_for(key)].parts == 0;
            CHECK(rows < TABLE_SIZE);
            table[row_for(key)].parts = key;
        }
        table[row_for(key)].fused = fused;
        starts_fusion[parts[0]] = true;
    }
}

// Loads of references without a barrier are loads of 32 bits, and share their superinstructions.
static Opcode part_at(const Code *code, uint32_t word) {
    uint16_t entry = __atomic_load_n(&code->opcodes[word], __ATOMIC_ACQUIRE);
    Opcode opcode = (entry & OPCODE_UNRESOLVED) != 0 ? OP_resolve : entry & OPCODE_MASK;
    bool is_reference = opcode == OP_get_field_ref || opcode == OP_get_volatile_field_ref ||
                        opcode == OP_get_static_ref || opcode == OP_get_element_ref;
    return opcode - (is_reference ? STORAGE_REF - STORAGE_32 : 0);
}

static uint32_t word_after(const Code *code, uint32_t word) {
    do word++;
    while (word < code->length && __atomic_load_n(&code->opcodes[word], __ATOMIC_RELAXED) == 0);
    return word;
}

Opcode heads_opcode_at(const Code *code, uint32_t word) {
    Opcode longest = part_at(code, word);
    bool is_to_be_compiled = code->states != NULL && engine->compiler != NULL;
    if (translation < TRANSLATE_FUSE || !starts_fusion[longest] || is_to_be_compiled) return longest;
    uint64_t key = longest;
    for (uint32_t i = 1; i < MOST_PARTS && (word = word_after(code, word)) < code->length; i++) {
        key |= (uint64_t)part_at(code, word) << OPCODE_BITS * i;
        uint32_t row = row_for(key);
        if (table[row].parts == 0) break;
        if (table[row].fused != 0) longest = table[row].fused;
    }
    return longest;
}

uintptr_t heads_for(Opcode opcode) {
    return engine->head(polling_scheme->polls_every_op ? TESTING_FIRST(opcode) : opcode);
}

static void set_head(Code *code, uint32_t word) {
    store_release(&code->instructions[word].head,
                  heads_for(options.count_ops ? OP_tally : heads_opcode_at(code, word)));
}

// In optimised code the map of a call leaves out its arguments, and a trap has none.
static bool has_whole_map(const Code *code, const Op *op) {
    return op_site(code, op) != NULL &&
           (code->states == NULL || (!op_has(op->opcode, CALLS) && op->opcode != OP_trap));
}

// Until the thread can stop it runs instructions singly, since a superinstruction could pass the only such
// place.
uintptr_t poll_between_instructions(Thread *thread) {
    const Code *code = code_containing(frame_header(thread->fp)->method, thread->pc);
    Op op = op_at(code, (uint32_t)(thread->pc - code->instructions));
    if (!has_whole_map(code, &op)) return engine->head(part_at(code, op.word));
    safepoint_block(thread);
    return engine->head(options.count_ops ? OP_tally : part_at(code, op.word));
}

void heads_set_all(Code *code) {
    pthread_once(&table_filled, fill_table);
    for (uint32_t word = 0; word < code->length; word = word_after(code, word)) set_head(code, word);
}

// The instructions just before it may now start longer superinstructions too, unless their heads could be
// ways into compiled code.
void heads_resolve(Code *code, uint32_t word, Opcode opcode) {
    uint16_t kept = __atomic_load_n(&code->opcodes[word], __ATOMIC_RELAXED) & OPCODE_STARTS_BYTECODE;
    __atomic_store_n(&code->opcodes[word], opcode | kept, __ATOMIC_RELEASE);
    for (uint32_t left = translation < TRANSLATE_FUSE || code->machine != NULL ? 1 : MOST_PARTS; left > 0;
         word--) {
        Opcode part = part_at(code, word);
        // An unresolved one is left to the thread that resolves it, which may be doing so now.
        if (part != 0 && part != OP_resolve) set_head(code, word);
        left -= part != 0;
        if (word == 0) break;
    }
}
