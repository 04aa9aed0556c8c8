// The optimiser's form of a method: blocks of nodes in static single assignment. A node is an instruction of
// slot form whose operands are other nodes, so the optimiser has no instruction set of its own.
//
// No collection runs until `graph_add_roots`, so until then it may hold references as they are.
#pragma once

#include "core/base/vector.h"
#include "dispatch/ops/decode.h"

typedef struct Node Node;
typedef struct GraphBlock GraphBlock;

typedef enum NodeKind : uint8_t { NODE_INSTRUCTION, NODE_CONSTANT, NODE_PARAMETER, NODE_PHI } NodeKind;

typedef struct Binding {
    uint16_t slot;
    Node *value;
} Binding;

// A baseline frame, as FrameState will record it.
typedef struct State {
    const Code *baseline;
    struct State *caller;
    Binding *bindings;
    uint32_t word;
    uint16_t binding_count;
    uint16_t offset;
    bool catches;
    bool is_marked;
    uint32_t walk;   // The allocator's last that met it.
    uint32_t record; // Its index among the code's states, plus one, once it has been emitted.
} State;

// What is known of a reference in the blocks that one block dominates.
typedef struct Fact {
    const GraphBlock *block;
    Class *class; // If the reference is not null, it is an instance of this. May be NULL.
    bool is_exact;
    bool is_not_null;
    const struct Fact *next;
} Fact;

struct Node {
    NodeKind kind;
    bool is_reference;
    bool is_used;
    bool is_passed;        // By the walk that proves bounds.
    bool outcome;          // Of a branch that stands in the table of values for what is known.
    uint8_t stable_levels; // Of a constant array: how many levels of elements never change once set.
    Opcode opcode;
    uint16_t flags; // Those of decode.h.
    uint16_t slot;
    uint32_t id;
    uint32_t input_count;
    Node **inputs;
    int32_t low, high; // Bounds on its value, if it is an int.
    union {
        uint64_t words[3]; // An instruction as it will be emitted, but for its slots and distance.
        struct {           // A constant.
            uint64_t bits;
            const Ref *root; // A place that holds the reference for good, or NULL.
            Node *loads;     // The instructions that put it in a slot, linked through `chain`.
        };
    };
    const Switch *table;
    // Where it is, if it may throw or collect. For a branch in the middle of a block, which is a guard, and
    // for an instruction that traps, this is where the baseline code takes over.
    State *state;
    const Fact *facts;
    GraphBlock *block;
    Node *previous;
    Node *next;
    Node *chain;       // In the table of values.
    Node *replacement; // Of a phi that turned out to have one value.

    // For the allocator.
    struct Web *web;
    Node **references; // Those that are live on entry to it, ending in NULL.
};

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define AS(Format, node) ((Format *)(node)->words)

struct GraphBlock {
    uint32_t id; // A block's dominators have lower ones.
    Node *phis;
    Node *first;
    Node *last;
    Node *exit; // A branch, switch, return, throw or trap; NULL for a jump to its one successor.
    // For a branch, where it goes if taken and if not. For a switch, as `op_distance` counts them. A block
    // with several successors is the only predecessor of each.
    GraphBlock **successors;
    GraphBlock **predecessors; // In the order of the phis' inputs.
    uint32_t successor_count;
    uint32_t predecessor_count;
    GraphBlock *dominator;
    uint32_t depth;    // In the tree of dominators.
    float frequency;   // How often it would have run, while the profile was gathered.
    State *loop_state; // Of a loop's head: where the polls on its back edges are.
    bool closes_loop;
    uint32_t closed_at; // When the parser finished it, among the blocks.

    Node **entry_references; // Of a loop's head, as `Node.references`, with its phis.
};

typedef struct Graph {
    Method *method;
    Arena arena;
    char *cursor;
    char *limit;
    VECTOR(GraphBlock *) blocks;
    VECTOR(Node *) parameters;
    VECTOR(Method *) assumptions; // The methods that it takes to be overridden nowhere.
    VECTOR(Class *) kept;         // Classes of other loaders that it refers to and that could be unloaded.
    uint32_t node_count;
    uint32_t instruction_count;
    uint32_t inlined_count;
    uint32_t slot_count;           // At first the least that the frame must have, and in the end what it has.
    const _Atomic bool *must_stop; // Set by a collection that is waiting to start. May be NULL.
    bool has_stopped;              // The graph is unfinished because of that.
    Node *values[1024];            // Constants, pure instructions and known branches, by hash.
} Graph;

ALWAYS_INLINE bool graph_must_stop(Graph *graph) {
    return graph->has_stopped = graph->must_stop != NULL && load_relaxed(graph->must_stop);
}

// Zeroed memory that lasts as long as the graph.
void *graph_allocate(Graph *graph, size_t bytes) __attribute__((returns_nonnull));
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define GRAPH_NEW(graph, Type, count) ((Type *)graph_allocate(graph, sizeof(Type) * (size_t)(count)))
void graph_free(Graph *graph);

GraphBlock *block_new(Graph *graph, GraphBlock *dominator, float frequency);
void block_add_predecessor(Graph *graph, GraphBlock *block, GraphBlock *predecessor);
bool block_dominates(const GraphBlock *first, const GraphBlock *second);
GraphBlock *block_common_dominator(GraphBlock *first, GraphBlock *second);
// Puts a node before another, or at the end if that is NULL.
void block_insert(GraphBlock *block, Node *node, Node *before);
void block_remove(Node *node);

// These are in no block yet.
Node *node_new(Graph *graph, NodeKind kind, uint32_t input_count);
Node *node_instruction(Graph *graph, Opcode opcode, uint32_t input_count, Node *const *inputs);
void phi_add_input(Graph *graph, Node *phi, Node *input);
Node *phi_input(const Node *phi, const GraphBlock *from);

// Equal constants are one node. Null is the number 0.
Node *graph_number(Graph *graph, uint64_t bits);
Node *graph_object(Graph *graph, Ref object);

ALWAYS_INLINE bool is_constant(const Node *node) {
    return node->kind == NODE_CONSTANT;
}

ALWAYS_INLINE bool is_number(const Node *node) {
    return is_constant(node) && !node->is_reference;
}

ALWAYS_INLINE bool is_object(const Node *node) {
    return is_constant(node) && node->is_reference;
}

ALWAYS_INLINE bool is_instruction(const Node *node, Family family) {
    return node->kind == NODE_INSTRUCTION && op_info[node->opcode].family == family;
}

// A node in the table that is the same instruction on the same inputs, and that dominates `block`; or NULL.
Node *graph_find_value(const Graph *graph, const Node *node, const GraphBlock *block);
void graph_enter_value(Graph *graph, Node *node);

// All that is known of a reference in a block, as one fact.
Fact node_facts(const Node *node, const GraphBlock *block);
void node_learn(Graph *graph, Node *node, Fact fact);

// Keeps a class alive for as long as the code.
void graph_keep_class(Graph *graph, Class *class);
// Gives the method's loader a root for each of those classes, and for each constant object that is used and
// has none, since code may hold no address in the heap.
void graph_add_roots(const Graph *graph);
