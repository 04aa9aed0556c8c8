// Choosing the instructions for the bytecodes that transfer control. A jump to a block that has been
// emitted already may close a loop, and so polls.

#include "dispatch/ops/variants.h"
#include "dispatch/translate/select.h"

static void aim(Translator *t, int32_t *distance, const Block *target) {
    vector_push(&t->jumps, (Jump){builder_offset(&t->builder, distance), t->builder.newest, target});
}

static Branch *add_branch(Translator *t, Opcode unpolled, const Block *target) {
    Branch *op = ADD(&t->builder, target->emitted ? polling_opcode(unpolled) : unpolled, Branch);
    if (target->emitted) operands_add_site(t);
    aim(t, &op->distance, target);
    return op;
}

void select_jump(Translator *t, const Block *target, bool may_fall) {
    operands_settle(t, 0);
    if (!may_fall || target != t->next_block) add_branch(t, OP_jump, target);
}

static bool is_short_constant(const Operand *value) {
    return value->is_constant && (int32_t)value->bits == (int16_t)value->bits;
}

// `count` is 2, or 1 for a comparison with 0.
static void select_conditional(Translator *t, Condition condition, uint32_t count, const Block *target) {
    operands_settle(t, count);
    bool swap = count == 2 && is_short_constant(operand(t, 1));
    bool on_constant = count == 1 || swap || is_short_constant(operand(t, 0));
    uint16_t lhs = operand_slot(t, swap ? 0 : count - 1);
    uint16_t rhs = count == 1 ? 0 : on_constant ? (uint16_t)operand(t, swap)->bits : operand_slot(t, 0);
    Opcode first = on_constant ? OP_if_constant_eq : OP_if_eq;
    if (t->inverting) {
        condition = condition_negated(condition);
        target = flow_block_at(&t->flow, t->block, t->block->end);
    }
    Branch *op =
        add_branch(t, branch_opcode(first, swap ? condition_mirrored(condition) : condition), target);
    op->lhs = lhs;
    op->rhs = rhs;
}

// In place of the jump back to a loop's test, a copy of the test that branches to the loop's body.
static void select_inverted_test(Translator *t, const Block *test) {
    Decoded jump = t->instruction;
    operands_settle(t, 0);
    operands_enter_block(t, test);
    t->inverting = true;
    select_block(t);
    t->inverting = false;
    select_jump(t, flow_block_at(&t->flow, test, (uint32_t)t->instruction.target), true);
    t->instruction = jump;
}

void select_branch(Translator *t) {
    Bytecode code = t->instruction.code;
    const Block *target = flow_jump_target(&t->flow, t->block, &t->kinds, &t->instruction);
    if (code == BC_goto && t->block->repeats_test) return select_inverted_test(t, target);
    switch (code) {
    case BC_ifeq ... BC_ifle: return select_conditional(t, code - BC_ifeq, 1, target);
    case BC_if_icmpeq ... BC_if_icmple: return select_conditional(t, code - BC_if_icmpeq, 2, target);
    case BC_if_acmpeq ... BC_if_acmpne: return select_conditional(t, code - BC_if_acmpeq, 2, target);
    case BC_ifnull ... BC_ifnonnull:
        return select_conditional(t, code - BC_ifnull, 1, target);
        // Each copy of a subroutine knows where it returns to, so the return address needs no value.
    default: return select_jump(t, target, t->folding);
    }
}

bool select_compare_and_branch(Translator *t, Opcode first) {
    Decoded next;
    if (!t->folding || t->inverting || t->instruction.next == t->block->end) return false;
    bytecode_decode(&t->flow.code, t->instruction.next, &next);
    if (next.code < BC_ifeq || next.code > BC_ifle) return false;
    const Block *target = flow_block_at(&t->flow, t->block, (uint32_t)next.target);
    if (target->emitted) return false; // These instructions have no polling variants.

    operands_settle(t, 2);
    uint16_t lhs = operand_slot(t, 1);
    uint16_t rhs = operand_slot(t, 0);
    Branch *op = add_branch(t, first + (next.code - BC_ifeq), target);
    op->lhs = lhs;
    op->rhs = rhs;
    flow_step(&t->flow, t->block, &t->kinds, &t->instruction);
    t->instruction = next;
    return true;
}

static const Block *case_target(Translator *t, uint32_t index) {
    return flow_block_at(&t->flow, t->block, (uint32_t)bytecode_case(&t->instruction, index).target);
}

void select_switch(Translator *t) {
    const Block *otherwise = flow_block_at(&t->flow, t->block, (uint32_t)t->instruction.target);
    uint32_t count = t->instruction.case_count;
    bool goes_back = otherwise->emitted;
    for (uint32_t i = 0; i < count; i++) goes_back |= case_target(t, i)->emitted;
    if (goes_back) {
        ADD(&t->builder, polling_opcode(OP_poll), Bare);
        operands_add_site(t);
    }

    operands_settle(t, 1);
    uint16_t key = operand_slot(t, 0);
    bool is_table = t->instruction.code == BC_tableswitch || count == 0;
    uint32_t keys = is_table ? 0 : count;
    Switch *op = builder_add(&t->builder, is_table ? OP_table_switch : OP_lookup_switch,
                             offsetof(Switch, cases) + (keys + count) * sizeof(int32_t));
    op->key = key;
    op->low = t->instruction.value;
    op->count = count;
    aim(t, &op->otherwise, otherwise);
    for (uint32_t i = 0; i < keys; i++) op->cases[i] = bytecode_case(&t->instruction, i).key;
    for (uint32_t i = 0; i < count; i++) aim(t, &op->cases[keys + i], case_target(t, i));
}

static void select_return_of_value(Translator *t) {
    BasicType type = t->method->result;
    const Operand *value = operand(t, 0);
    bool is_narrow = type_bytes(type) < sizeof(int32_t);
    if (value->is_constant && value->bits <= (is_narrow ? 1 : UINT32_MAX)) {
        ADD(&t->builder, returning_opcode(OP_return_constant), Return)->constant = (uint32_t)value->bits;
        return;
    }
    uint16_t src = operand_slot(t, 0);
    Return *op = ADD(&t->builder, returning_opcode(is_narrow ? OP_return_narrow : OP_return_value), Return);
    op->src = src;
    op->shift = type == TYPE_BYTE ? 24 : type == TYPE_SHORT ? 16 : 0;
    op->mask = type == TYPE_BOOLEAN ? 1 : type == TYPE_CHAR ? UINT16_MAX : UINT32_MAX;
}

void select_return(Translator *t) {
    if ((t->method->access & ACC_SYNCHRONIZED) != 0) {
        ADD(&t->builder, OP_unlock_method, Lock);
        operands_add_site(t);
    }
    if (t->instruction.code == BC_return) {
        ADD(&t->builder, returning_opcode(OP_return_void), Bare);
    } else {
        select_return_of_value(t);
    }
    operands_add_site(t);
}
