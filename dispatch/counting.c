#include "dispatch/counting.h"

#include "dispatch/dispatch.h"
#include "dispatch/heads.h"
#include "dispatch/slow_paths.h"
#include "threads/safepoint.h"

typedef struct PairCount {
    _Atomic uint64_t all;
    _Atomic uint64_t adjacent; // The times that the second was the next in the code, so that they could fuse.
} PairCount;

static _Atomic uint64_t bytecodes;
static _Atomic uint64_t polls;
static _Atomic uint64_t dispatches[OPCODE_COUNT];
// Pages of it that are never touched cost nothing.
static PairCount pairs[OPCODE_COUNT][OPCODE_COUNT];

// What this thread dispatched last.
static _Thread_local struct {
    Opcode opcode;
    const Instruction *pc;
    const Instruction *end;
    const Slot *fp;
    bool polls_in_later_part;
} previous;

static void add_one(_Atomic uint64_t *count) {
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed);
}

static bool is_poll(Opcode opcode) {
    return opcode != 0 && op_without_poll(opcode) != opcode;
}

// A superinstruction may end in a poll, which it does not reach if an earlier part takes a slow path.
static void count_polls(Thread *thread, Opcode opcode) {
    if (previous.polls_in_later_part && thread->slow_path != NULL && thread->slow_path != safepoint_block)
        polls--;
    thread->slow_path = NULL;
    const Opcode *parts = op_info[opcode].parts;
    previous.polls_in_later_part = false;
    for (uint32_t i = 1; i < MOST_PARTS; i++) previous.polls_in_later_part |= is_poll(parts[i]);
    if (polling_scheme->polls_every_op || previous.polls_in_later_part ||
        is_poll(parts[0] != 0 ? parts[0] : opcode))
        add_one(&polls);
}

uintptr_t tally_instruction(Thread *thread) {
    const Code *code = code_containing(frame_header(thread->fp)->method, thread->pc);
    Op op = op_at(code, (uint32_t)(thread->pc - code->instructions));
    Opcode opcode = heads_opcode_at(code, op.word);
    count_polls(thread, opcode);
    // After some slow paths an instruction runs again. Only a branch can really follow itself.
    bool is_retry = thread->pc == previous.pc && thread->fp == previous.fp && op_target_count(&op) == 0;
    if (!is_retry) {
        if ((op.flags & OPCODE_STARTS_BYTECODE) != 0) add_one(&bytecodes);
        add_one(&dispatches[opcode]);
        if (previous.opcode != 0) add_one(&pairs[previous.opcode][opcode].all);
        if (previous.end == thread->pc) add_one(&pairs[previous.opcode][opcode].adjacent);
        for (uint32_t i = 1; i < MOST_PARTS && op_info[opcode].parts[i] != 0; i++) op = op_at(code, op.next);
        previous.opcode = opcode;
        previous.pc = thread->pc;
        previous.end = op_has(op.opcode, CALLS | ENDS) ? NULL : &code->instructions[op.next];
        previous.fp = thread->fp;
    }
    return engine->head(opcode);
}

json_t *counting_describe(void) {
    json_t *by_opcode = json_object();
    json_t *by_pair = json_array();
    uint64_t total = 0;
    for (Opcode first = 0; first < OPCODE_COUNT; first++) {
        if (dispatches[first] == 0) continue;
        total += dispatches[first];
        json_object_set_new(by_opcode, op_info[first].name, json_integer((json_int_t)dispatches[first]));
        for (Opcode second = 0; second < OPCODE_COUNT; second++) {
            const PairCount *pair = &pairs[first][second];
            if (pair->all == 0) continue;
            json_array_append_new(by_pair, json_pack("{ss ss sI sI}", "first", op_info[first].name, "second",
                                                     op_info[second].name, "count", (json_int_t)pair->all,
                                                     "adjacent", (json_int_t)pair->adjacent));
        }
    }
    json_t *counts =
        json_pack("{sI so so}", "dispatches", (json_int_t)total, "opcodes", by_opcode, "pairs", by_pair);
    json_object_set_new(counts, "polls", json_integer((json_int_t)polls));
    if (translation == TRANSLATE_PLAIN)
        json_object_set_new(counts, "bytecodes", json_integer((json_int_t)bytecodes));
    return counts;
}
