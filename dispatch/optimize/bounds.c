// Proving that an index is within its array: because the same element has been reached before, or because the
// branches on the way have compared the index with the length. Only machine code is the faster for it.

#include "dispatch/ops/variants.h"
#include "dispatch/optimize/passes.h"

// Whether a branch that has been passed on the way to the block says that the condition holds.
static bool is_known(const Graph *graph, const GraphBlock *block, Opcode first, Condition condition,
                     Node *lhs, Node *rhs) {
    Node branch = {.opcode = branch_opcode(first, condition),
                   .input_count = first == OP_if_eq ? 2 : 1,
                   .inputs = (Node *[]){lhs, rhs}};
    if (first != OP_if_eq) AS(Branch, &branch)->constant = (int16_t)rhs->bits;
    const Node *known = graph_find_value(graph, &branch, block);
    return known != NULL && known->outcome;
}

static bool is_below(const Graph *graph, const GraphBlock *block, Node *index, Node *length) {
    if (is_number(index))
        return index->bits <= INT16_MAX && is_known(graph, block, OP_if_constant_eq, IF_GT, length, index);
    return is_known(graph, block, OP_if_eq, IF_LT, index, length) ||
           is_known(graph, block, OP_if_eq, IF_GT, length, index);
}

static bool is_one_more(const Node *next, const Node *phi) {
    return next->kind == NODE_INSTRUCTION && next->opcode == OP_iadd_constant && next->inputs[0] == phi &&
           AS(const BinaryConstant, next)->rhs == 1;
}

// A counter that is below the length each time that it comes to the head of its loop cannot have overflowed.
static bool counts_up_within(const Graph *graph, const Node *phi, Node *length) {
    if (phi->kind != NODE_PHI || length->block->depth >= phi->block->depth) return false;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        Node *input = phi->inputs[i];
        if ((input->low < 0 && !is_one_more(input, phi)) ||
            !is_below(graph, phi->block->predecessors[i], input, length))
            return false;
    }
    return true;
}

static bool is_within_length(const Graph *graph, const GraphBlock *block, Node *index, Node *length) {
    const Node check = {.opcode = OP_check_index, .input_count = 2, .inputs = (Node *[]){index, length}};
    const Node *checked = graph_find_value(graph, &check, block);
    return (checked != NULL && checked->is_passed) || counts_up_within(graph, index, length);
}

static void prove_access(Graph *graph, Node *access) {
    Node **operands = access->inputs + op_family(access->opcode)->dereferences - 1;
    Node *index = operands[1];
    // No real instruction compares an array with an index, so this can stand for the check in the table of
    // values.
    Node *check = node_instruction(graph, OP_check_index, 2, operands);
    Node *length = graph_find_value(graph, &(Node){.opcode = OP_length, .input_count = 1, .inputs = operands},
                                    access->block);
    if ((access->flags & OPCODE_NOT_NULL) != 0 &&
        (graph_find_value(graph, check, access->block) != NULL ||
         (length != NULL && is_within_length(graph, access->block, index, length))))
        access->flags |= OPCODE_IN_BOUNDS;
    // A store of 0 or 1 need not ask whether the array is of booleans.
    if (access->opcode == OP_put_element_byte && access->inputs[0]->low >= 0 && access->inputs[0]->high <= 1)
        access->opcode = OP_put_element_boolean;
    check->block = access->block;
    graph_enter_value(graph, check);
}

void graph_prove_bounds(Graph *graph) {
    vector_each(block, &graph->blocks) {
        for (Node *node = (*block)->first; node != NULL; node = node->next) {
            if (is_instruction(node, FAMILY_get_element) || is_instruction(node, FAMILY_put_element))
                prove_access(graph, node);
            node->is_passed = true;
        }
    }
}
