#include "dispatch/optimize/passes.h"

typedef VECTOR(Node *) NodeList;

static Node *resolved(Node *node) {
    while (node->replacement != NULL) node = node->replacement;
    return node;
}

// NULL if the phi has more than one value, besides itself.
static Node *only_value(const Node *phi) {
    Node *only = NULL;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        Node *input = resolved(phi->inputs[i]);
        if (input == phi || input == only) continue;
        if (only != NULL) return NULL;
        only = input;
    }
    return only;
}

// A phi is a reference if any input is. That is not known while parsing, where null is only a number.
static void settle_phis(const Graph *graph) {
    for (bool again = true; again;) {
        again = false;
        vector_each(block, &graph->blocks) {
            for (Node *phi = (*block)->phis; phi != NULL; phi = phi->next) {
                if (phi->replacement != NULL) continue;
                bool was_reference = phi->is_reference;
                for (uint32_t i = 0; i < phi->input_count; i++)
                    phi->is_reference |= resolved(phi->inputs[i])->is_reference;
                phi->replacement = only_value(phi);
                again |= phi->replacement != NULL || phi->is_reference != was_reference;
            }
        }
    }
}

static void mark_used(NodeList *work, Node **use) {
    Node *node = *use = resolved(*use);
    if (!node->is_used) vector_push(work, node);
    node->is_used = true;
}

static void mark_needs(NodeList *work, Node *node) {
    for (uint32_t i = 0; i < node->input_count; i++) mark_used(work, &node->inputs[i]);
    for (State *state = node->state; state != NULL && !state->is_marked; state = state->caller) {
        state->is_marked = true;
        for (uint32_t i = 0; i < state->binding_count; i++) mark_used(work, &state->bindings[i].value);
    }
}

// Making an object that nothing uses could only fail, and need not.
static bool has_effect(const Node *node) {
    if (is_instruction(node, FAMILY_new_object)) return false;
    return node->state != NULL || !op_has(node->opcode, PURE | LOADS) || op_is_volatile(node->opcode);
}

static void sweep(GraphBlock *block) {
    for (Node **link = &block->phis; *link != NULL;) {
        if ((*link)->is_used) {
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
    for (Node *node = block->first; node != NULL; node = node->next) {
        if (!node->is_used && !has_effect(node)) block_remove(node);
    }
}

void graph_clean(Graph *graph) {
    settle_phis(graph);
    NodeList work = {0};
    vector_each(block, &graph->blocks) {
        for (Node *node = (*block)->first; node != NULL; node = node->next) {
            if (has_effect(node)) mark_needs(&work, node);
        }
        if ((*block)->exit != NULL) mark_needs(&work, (*block)->exit);
    }
    while (work.count > 0) mark_needs(&work, vector_pop(&work));
    vector_free(&work);
    vector_each(block, &graph->blocks) sweep(*block);
}
