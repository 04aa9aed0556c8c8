#include "dispatch/optimize/graph.h"

#include <string.h>

#include "core/model/loader.h"

#define CHUNK_BYTES (16 * KB)

void *graph_allocate(Graph *graph, size_t bytes) {
    bytes = align_up(bytes, sizeof(void *));
    if (unlikely(bytes >= (size_t)(graph->limit - graph->cursor))) {
        graph->cursor = arena_allocate(&graph->arena, MAX(bytes, CHUNK_BYTES));
        graph->limit = graph->cursor + MAX(bytes, CHUNK_BYTES);
    }
    graph->cursor += bytes;
    return graph->cursor - bytes;
}

void graph_free(Graph *graph) {
    vector_free(&graph->blocks);
    vector_free(&graph->parameters);
    vector_free(&graph->assumptions);
    vector_free(&graph->kept);
    arena_release(&graph->arena);
}

// Makes room for one more in an array of pointers whose capacity is the next power of two.
static void *with_room(Graph *graph, void *items, uint32_t count) {
    if (count != 0 && (count == 1 || (count & (count - 1)) != 0)) return items;
    void *larger = GRAPH_NEW(graph, void *, MAX(2 * count, 2));
    return count == 0 ? larger : memcpy(larger, items, count * sizeof(void *));
}

GraphBlock *block_new(Graph *graph, GraphBlock *dominator, float frequency) {
    GraphBlock *block = GRAPH_NEW(graph, GraphBlock, 1);
    block->id = (uint32_t)graph->blocks.count;
    block->dominator = dominator;
    block->depth = dominator == NULL ? 0 : dominator->depth + 1;
    block->frequency = frequency;
    vector_push(&graph->blocks, block);
    return block;
}

void block_add_predecessor(Graph *graph, GraphBlock *block, GraphBlock *predecessor) {
    block->predecessors = with_room(graph, (void *)block->predecessors, block->predecessor_count);
    block->predecessors[block->predecessor_count++] = predecessor;
}

bool block_dominates(const GraphBlock *first, const GraphBlock *second) {
    while (second->depth > first->depth) second = second->dominator;
    return first == second;
}

GraphBlock *block_common_dominator(GraphBlock *first, GraphBlock *second) {
    while (first != second) {
        GraphBlock **deeper = first->depth > second->depth ? &first : &second;
        *deeper = (*deeper)->dominator;
    }
    return first;
}

void block_insert(GraphBlock *block, Node *node, Node *before) {
    node->block = block;
    node->next = before;
    node->previous = before != NULL ? before->previous : block->last;
    *(before != NULL ? &before->previous : &block->last) = node;
    *(node->previous != NULL ? &node->previous->next : &block->first) = node;
}

void block_remove(Node *node) {
    *(node->next != NULL ? &node->next->previous : &node->block->last) = node->previous;
    *(node->previous != NULL ? &node->previous->next : &node->block->first) = node->next;
}

Node *node_new(Graph *graph, NodeKind kind, uint32_t input_count) {
    Node *node = graph_allocate(graph, sizeof(Node) + input_count * sizeof(Node *));
    node->kind = kind;
    node->id = graph->node_count++;
    node->input_count = input_count;
    node->inputs = (Node **)(node + 1);
    node->low = INT32_MIN;
    node->high = INT32_MAX;
    return node;
}

Node *node_instruction(Graph *graph, Opcode opcode, uint32_t input_count, Node *const *inputs) {
    Node *node = node_new(graph, NODE_INSTRUCTION, input_count);
    node->opcode = opcode;
    for (uint32_t i = 0; i < input_count; i++) node->inputs[i] = inputs[i];
    return node;
}

void phi_add_input(Graph *graph, Node *phi, Node *input) {
    phi->inputs = with_room(graph, (void *)phi->inputs, phi->input_count);
    phi->inputs[phi->input_count++] = input;
}

Node *phi_input(const Node *phi, const GraphBlock *from) {
    uint32_t index = 0;
    while (phi->block->predecessors[index] != from) index++;
    return phi->inputs[index];
}

static size_t bucket_for(const Graph *graph, uint64_t hash) {
    return (hash * UINT64_C(0x9E3779B97F4A7C15) >> 40) % COUNT_OF(graph->values);
}

static Node *constant_node(Graph *graph, uint64_t bits, bool is_reference) {
    Node **bucket = &graph->values[bucket_for(graph, bits)];
    for (Node *node = *bucket; node != NULL; node = node->chain) {
        if (is_constant(node) && node->bits == bits && node->is_reference == is_reference) return node;
    }
    Node *node = node_new(graph, NODE_CONSTANT, 0);
    node->bits = bits;
    node->is_reference = is_reference;
    if (!is_reference) node->low = node->high = (int32_t)bits;
    node->chain = *bucket;
    return *bucket = node;
}

Node *graph_number(Graph *graph, uint64_t bits) {
    return constant_node(graph, bits, false);
}

Node *graph_object(Graph *graph, Ref object) {
    return constant_node(graph, object, object != 0);
}

static size_t bucket_of(const Graph *graph, const Node *node) {
    uint64_t hash = node->opcode + 31 * (node->words[1] + 31 * node->words[2]);
    for (uint32_t i = 0; i < node->input_count; i++) hash = 1021 * hash + node->inputs[i]->id;
    return bucket_for(graph, hash);
}

static bool is_same_instruction(const Node *first, const Node *second) {
    if (first->kind != NODE_INSTRUCTION || first->opcode != second->opcode) return false;
    for (uint32_t i = 0; i < first->input_count; i++) {
        if (first->inputs[i] != second->inputs[i]) return false;
    }
    return first->words[1] == second->words[1] && first->words[2] == second->words[2];
}

Node *graph_find_value(const Graph *graph, const Node *node, const GraphBlock *block) {
    Node *found = graph->values[bucket_of(graph, node)];
    while (found != NULL && !(is_same_instruction(found, node) && block_dominates(found->block, block)))
        found = found->chain;
    return found;
}

void graph_enter_value(Graph *graph, Node *node) {
    Node **bucket = &graph->values[bucket_of(graph, node)];
    node->chain = *bucket;
    *bucket = node;
}

Fact node_facts(const Node *node, const GraphBlock *block) {
    if (is_object(node))
        return (Fact){.class = class_of((Ref)node->bits), .is_exact = true, .is_not_null = true};
    Fact known = {0};
    for (const Fact *fact = node->facts; fact != NULL && !known.is_exact; fact = fact->next) {
        if (!block_dominates(fact->block, block)) continue;
        known.is_not_null |= fact->is_not_null;
        if (fact->class != NULL &&
            (known.class == NULL || fact->is_exact || class_is_subtype(fact->class, known.class))) {
            known.class = fact->class;
            known.is_exact = fact->is_exact && known.is_not_null;
        }
    }
    known.is_exact |= known.class != NULL && (known.class->access & ACC_FINAL) != 0 &&
                      known.class->shape != SHAPE_REFERENCE_ARRAY;
    return known;
}

void node_learn(Graph *graph, Node *node, Fact fact) {
    if (is_constant(node)) return;
    Fact *kept = GRAPH_NEW(graph, Fact, 1);
    *kept = fact;
    kept->next = node->facts;
    node->facts = kept;
}

void graph_keep_class(Graph *graph, Class *class) {
    if (!class->unloadable || class->owner == graph->method->holder->owner) return;
    vector_each(kept, &graph->kept) {
        if ((*kept)->owner == class->owner) return;
    }
    vector_push(&graph->kept, class);
}

void graph_add_roots(const Graph *graph) {
    Loader *owner = graph->method->holder->owner;
    vector_each(class, &graph->kept) * loader_add_root(owner) = *(*class)->mirror;
    for (size_t bucket = 0; bucket < COUNT_OF(graph->values); bucket++) {
        for (Node *node = graph->values[bucket]; node != NULL; node = node->chain) {
            if (!is_object(node) || !node->is_used || node->root != NULL) continue;
            Ref *root = loader_add_root(owner);
            *root = (Ref)node->bits;
            node->root = root;
        }
    }
}
