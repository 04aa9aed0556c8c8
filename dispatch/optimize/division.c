// Dividing an int by a constant without a division, as Granlund and Montgomery do. It takes several
// instructions, so only machine code is the faster for it.

#include "dispatch/optimize/parser.h"

// The parser gives an operator the variant for a constant where it can.
static Node *apply(Parser *p, Opcode opcode, Node *lhs, Node *rhs) {
    return parser_add(p, node_instruction(p->graph, opcode, op_family(opcode)->reads, (Node *[]){lhs, rhs}),
                      false);
}

// With 2^(bits - 1) < divisor <= 2^bits, the reciprocal is exact enough in 32 bits, and the product fits
// in 64. The shift rounds down, so the quotient of a negative dividend is one too small.
static Node *quotient_of(Parser *p, Node *dividend, uint32_t divisor) {
    uint32_t shift = 31 + (32 - (uint32_t)__builtin_clz(divisor - 1));
    Node *product = apply(p, OP_lmul, apply(p, OP_i2l, dividend, NULL),
                          graph_number(p->graph, (UINT64_C(1) << shift) / divisor + 1));
    Node *floor = apply(p, OP_l2i, apply(p, OP_lshr, product, graph_number(p->graph, shift)), NULL);
    return apply(p, OP_isub, floor, apply(p, OP_ishr, dividend, graph_number(p->graph, 31)));
}

Node *divide_by_multiplying(Parser *p, const Node *node) {
    int32_t divisor = AS(const BinaryConstant, node)->rhs;
    if ((node->opcode != OP_idiv_constant && node->opcode != OP_irem_constant) || divisor < 2) return NULL;
    Node *dividend = node->inputs[0];
    Node *quotient = quotient_of(p, dividend, (uint32_t)divisor);
    if (node->opcode == OP_idiv_constant) return quotient;
    return apply(p, OP_isub, dividend,
                 apply(p, OP_imul, quotient, graph_number(p->graph, (uint32_t)divisor)));
}
