// Turning a graph whose values have slots back into instructions.

#include "dispatch/ops/variants.h"
#include "dispatch/optimize/parser.h"
#include "dispatch/optimize/passes.h"

// A block that runs less than this fraction as often as its dominator is put out of the way.
#define COLD_RATIO 0.03F

// A distance that is filled in at the end. It leads to a block, or else to a trap.
typedef struct Fixup {
    uint32_t operand;
    uint32_t from_word;
    const GraphBlock *block;
    State *trap;
} Fixup;

typedef struct Placing {
    uint32_t word;
    bool is_placed;
    bool is_cold;
    bool is_skipped;  // It would be nothing but a jump, which its predecessors make themselves.
    uint32_t awaited; // The predecessors that it should come after, and that have not been placed.
} Placing;

typedef struct Emitter {
    Graph *graph;
    Builder builder;
    Placing *placings; // By id.
    VECTOR(const GraphBlock *) order;
    VECTOR(Fixup) fixups;
    VECTOR(Move) moves;
} Emitter;

// A state that is only for deoptimising may be past the last site. No stack walk sees it.
static uint16_t bci_of(const State *state) {
    const Code *code = state->baseline;
    if (code->site_count == 0 || code->sites[code->site_count - 1].end <= state->word) return 0;
    return (uint16_t)code_site(code, &code->instructions[state->word])->bci;
}

static uint32_t record_state(Emitter *e, State *state) {
    if (state == NULL) return NO_CALLER;
    if (state->record != 0) return state->record - 1;
    uint32_t caller = record_state(e, state->caller);
    vector_push(&e->builder.states,
                (FrameState){state->baseline, state->word, caller, (uint32_t)e->builder.values.count,
                             state->binding_count, state->offset, bci_of(state), state->catches});
    for (uint32_t i = 0; i < state->binding_count; i++) {
        Node *value = state->bindings[i].value;
        SavedValue saved = {.slot = state->bindings[i].slot, .kind = SAVED_IN_SLOT, .source = value->slot};
        if (is_number(value))
            saved = (SavedValue){.slot = saved.slot, .kind = SAVED_NUMBER, .bits = value->bits};
        if (is_object(value))
            saved = (SavedValue){.slot = saved.slot, .kind = SAVED_IN_ROOT, .root = value->root};
        vector_push(&e->builder.values, saved);
    }
    state->record = (uint32_t)e->builder.states.count;
    return state->record - 1;
}

// `references` may be NULL, where no collection can happen.
static void add_site(Emitter *e, State *state, Node *const *references) {
    uint32_t *map = builder_add_site(&e->builder, record_state(e, state));
    for (; references != NULL && *references != NULL; references++) map_add(map, (*references)->slot);
}

static void aim(Emitter *e, const int32_t *distance, const GraphBlock *block, State *trap) {
    vector_push(&e->fixups, (Fixup){builder_offset(&e->builder, distance), e->builder.newest, block, trap});
}

// Adds the node as the given variant, with its slots.
static void *add_instruction(Emitter *e, const Node *node, Opcode opcode) {
    uint16_t result = node->web != NULL ? node->slot : (uint16_t)(e->builder.slot_count - 1);
    size_t bytes = op_info[opcode].words * sizeof(Instruction);
    uint16_t *reads = NULL;
    if (op_has(opcode, CALLS)) {
        reads = builder_add_call(&e->builder, opcode | node->flags, node->input_count);
        e->builder.words.items[e->builder.newest + 1] = node->words[1];
        *builder_call_result(&e->builder) = result;
    } else {
        size_t lengths = opcode == OP_new_multi_array ? node->input_count * sizeof(uint16_t) : 0;
        uint64_t *words =
            memcpy(builder_add(&e->builder, opcode | node->flags, bytes + lengths), node->words, bytes);
        reads = (uint16_t *)&words[1];
        if (op_family(opcode)->writes != 0) *reads++ = result;
        if (lengths > 0) reads = ((NewMultiArray *)words)->lengths;
    }
    for (uint32_t i = 0; i < node->input_count; i++) reads[i] = node->inputs[i]->slot;
    return &e->builder.words.items[e->builder.newest];
}

static bool needs_move(const Node *phi, const GraphBlock *from) {
    const Node *input = phi_input(phi, from);
    return is_constant(input) || input->slot != phi->slot;
}

static void emit_phi_moves(Emitter *e, const GraphBlock *block) {
    e->moves.count = 0;
    for (const Node *phi = block->successors[0]->phis; phi != NULL; phi = phi->next) {
        const Node *input = phi_input(phi, block);
        if (needs_move(phi, block) && !is_constant(input))
            vector_push(&e->moves, (Move){phi->slot, input->slot});
    }
    builder_add_moves(&e->builder, e->moves.items, (uint32_t)e->moves.count);
    for (const Node *phi = block->successors[0]->phis; phi != NULL; phi = phi->next) {
        Node *input = phi_input(phi, block);
        if (is_number(input)) builder_add_constant(&e->builder, phi->slot, input->bits);
        if (is_object(input))
            *ADD(&e->builder, OP_get_static_ref, StaticAccess) =
                (StaticAccess){.value = phi->slot, .address = (void *)input->root};
    }
}

static bool is_only_jump(const GraphBlock *block) {
    if (block->first != NULL || block->exit != NULL || block->loop_state != NULL || block->id == 0)
        return false;
    for (const Node *phi = block->successors[0]->phis; phi != NULL; phi = phi->next) {
        if (needs_move(phi, block)) return false;
    }
    return true;
}

// A back edge must poll. It can be skipped only if it is one way out of a branch that can poll in its place.
static bool may_skip(const Emitter *e, const GraphBlock *block) {
    if (!is_only_jump(block) || !block->closes_loop) return is_only_jump(block);
    const GraphBlock *from = block->predecessors[0];
    if (block->predecessor_count != 1 || from->exit == NULL || !op_can_poll(from->exit->opcode)) return false;
    const GraphBlock *other = from->successors[from->successors[0] == block];
    return !(other->closes_loop && e->placings[other->id].is_skipped);
}

static const GraphBlock *destination(const Emitter *e, const GraphBlock *block) {
    while (e->placings[block->id].is_skipped) block = block->successors[0];
    return block;
}

static bool is_skipped_back_edge(const Emitter *e, const GraphBlock *block) {
    return block->closes_loop && e->placings[block->id].is_skipped;
}

static void survey_blocks(Emitter *e) {
    vector_each(each, &e->graph->blocks) {
        const GraphBlock *block = *each;
        Placing *placing = &e->placings[block->id];
        const GraphBlock *above = block->dominator;
        placing->is_skipped = may_skip(e, block);
        // The way out of a loop is rare only beside the loop itself.
        bool is_rare = above != NULL &&
                       block->frequency <
                           COLD_RATIO * MIN(above->frequency, e->graph->blocks.items[0]->frequency * 4 + 100);
        placing->is_cold = above != NULL && (is_rare || e->placings[above->id].is_cold);
    }
    vector_each(each, &e->graph->blocks) {
        const GraphBlock *block = *each;
        if (e->placings[block->id].is_skipped || e->placings[block->id].is_cold || block->closes_loop)
            continue;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (!is_skipped_back_edge(e, block->successors[i]))
                e->placings[destination(e, block->successors[i])->id].awaited++;
        }
    }
}

// Places a block, and after it its likeliest successor for as long as that waits for nothing else.
static void place_chain(Emitter *e, const GraphBlock *block) {
    while (block != NULL && !e->placings[block->id].is_placed && !e->placings[block->id].is_skipped) {
        const Placing *own = &e->placings[block->id];
        e->placings[block->id].is_placed = true;
        vector_push(&e->order, block);
        const GraphBlock *best = NULL;
        for (uint32_t i = 0; i < block->successor_count && !block->closes_loop; i++) {
            const GraphBlock *edge = block->successors[i];
            if (is_skipped_back_edge(e, edge)) continue;
            Placing *next = &e->placings[destination(e, edge)->id];
            next->awaited -= !own->is_cold;
            if (next->awaited > 0 || next->is_placed || next->is_cold != own->is_cold) continue;
            if (best == NULL || edge->frequency > best->frequency) best = edge;
        }
        block = best == NULL ? NULL : destination(e, best);
    }
}

static void order_blocks(Emitter *e) {
    size_t count = e->graph->blocks.count;
    const GraphBlock **as_parsed = GRAPH_NEW(e->graph, const GraphBlock *, count);
    vector_each(block, &e->graph->blocks) as_parsed[(*block)->closed_at] = *block;
    survey_blocks(e);
    for (int cold = 0; cold < 2; cold++) {
        for (size_t i = 0; i < count; i++) {
            if (e->placings[as_parsed[i]->id].is_cold == cold) place_chain(e, as_parsed[i]);
        }
    }
}

static void emit_jump(Emitter *e, const GraphBlock *target, const GraphBlock *next) {
    if (target != next) aim(e, &ADD(&e->builder, OP_jump, Branch)->distance, target, NULL);
}

static void emit_branch(Emitter *e, const GraphBlock *block, const GraphBlock *next) {
    const GraphBlock *const *edges = (const GraphBlock *const *)block->successors;
    bool negates = !is_skipped_back_edge(e, edges[0]) &&
                   (is_skipped_back_edge(e, edges[1]) || destination(e, edges[0]) == next ||
                    (destination(e, edges[1]) != next && edges[1]->frequency > edges[0]->frequency));
    Opcode opcode = negates ? branch_negated(block->exit->opcode) : block->exit->opcode;
    const GraphBlock *taken = destination(e, edges[negates]);
    bool polls = is_skipped_back_edge(e, edges[negates]);
    Branch *op = add_instruction(e, block->exit, polls ? polling_opcode(opcode) : opcode);
    aim(e, &op->distance, taken, NULL);
    if (polls) add_site(e, taken->loop_state, block->exit->references);
    emit_jump(e, destination(e, edges[!negates]), next);
}

static void emit_switch(Emitter *e, const GraphBlock *block) {
    const Switch *source = block->exit->table;
    size_t bytes =
        sizeof(Switch) + source->count * sizeof(int32_t) * (block->exit->opcode == OP_lookup_switch ? 2 : 1);
    Switch *table = memcpy(builder_add(&e->builder, block->exit->opcode, bytes), source, bytes);
    table->key = block->exit->inputs[0]->slot;
    Op op = {.opcode = block->exit->opcode, .at = table};
    for (uint32_t i = 0; i < block->successor_count; i++)
        aim(e, op_distance(&op, i), destination(e, block->successors[i]), NULL);
}

static void emit_exit(Emitter *e, const GraphBlock *block, const GraphBlock *next) {
    const Node *exit = block->exit;
    if (exit == NULL) {
        const GraphBlock *target = destination(e, block->successors[0]);
        emit_phi_moves(e, block);
        if (!block->closes_loop) return emit_jump(e, target, next);
        aim(e, &ADD(&e->builder, polling_opcode(OP_jump), Branch)->distance, target, NULL);
        return add_site(e, target->loop_state, target->entry_references);
    }
    if (exit->table != NULL) return emit_switch(e, block);
    if (op_has(exit->opcode, BRANCHES)) return emit_branch(e, block, next);
    add_instruction(e, exit, op_has(exit->opcode, RETURNS) ? returning_opcode(exit->opcode) : exit->opcode);
    add_site(e, exit->state, exit->references);
}

static void emit_block(Emitter *e, const GraphBlock *block, const GraphBlock *next) {
    e->placings[block->id].word = (uint32_t)e->builder.words.count;
    for (const Node *node = block->first; node != NULL; node = node->next) {
        Branch *op = add_instruction(e, node, node->opcode);
        if (op_has(node->opcode, BRANCHES)) {
            aim(e, &op->distance, NULL, node->state);
        } else if (node->state != NULL) {
            add_site(e, node->state, node->references);
        }
    }
    emit_exit(e, block, next);
}

Builder graph_emit(Graph *graph) {
    Emitter e = {.graph = graph, .builder = builder_begin(graph->slot_count)};
    e.placings = GRAPH_NEW(graph, Placing, graph->blocks.count);
    order_blocks(&e);
    for (size_t i = 0; i < e.order.count; i++)
        emit_block(&e, e.order.items[i], i + 1 < e.order.count ? e.order.items[i + 1] : NULL);
    vector_each(fixup, &e.fixups) {
        uint32_t word =
            fixup->block != NULL ? e.placings[fixup->block->id].word : (uint32_t)e.builder.words.count;
        if (fixup->trap != NULL) {
            ADD(&e.builder, OP_trap, Bare);
            add_site(&e, fixup->trap, NULL);
        }
        *(int32_t *)builder_operand(&e.builder, fixup->operand) =
            (int32_t)(word - fixup->from_word) * (int32_t)sizeof(Instruction);
    }
    vector_free(&e.order);
    vector_free(&e.fixups);
    vector_free(&e.moves);
    return e.builder;
}
