#include "dispatch/translate/loops.h"

enum { LONGEST_REPEATED_TEST = 24 };

static Decoded last_instruction(const Flow *flow, const Block *block) {
    Decoded last;
    bytecode_decode(&flow->code, block->last_bci, &last);
    return last;
}

static bool is_conditional(Bytecode code) {
    return bytecode_branches(code) && bytecode_falls_through(code);
}

static bool have_same_handlers(Flow *flow, const Block *first, const Block *second) {
    for (uint32_t i = 0; i < flow->code.handler_count; i++) {
        HandlerInfo handler = classfile_handler(&flow->code, i);
        if (flow_handler_target(flow, first, handler) != flow_handler_target(flow, second, handler))
            return false;
    }
    return true;
}

// A compiler puts a loop's test at its top, and ends the body with a jump back to it. With a copy of the
// test at the bottom instead, each round takes one branch and not two.
static bool may_invert(Flow *flow, const Block *block, const Block *test) {
    if (test->bci >= block->bci || test->end - test->bci > LONGEST_REPEATED_TEST) return false;
    Decoded exit = last_instruction(flow, test);
    return is_conditional(exit.code) && (uint32_t)exit.target >= block->end &&
           have_same_handlers(flow, block, test);
}

static void note_edge(Flow *flow, const Block *from, uint32_t bci, bool is_chosen) {
    Block *to = flow_block_at(flow, from, bci);
    to->starts_loop |= to->bci <= from->bci;
    // The outcomes of one switch that go to the same block are as one.
    if (to->last_way_in == from && is_chosen && to->is_choice) return;
    to->last_way_in = from;
    to->is_choice = ++to->ways_in == 1 && is_chosen;
}

void loops_find(Flow *flow, bool inverts) {
    // Code with subroutines is old and rare, and goes without.
    if (flow->order.count <= 1 || flow->calls.count > 0) return;
    vector_each(each, &flow->order) {
        Block *block = *each;
        Decoded last = last_instruction(flow, block);
        const Block *target = last.code == BC_goto ? flow_block_at(flow, block, (uint32_t)last.target) : NULL;
        block->repeats_test = inverts && target != NULL && may_invert(flow, block, target);
        if (block->repeats_test) {
            note_edge(flow, block, target->end, false);
            continue;
        }
        if (bytecode_branches(last.code)) note_edge(flow, block, (uint32_t)last.target, last.code != BC_goto);
        for (uint32_t i = 0; i < last.case_count; i++)
            note_edge(flow, block, (uint32_t)bytecode_case(&last, i).target, true);
        if (bytecode_falls_through(last.code)) note_edge(flow, block, block->end, is_conditional(last.code));
    }
}
