// Choosing the instructions for the bytecodes that compute.

#include "dispatch/translate/select.h"

#include "dispatch/ops/variants.h"
#include "dispatch/trace/notes.h"

#define UNRESOLVED(opcode) ((opcode) | OPCODE_UNRESOLVED)
#define BY_BYTECODE(X, name) [BC_##name] = OP_##name,
#define FUSED_BY_BYTECODE(X, name) [BC_##name] = OP_if_##name##_eq,

// clang-format off
static const Opcode unary_opcodes[BYTECODE_COUNT] = {UNARY_OPERATORS(BY_BYTECODE, )};
static const Opcode integer_opcodes[BYTECODE_COUNT] = {INTEGER_OPERATORS(BY_BYTECODE, ) DIVIDING_OPERATORS(BY_BYTECODE, )};
static const Opcode other_binary_opcodes[BYTECODE_COUNT] = {FLOATING_OPERATORS(BY_BYTECODE, ) COMPARING_OPERATORS(BY_BYTECODE, )};
static const Opcode fused_opcodes[BYTECODE_COUNT] = {COMPARING_OPERATORS(FUSED_BY_BYTECODE, )};
// clang-format on

static void select_unary(Translator *t, Opcode opcode, bool is_site) {
    uint16_t src = operand_slot(t, 0);
    Unary *op = ADD(&t->builder, opcode, Unary);
    op->src = src;
    if (is_site) operands_add_site(t);
    operands_define(t, 1, &op->dst);
}

static void select_use(Translator *t, Opcode opcode) {
    uint16_t src = operand_slot(t, 0);
    ADD(&t->builder, opcode, Use)->src = src;
    operands_add_site(t);
}

static bool divides(Bytecode code) {
    return code == BC_idiv || code == BC_irem || code == BC_ldiv || code == BC_lrem;
}

static void select_binary(Translator *t, Opcode opcode) {
    uint16_t lhs = operand_slot(t, 1);
    uint16_t rhs = operand_slot(t, 0);
    Binary *op = ADD(&t->builder, opcode, Binary);
    op->lhs = lhs;
    op->rhs = rhs;
    if (divides(t->instruction.code)) operands_add_site(t);
    operands_define(t, 2, &op->dst);
}

static bool is_small_constant(const Translator *t, uint32_t from_top) {
    const Operand *value = operand(t, from_top);
    bool is_long = t->kinds.stack[t->kinds.depth - 1 - from_top] == KIND_WIDE;
    return value->is_constant && (!is_long || (int64_t)value->bits == (int32_t)value->bits);
}

static void select_integer(Translator *t, Opcode opcode) {
    Bytecode code = t->instruction.code;
    uint32_t constant = operator_commutes(opcode) && is_small_constant(t, 1) ? 1 : 0;
    if (!is_small_constant(t, constant) || (divides(code) && operand(t, 0)->bits == 0))
        return select_binary(t, opcode);
    uint16_t lhs = operand_slot(t, 1 - constant);
    BinaryConstant *op = ADD(&t->builder, opcode + 1, BinaryConstant);
    op->lhs = lhs;
    op->rhs = (int32_t)operand(t, constant)->bits;
    operands_define(t, 2, &op->dst);
}

static void select_increment(Translator *t) {
    uint16_t slot = t->local_slots[t->instruction.index];
    operands_vacate(t, slot, t->kinds.depth);
    BinaryConstant *op = ADD(&t->builder, OP_iadd_constant, BinaryConstant);
    op->dst = op->lhs = slot;
    op->rhs = t->instruction.value;
}

static void select_operator(Translator *t) {
    Bytecode code = t->instruction.code;
    if (unary_opcodes[code] != 0) return select_unary(t, unary_opcodes[code], false);
    if (integer_opcodes[code] != 0) return select_integer(t, integer_opcodes[code]);
    if (fused_opcodes[code] != 0 && select_compare_and_branch(t, fused_opcodes[code])) return;
    select_binary(t, other_binary_opcodes[code]);
}

static uint64_t literal_bits(const Decoded *instruction) {
    switch (instruction->code) {
    case BC_sipush: return slot_of_int(instruction->value).bits;
    case BC_lconst_1: return 1;
    case BC_fconst_1: return slot_of_float(1).bits;
    case BC_fconst_2: return slot_of_float(2).bits;
    case BC_dconst_1: return slot_of_double(1).bits;
    default: return 0;
    }
}

static void select_static(Translator *t, bool stores) {
    uint16_t value = stores ? operand_slot(t, 0) : 0;
    StaticAccess *op =
        ADD(&t->builder, UNRESOLVED(stores ? OP_put_static_32 : OP_get_static_32), StaticAccess);
    op->value = value;
    operands_add_site(t);
    if (!stores) operands_define(t, 0, &op->value);
}

static void select_ldc(Translator *t) {
    ConstantTag tag = pool_tag(t->flow.pool, t->instruction.index);
    if (tag < CONSTANT_INTEGER || tag > CONSTANT_DOUBLE) return select_static(t, false);
    operands_push_constant(t, pool_number(t->flow.pool, t->instruction.index));
}

static void select_field(Translator *t, bool stores) {
    uint16_t object = operand_slot(t, stores);
    uint16_t value = operand_slot(t, 0);
    FieldAccess *op = ADD(&t->builder, UNRESOLVED(stores ? OP_put_field_32 : OP_get_field_32), FieldAccess);
    op->object = object;
    op->value = value;
    operands_add_site(t);
    if (!stores) operands_define(t, 1, &op->value);
}

static void select_element(Translator *t, bool stores) {
    static const char types[] = "IJFDLBCS";
    BasicType type = (BasicType)types[t->instruction.code - (stores ? BC_iastore : BC_iaload)];
    uint16_t array = operand_slot(t, stores + 1);
    uint16_t index = operand_slot(t, stores);
    uint16_t value = operand_slot(t, 0);
    Opcode opcode = stores ? heap_store_opcode(OP_put_element_boolean, type)
                           : heap_load_opcode(OP_get_element_boolean, type);
    ElementAccess *op = ADD(&t->builder, opcode, ElementAccess);
    op->array = array;
    op->index = index;
    op->value = value;
    operands_add_site(t);
    if (!stores) operands_define(t, 2, &op->value);
}

static void select_call(Translator *t) {
    StackEffect effect = bytecode_effect(t->flow.pool, &t->instruction);
    for (uint32_t i = effect.pops; i-- > 0;) operand_slot(t, i);
    if (t->profiling &&
        (t->instruction.code == BC_invokevirtual || t->instruction.code == BC_invokeinterface)) {
        ADD(&t->builder, OP_note_receiver, ReceiverProfile)->src = operand(t, effect.pops - 1)->slot;
    }
    uint16_t *argument =
        builder_add_call(&t->builder, UNRESOLVED(call_opcode(CALL_STATIC, effect.pops)), effect.pops);
    for (uint32_t i = effect.pops; i-- > 0;) *argument++ = operand(t, i)->slot;
    operands_add_site(t);
    if (effect.pushes != TYPE_VOID) operands_define(t, effect.pops, builder_call_result(&t->builder));
}

static void select_new(Translator *t) {
    New *op = ADD(&t->builder, UNRESOLVED(OP_new_bump), New);
    operands_add_site(t);
    operands_define(t, 0, &op->dst);
}

static void select_typed(Translator *t, uint32_t opcode, ClassId class_id) {
    uint16_t src = operand_slot(t, 0);
    Typed *op = ADD(&t->builder, opcode, Typed);
    op->src = src;
    op->class_id = class_id;
    operands_add_site(t);
    operands_define(t, 1, &op->dst);
}

static void select_primitive_array(Translator *t) {
    const Class *class = class_primitive_array(bytecode_array_type(t->instruction.value));
    select_typed(t, allocating_opcode(OP_new_array_bump), class->id);
}

static void select_multi_array(Translator *t) {
    uint32_t count = (uint32_t)t->instruction.value;
    for (uint32_t i = 0; i < count; i++) operand_slot(t, i);
    NewMultiArray *op = builder_add(&t->builder, UNRESOLVED(OP_new_multi_array),
                                    sizeof(NewMultiArray) + count * sizeof(uint16_t));
    for (uint32_t i = 0; i < count; i++) op->lengths[i] = operand(t, count - 1 - i)->slot;
    op->count = (uint16_t)count;
    operands_add_site(t);
    operands_define(t, count, &op->dst);
}

static void select_for_bytecode(Translator *t) {
    Bytecode code = t->instruction.code;
    switch (code) {
    case BC_nop: return;
    case BC_aconst_null ... BC_sipush: return operands_push_constant(t, literal_bits(&t->instruction));
    case BC_ldc: return select_ldc(t);
    case BC_iload ... BC_aload: return operands_load(t, t->instruction.index);
    case BC_istore ... BC_astore: return operands_store(t, t->instruction.index);
    case BC_iaload ... BC_saload: return select_element(t, false);
    case BC_iastore ... BC_sastore: return select_element(t, true);
    case BC_pop ... BC_swap: return operands_shuffle(t);
    case BC_iinc: return select_increment(t);
    case BC_ifeq ... BC_ret:
    case BC_ifnull ... BC_ifnonnull: return select_branch(t);
    case BC_tableswitch ... BC_lookupswitch: return select_switch(t);
    case BC_ireturn ... BC_return: return select_return(t);
    case BC_getstatic ... BC_putstatic: return select_static(t, code == BC_putstatic);
    case BC_getfield ... BC_putfield: return select_field(t, code == BC_putfield);
    case BC_invokevirtual ... BC_invokedynamic: return select_call(t);
    case BC_new: return select_new(t);
    case BC_newarray: return select_primitive_array(t);
    case BC_anewarray: return select_typed(t, UNRESOLVED(OP_new_array_bump), 0);
    case BC_multianewarray: return select_multi_array(t);
    case BC_checkcast: return select_typed(t, OP_check_cast, 0);
    case BC_instanceof: return select_typed(t, OP_instance_of, 0);
    case BC_arraylength: return select_unary(t, OP_length, true);
    case BC_athrow: return select_use(t, OP_throw);
    case BC_monitorenter: return select_use(t, OP_lock);
    case BC_monitorexit: return select_use(t, OP_unlock);
    default: return select_operator(t);
    }
}

// It may take the next bytecode with it, which then is `t->instruction`.
static void select_instructions(Translator *t) {
    size_t words_before = t->builder.words.count;
    select_for_bytecode(t);
    // A jsr ends its block, and the return address that it pushes has no value to track.
    if (t->instruction.code != BC_jsr) flow_step(&t->flow, t->block, &t->kinds, &t->instruction);
    if (t->folding) return;
    operands_settle(t, 0);
    if (t->builder.words.count == words_before) ADD(&t->builder, OP_nop, Bare);
    t->builder.opcodes.items[words_before] |= OPCODE_STARTS_BYTECODE;
}

void select_block(Translator *t) {
    const Block *block = t->block;
    for (t->instruction.next = block->bci; t->instruction.next < block->end;) {
        bytecode_decode(&t->flow.code, t->instruction.next, &t->instruction);
        uint32_t origin = unlikely(t->builder.notes != NULL) ? notes_begin_bytecode(t) : 0;
        select_instructions(t);
        if (unlikely(t->builder.notes != NULL)) notes_end_bytecode(t, origin);
    }
}
