// Folding constants, and other values that can be had without running an instruction.

#include "dispatch/dispatch.h"
#include "dispatch/ops/variants.h"
#include "dispatch/optimize/parser.h"

// The engine runs it, so the optimiser cannot disagree with the instruction about what it means. A branch
// gives 1 if it is taken.
Node *evaluate(Parser *p, const Node *node) {
    uint32_t words = op_info[node->opcode].words;
    bool branches = op_has(node->opcode, BRANCHES);
    uint64_t code[COUNT_OF(node->words) + 4] = {engine->head(node->opcode), node->words[1], node->words[2]};
    Slot frame[3] = {slot_of_int(1)};
    uint16_t *reads = (uint16_t *)&code[1] + op_family(node->opcode)->writes;
    for (uint32_t i = 0; i < node->input_count; i++) {
        reads[i] = (uint16_t)(i + 1);
        frame[i + 1].bits = node->inputs[i]->bits;
    }
    if (branches) {
        ((Branch *)code)->distance = (int32_t)(words * sizeof(Instruction) + sizeof(Constant));
        code[words] = engine->head(OP_constant);
        words += op_info[OP_constant].words;
    }
    code[words] = engine->head(OP_leave);
    engine->run(p->thread, (const Instruction *)code, frame);
    bool is_reference = op_has(node->opcode, LOADS) && op_storage(node->opcode) == STORAGE_REF;
    return is_reference ? graph_object(p->graph, frame[0].as_ref) : graph_number(p->graph, frame[0].bits);
}

static bool is_within(const Node *node, int32_t low, int32_t high) {
    return node->low >= low && node->high <= high;
}

// An operator on integers has a variant for a constant, straight after it.
static void take_constant_operand(Node *node) {
    if (op_info[node->opcode + 1].family != FAMILY_binary_constant) return;
    uint32_t side = operator_commutes(node->opcode) && is_number(node->inputs[0]);
    const Node *constant = node->inputs[1 - side];
    bool takes_long =
        op_info[node->opcode].name[0] == 'l' && (node->opcode < OP_lshl || node->opcode > OP_lushr);
    if (!is_number(constant) || (takes_long && (int64_t)constant->bits != (int32_t)constant->bits)) return;
    if (constant->bits == 0 && op_has(node->opcode, FAILS)) return;
    node->opcode++;
    AS(BinaryConstant, node)->rhs = (int32_t)constant->bits;
    node->inputs[0] = node->inputs[side];
    node->input_count = 1;
}

// Whether the instruction gives back its one input.
static bool is_identity(const Node *node) {
    const Node *input = node->inputs[0];
    int32_t constant = AS(const BinaryConstant, node)->rhs;
    switch (node->opcode) {
    case OP_move: return true;
    case OP_iadd_constant:
    case OP_isub_constant:
    case OP_ior_constant:
    case OP_ixor_constant:
    case OP_ishl_constant:
    case OP_ishr_constant:
    case OP_ladd_constant:
    case OP_lshl_constant: return constant == 0;
    case OP_imul_constant:
    case OP_lmul_constant: return constant == 1;
    case OP_iand_constant:
        return constant > 0 && (constant & (constant + 1)) == 0 && is_within(input, 0, constant);
    case OP_i2b: return is_within(input, INT8_MIN, INT8_MAX);
    case OP_i2c: return is_within(input, 0, UINT16_MAX);
    case OP_i2s: return is_within(input, INT16_MIN, INT16_MAX);
    default: return false;
    }
}

static Node *simplify_instance_of(Parser *p, const Node *node) {
    const Node *object = node->inputs[0];
    Answer answer =
        is_number(object) ? NO : has_class(p, object, class_in(heap_base, AS(const Typed, node)->class_id));
    if (answer == UNKNOWN || (answer == YES && !node_facts(object, p->path->block).is_not_null)) return NULL;
    return graph_number(p->graph, answer == YES);
}

static bool has_constant_inputs(const Node *node) {
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (!is_constant(node->inputs[i])) return false;
    }
    return true;
}

Node *simplify(Parser *p, Node *node) {
    if (!op_has(node->opcode, PURE) || node->input_count == 0) return NULL;
    Node *input = node->inputs[0];
    switch (op_info[node->opcode].family) {
    case FAMILY_length:
        if (is_instruction(input, FAMILY_new_array)) return input->inputs[0];
        return is_object(input) ? evaluate(p, node) : NULL;
    case FAMILY_instance_of: return simplify_instance_of(p, node);
    case FAMILY_get_class: {
        Fact known = node_facts(input, p->path->block);
        if (!known.is_exact) return NULL;
        Node *mirror = graph_object(p->graph, *known.class->mirror);
        mirror->root = known.class->mirror;
        graph_keep_class(p->graph, known.class);
        return mirror;
    }
    case FAMILY_check_index: return input->low >= 0 && input->high < node->inputs[1]->low ? input : NULL;
    case FAMILY_binary:
    case FAMILY_divide: take_constant_operand(node); break;
    default: break;
    }
    if (is_identity(node)) return node->inputs[0];
    if (node->opcode == OP_l2i && input->kind == NODE_INSTRUCTION && input->opcode == OP_i2l)
        return input->inputs[0];
    if (has_constant_inputs(node) && !op_has(node->opcode, FAILS)) return evaluate(p, node);
    return engine->compiler != NULL ? divide_by_multiplying(p, node) : NULL;
}

Node *narrow(Parser *p, Node *value, BasicType type) {
    Opcode opcode = type == TYPE_BOOLEAN ? OP_iand_constant : OP_i2b + (storage_of(type) - STORAGE_BYTE);
    Node *node = node_instruction(p->graph, opcode, 1, &value);
    if (type == TYPE_BOOLEAN) AS(BinaryConstant, node)->rhs = 1;
    return parser_add(p, node, false);
}
