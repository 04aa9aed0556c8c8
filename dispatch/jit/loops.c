// Choosing the slots that stay in registers all round a loop.

#include "dispatch/jit/compiler.h"

// So many registers of each kind are left for the values that come and go inside the loop.
enum { SPARE_REGISTERS = 2, LONGEST_SURVEY = 200, MOST_CANDIDATES = 40 };

typedef struct Candidate {
    uint16_t slot;
    uint16_t weight;
    bool is_floating;
} Candidate;

typedef struct Candidates {
    Candidate items[MOST_CANDIDATES];
    size_t count;
} Candidates;

static void note_use(Candidates *list, const Op *op, uint32_t index, bool is_written) {
    Candidate *candidate = list->items;
    while (candidate < list->items + list->count && candidate->slot != op->reads[index]) candidate++;
    if (candidate == list->items + MOST_CANDIDATES) return;
    if (candidate == list->items + list->count) {
        list->count++;
        *candidate = (Candidate){.slot = op->reads[index]};
        candidate->is_floating =
            index < 2 && stencils[op->opcode][0].operands[index] == operand_registers[index][1];
    }
    // One that the loop changes would cost a store as well as a load.
    candidate->weight += is_written ? 3 : 1;
}

// Lists the slots whose values at the head are read on the way round, up to a call that cannot be avoided.
// A call empties every register, so there is no gain in loading a slot ahead of one.
static void survey(const Compiler *compiler, const Region *head, Candidates *list) {
    const Outline *outline = compiler->outline;
    uint64_t *wanted = compiler->spare;
    set_copy(wanted, outline_live(outline, head->first), outline->set_words);
    uint32_t farthest_jump = 0;
    Op op = {.next = head->first};
    for (int count = 0; count < LONGEST_SURVEY && op.next < compiler->code->length; count++) {
        op = op_at(compiler->code, op.next);
        for (uint32_t i = 0; i < op.read_count; i++) {
            if (set_has(wanted, op.reads[i])) note_use(list, &op, i, set_has(head->loop_writes, op.reads[i]));
        }
        if (op_has(op.opcode, CALLS) && op.word >= farthest_jump) return;
        if (!op_has(op.opcode, BRANCHES)) continue;
        if (op_target(&op, 0) == head->first) return;
        if (op_target(&op, 0) < op.word + LONGEST_SURVEY / 4)
            farthest_jump = MAX(farthest_jump, op_target(&op, 0));
    }
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *first = left;
    const Candidate *second = right;
    return first->weight != second->weight ? second->weight - first->weight : first->slot - second->slot;
}

Cache plan_loop(const Compiler *compiler, const Region *head, const Cache *entering) {
    Candidates list;
    list.count = 0;
    survey(compiler, head, &list);
    qsort(list.items, list.count, sizeof(Candidate), compare_candidates);
    Cache plan = {0};
    for (const Candidate *candidate = list.items; candidate < list.items + list.count; candidate++) {
        RegisterSet empty =
            (candidate->is_floating ? FLOATING_REGISTERS : GENERAL_REGISTERS) & ~plan.occupied;
        if (__builtin_popcount(empty) <= SPARE_REGISTERS) continue;
        Register reg = cache_find(entering, candidate->slot);
        bool was_float = reg != NO_REGISTER && (entering->floats & ONLY(reg)) != 0;
        if (reg == NO_REGISTER || (empty & ONLY(reg)) == 0)
            reg =
                (Register)(31 - __builtin_clz((empty & ~entering->occupied) != 0 ? empty & ~entering->occupied
                                                                                 : empty));
        cache_bind(&plan, reg, candidate->slot);
        if (set_has(head->loop_writes, candidate->slot)) plan.dirty |= ONLY(reg);
        if (is_xmm(reg) && was_float) plan.floats |= ONLY(reg);
    }
    return plan;
}
