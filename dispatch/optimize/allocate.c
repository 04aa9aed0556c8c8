// Giving each value a slot. There are slots enough, so nothing is ever spilled or split. The aims are to put
// a phi and its inputs in one slot, which saves a move, and to keep the frame small.

#include "core/base/bit_set.h"
#include "dispatch/optimize/passes.h"

// Positions count along the blocks in order. An instruction reads just before it writes.
typedef struct Range {
    uint32_t from;
    uint32_t to;
    struct Range *next;
} Range;

// Values that share a slot.
typedef struct Web {
    Range *ranges; // In order.
    struct Web *joined;
    uint32_t slot; // Plus one; 0 until it is chosen.
} Web;

typedef struct Allocation {
    Graph *graph;
    VECTOR(Node *) values; // By id, which is counted afresh.
    uint32_t words;        // The size of a set of values.
    uint64_t *references;
    uint64_t *live_in; // A set for each block.
    uint32_t walk;     // Counts the walks through a block.
    uint32_t end;      // The position after the last block.
} Allocation;

static bool has_slot(const Node *node) {
    return node->kind != NODE_INSTRUCTION || (op_family(node->opcode)->writes != 0 && node->is_used);
}

static void add_value(Allocation *a, Node *node) {
    if (!has_slot(node)) return;
    node->id = (uint32_t)a->values.count;
    node->web = GRAPH_NEW(a->graph, Web, 1);
    vector_push(&a->values, node);
}

static void number_values(Allocation *a) {
    vector_each(parameter, &a->graph->parameters) add_value(a, *parameter);
    vector_each(block, &a->graph->blocks) {
        for (Node *phi = (*block)->phis; phi != NULL; phi = phi->next) add_value(a, phi);
        a->end += 4;
        for (Node *node = (*block)->first; node != NULL; node = node->next, a->end += 2) add_value(a, node);
    }
    a->words = set_words((uint32_t)a->values.count);
    a->references = GRAPH_NEW(a->graph, uint64_t, a->words);
    vector_each(value, &a->values) {
        if ((*value)->is_reference) set_add(a->references, (*value)->id);
    }
}

static uint64_t *live_in(const Allocation *a, const GraphBlock *block) {
    return &a->live_in[(size_t)block->id * a->words];
}

// Starts a walk back through the block.
static void find_live_out(Allocation *a, const GraphBlock *block, uint64_t *live) {
    a->walk++;
    memset(live, 0, a->words * sizeof *live);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        set_add_all(live, live_in(a, block->successors[i]), a->words);
        for (const Node *phi = block->successors[i]->phis; phi != NULL; phi = phi->next) {
            if (!is_constant(phi_input(phi, block))) set_add(live, phi_input(phi, block)->id);
        }
    }
}

// Ranges are found backwards, so a new one comes first.
static void add_range(const Allocation *a, const Node *value, uint32_t from, uint32_t to) {
    Range *first = value->web->ranges;
    if (first != NULL && first->from <= to) {
        first->from = from;
        return;
    }
    value->web->ranges = GRAPH_NEW(a->graph, Range, 1);
    *value->web->ranges = (Range){from, to, first};
}

// `to` is 0 while only the sets are wanted.
ALWAYS_INLINE void add_use(const Allocation *a, uint64_t *live, const Node *value, uint32_t from,
                           uint32_t to) {
    if (is_constant(value) || set_has(live, value->id)) return;
    set_add(live, value->id);
    if (to != 0) add_range(a, value, from, to);
}

ALWAYS_INLINE void step_back(const Allocation *a, uint64_t *live, const Node *node, uint32_t from,
                             uint32_t at) {
    if (node->web != NULL) {
        if (at != 0) node->web->ranges->from = at;
        set_remove(live, node->id);
    }
    for (uint32_t i = 0; i < node->input_count; i++) add_use(a, live, node->inputs[i], from, at);
    // Many states share a caller's, whose values stay live for as long as the walk can meet it again.
    for (State *state = node->state; state != NULL && state->walk != a->walk; state = state->caller) {
        state->walk = a->walk;
        for (uint32_t i = 0; i < state->binding_count; i++)
            add_use(a, live, state->bindings[i].value, from, at);
    }
}

// Without loops one pass is enough, and `find_ranges` makes that.
static void find_live_sets(Allocation *a, uint64_t *live) {
    a->live_in = GRAPH_NEW(a->graph, uint64_t, a->graph->blocks.count * a->words);
    bool again = false;
    vector_each(block, &a->graph->blocks) again |= (*block)->closes_loop;
    while (again) {
        again = false;
        for (size_t id = a->graph->blocks.count; id-- > 0;) {
            const GraphBlock *block = a->graph->blocks.items[id];
            find_live_out(a, block, live);
            if (block->exit != NULL) step_back(a, live, block->exit, 0, 0);
            for (const Node *node = block->last; node != NULL; node = node->previous)
                step_back(a, live, node, 0, 0);
            for (const Node *phi = block->phis; phi != NULL; phi = phi->next) set_remove(live, phi->id);
            // Only what reaches the head of a loop can matter to a block that has been passed.
            again |= set_add_all(live_in(a, block), live, a->words) && block->loop_state != NULL;
        }
    }
}

static Node **list_references(const Allocation *a, const uint64_t *live) {
    size_t count = 0;
    for (uint32_t i = 0; i < a->words; i++) {
        for (uint64_t bits = live[i] & a->references[i]; bits != 0; bits &= bits - 1) count++;
    }
    Node **list = GRAPH_NEW(a->graph, Node *, count + 1);
    for (uint32_t i = 0; i < a->words; i++) {
        for (uint64_t bits = live[i] & a->references[i]; bits != 0; bits &= bits - 1) {
            // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each bit stands for a value.
            list[--count] = a->values.items[64 * i + (uint32_t)__builtin_ctzll(bits)];
        }
    }
    return list;
}

static void find_ranges(Allocation *a, uint64_t *live) {
    uint32_t end = a->end;
    for (size_t id = a->graph->blocks.count; id-- > 0;) {
        GraphBlock *block = a->graph->blocks.items[id];
        uint32_t start = end - 4;
        for (const Node *node = block->first; node != NULL; node = node->next) start -= 2;
        find_live_out(a, block, live);
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each bit stands for a value.
        set_each(value, live, a->words) add_range(a, a->values.items[value], start, end);
        uint32_t at = end - 1;
        for (Node *node = block->exit != NULL ? block->exit : block->last; node != NULL;
             node = node == block->exit ? block->last : node->previous) {
            if (node != block->exit) at -= 2;
            // Once a call is made its arguments are the callee's to keep.
            if (op_has(node->opcode, CALLS)) {
                Node made = *node;
                made.input_count = 0;
                step_back(a, live, &made, start, at);
                node->references = list_references(a, live);
                for (uint32_t i = 0; i < node->input_count; i++) add_use(a, live, node->inputs[i], start, at);
                continue;
            }
            step_back(a, live, node, start, at);
            if (node == block->exit || (node->state != NULL && !op_has(node->opcode, BRANCHES)))
                node->references = list_references(a, live);
        }
        if (block->loop_state != NULL) block->entry_references = list_references(a, live);
        for (const Node *phi = block->phis; phi != NULL; phi = phi->next) set_remove(live, phi->id);
        set_copy(live_in(a, block), live, a->words);
        end = start;
    }
}

static Web *web_of(const Node *value) {
    Web *web = value->web;
    while (web->joined != NULL) web = web->joined;
    return web;
}

static bool overlap(const Range *first, const Range *second) {
    while (first != NULL && second != NULL) {
        if (first->to > second->from && second->to > first->from) return true;
        const Range **earlier = first->to <= second->from ? &first : &second;
        *earlier = (*earlier)->next;
    }
    return false;
}

static void try_to_join(Web *first, Web *second) {
    if (first == second || overlap(first->ranges, second->ranges) || (first->slot != 0 && second->slot != 0))
        return;
    for (Range **link = &first->ranges; second->ranges != NULL; link = &(*link)->next) {
        if (*link != NULL && (*link)->from < second->ranges->from) continue;
        Range *taken = second->ranges;
        second->ranges = taken->next;
        taken->next = *link;
        *link = taken;
    }
    second->joined = first;
    first->slot |= second->slot;
}

// The back edges of loops have the first choice.
static void join_webs(const Graph *graph, bool on_back_edges) {
    for (size_t id = graph->blocks.count; id-- > 0;) {
        const GraphBlock *block = graph->blocks.items[id];
        for (const Node *phi = block->phis; phi != NULL; phi = phi->next) {
            for (uint32_t i = 0; i < phi->input_count; i++) {
                if (block->predecessors[i]->closes_loop == on_back_edges && !is_constant(phi->inputs[i]))
                    try_to_join(web_of(phi), web_of(phi->inputs[i]));
            }
        }
    }
}

// Values are in the order of their positions, so each web is met at its start. It takes the lowest slot that
// is free by then, and keeps it to its very end.
static void choose_slots(const Allocation *a) {
    VECTOR(uint32_t) free_from = {0};
    vector_each(value, &a->values) {
        Web *web = web_of(*value);
        if (web->ranges != NULL && (web->slot == 0 || (*value)->kind == NODE_PARAMETER)) {
            uint32_t slot = 0;
            while (slot < free_from.count && free_from.items[slot] > web->ranges->from) slot++;
            if (web->slot == 0) web->slot = slot + 1;
            while (free_from.count < web->slot) vector_push(&free_from, 0);
            for (const Range *range = web->ranges; range != NULL; range = range->next)
                free_from.items[web->slot - 1] = range->to;
        }
        (*value)->slot = (uint16_t)(web->slot - 1);
    }
    // The last slot is for results that nothing uses, and for moves that form a cycle.
    a->graph->slot_count = MAX(a->graph->slot_count, (uint32_t)free_from.count) + 1;
    vector_free(&free_from);
}

void graph_allocate_slots(Graph *graph) {
    Allocation a = {.graph = graph};
    number_values(&a);
    uint64_t *live = GRAPH_NEW(graph, uint64_t, a.words);
    find_live_sets(&a, live);
    find_ranges(&a, live);
    vector_each(parameter, &graph->parameters)(*parameter)->web->slot = (*parameter)->slot + 1U;
    join_webs(graph, true);
    join_webs(graph, false);
    choose_slots(&a);
    vector_free(&a.values);
}
