// A value that depends on nothing in a loop is best computed before it. The place for one is the least
// frequent of the blocks that dominate its use, among those that its inputs dominate.

#include "dispatch/optimize/passes.h"

// A block must be this much rarer to be worth a longer life for the value.
#define WORTHWHILE_RATIO 0.4F

static GraphBlock *best_block(GraphBlock *use, uint32_t least_depth) {
    GraphBlock *best = use;
    for (GraphBlock *block = use; block->depth > least_depth;) {
        block = block->dominator;
        if (block->frequency < WORTHWHILE_RATIO * best->frequency) best = block;
    }
    return best;
}

static Node *load_of(Graph *graph, Node *constant) {
    Opcode opcode = constant->is_reference         ? OP_get_static_ref
                    : constant->bits <= UINT32_MAX ? OP_constant
                                                   : OP_wide_constant;
    Node *load = node_instruction(graph, opcode, 0, NULL);
    if (opcode == OP_get_static_ref) AS(StaticAccess, load)->address = (void *)constant->root;
    if (opcode == OP_constant) AS(Constant, load)->bits = (uint32_t)constant->bits;
    if (opcode == OP_wide_constant) AS(WideConstant, load)->bits = constant->bits;
    load->is_reference = constant->is_reference;
    load->is_used = true;
    load->chain = constant->loads;
    return constant->loads = load;
}

// `before` is the user, or NULL for the block's exit.
static void load_constants(Graph *graph, Node *user, Node *before, bool is_for_machine_code) {
    for (uint32_t i = 0; i < user->input_count; i++) {
        Node *constant = user->inputs[i];
        if (!is_constant(constant)) continue;
        bool is_cheap = is_for_machine_code && (constant->is_reference || constant->bits <= UINT32_MAX);
        Node *load = is_cheap ? NULL : constant->loads;
        while (load != NULL && !block_dominates(load->block, user->block)) load = load->chain;
        if (load == NULL) {
            GraphBlock *block = is_cheap ? user->block : best_block(user->block, 0);
            load = load_of(graph, constant);
            block_insert(block, load, block == user->block ? before : NULL);
        }
        user->inputs[i] = load;
    }
}

static void hoist(Node *node) {
    if (!is_instruction(node, FAMILY_unary) && !is_instruction(node, FAMILY_binary) &&
        !is_instruction(node, FAMILY_binary_constant))
        return;
    uint32_t least_depth = 0;
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (!is_constant(node->inputs[i])) least_depth = MAX(least_depth, node->inputs[i]->block->depth);
    }
    GraphBlock *block = best_block(node->block, least_depth);
    if (block == node->block) return;
    block_remove(node);
    block_insert(block, node, NULL);
}

void graph_place(Graph *graph, bool is_for_machine_code) {
    vector_each(block, &graph->blocks) {
        for (Node *node = (*block)->first, *next = NULL; node != NULL; node = next) {
            next = node->next;
            hoist(node);
        }
    }
    vector_each(block, &graph->blocks) {
        for (Node *node = (*block)->first; node != NULL; node = node->next)
            load_constants(graph, node, node, is_for_machine_code);
        if ((*block)->exit != NULL) load_constants(graph, (*block)->exit, NULL, is_for_machine_code);
    }
}
