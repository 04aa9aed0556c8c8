// The parser's walk through the control flow.

#include <float.h>

#include "core/base/options.h"
#include "dispatch/dispatch.h"
#include "dispatch/ops/branches.h"
#include "dispatch/optimize/parser.h"

enum { CAUTIOUS_RETIREMENTS = 5 };

static uint32_t slot_count(const Parser *p) {
    return p->scope->outline->code->slot_count;
}

static Path *path_fork(Parser *p, const Path *path, float chance) {
    Path *fork = GRAPH_NEW(p->graph, Path, 1);
    *fork = *path;
    fork->slots = memcpy((void *)GRAPH_NEW(p->graph, Node *, slot_count(p)), (void *)path->slots,
                         slot_count(p) * sizeof(Node *));
    fork->frequency *= chance;
    fork->block = block_new(p->graph, path->block, fork->frequency);
    block_add_predecessor(p->graph, fork->block, path->block);
    return fork;
}

static void close_block(Parser *p, GraphBlock *block, Node *exit, uint32_t successor_count) {
    block->exit = exit;
    if (exit != NULL) exit->block = block;
    block->successors = GRAPH_NEW(p->graph, GraphBlock *, successor_count);
    block->successor_count = successor_count;
    block->closed_at = p->closed_count++;
}

static void close_with_jump(Parser *p, GraphBlock *block, GraphBlock *target) {
    close_block(p, block, NULL, 1);
    block->successors[0] = target;
    block_add_predecessor(p->graph, target, block);
}

static void end_path(Parser *p, Node *exit, State *state) {
    exit->state = state;
    close_block(p, p->path->block, exit, 0);
    p->path = NULL;
}

void parser_trap(Parser *p) {
    p->path->block->frequency = 0;
    end_path(p, node_instruction(p->graph, OP_trap, 0, NULL), state_to_resume(p));
}

// `cold` is where the baseline code goes on if the branch is taken, or NULL to have it run the instruction
// again. The first needs fewer values kept for it.
static void add_guard(Parser *p, Node *branch, const Region *cold) {
    branch->state = cold != NULL ? state_to_enter(p, cold->first) : state_to_resume(p);
    block_insert(p->path->block, branch, NULL);
    p->graph->instruction_count++;
    branch_learn(p, branch, false);
}

void parser_guard(Parser *p, Node *branch) {
    Answer taken = branch_decide(p, branch);
    if (taken == YES) parser_trap(p);
    if (taken == UNKNOWN) add_guard(p, branch, NULL);
}

Path *path_branch(Parser *p, Node *branch, float chance) {
    Path *from = p->path;
    close_block(p, from->block, branch, 2);
    p->graph->instruction_count++;
    Path *taken = p->path = path_fork(p, from, chance);
    branch_learn(p, branch, true);
    p->path = path_fork(p, from, 1 - chance);
    branch_learn(p, branch, false);
    from->block->successors[0] = taken->block;
    from->block->successors[1] = p->path->block;
    return taken;
}

// A live slot may be unset on some path, if only an exception handler that cannot be reached reads it.
static Node *value_in(Parser *p, const Path *path, uint32_t slot) {
    return path->slots[slot] != NULL ? path->slots[slot] : graph_number(p->graph, 0);
}

static Node *add_phi(Parser *p, GraphBlock *block, uint32_t slot) {
    Node *phi = node_new(p->graph, NODE_PHI, 0);
    phi->block = block;
    phi->slot = (uint16_t)slot;
    phi->next = block->phis;
    return block->phis = phi;
}

// A phi is known to be whatever all its inputs are.
static Node *merge_slot(Parser *p, GraphBlock *block, const Path *paths, uint32_t slot) {
    bool differs = false;
    for (const Path *path = paths->next; path != NULL; path = path->next)
        differs |= path->slots[slot] != paths->slots[slot];
    if (!differs) return paths->slots[slot];
    Node *phi = add_phi(p, block, slot);
    Fact shared = node_facts(value_in(p, paths, slot), paths->block);
    phi->low = INT32_MAX;
    phi->high = INT32_MIN;
    for (const Path *path = paths; path != NULL; path = path->next) {
        Node *input = value_in(p, path, slot);
        phi_add_input(p->graph, phi, input);
        phi->low = MIN(phi->low, input->low);
        phi->high = MAX(phi->high, input->high);
        Fact own = node_facts(input, path->block);
        shared.is_not_null &= own.is_not_null;
        shared.is_exact &= own.is_exact && own.class == shared.class;
        if (own.class != shared.class) shared.class = NULL;
    }
    shared.block = block;
    if (shared.is_not_null || shared.class != NULL) node_learn(p->graph, phi, shared);
    return phi;
}

Path *path_merge(Parser *p, Path *paths, uint32_t word) {
    if (paths == NULL || paths->next == NULL) return paths;
    GraphBlock *dominator = paths->block;
    for (const Path *path = paths->next; path != NULL; path = path->next) {
        dominator = block_common_dominator(dominator, path->block);
        paths->frequency += path->frequency;
        paths->checked_below = MIN(paths->checked_below, path->checked_below);
        memory_merge(paths, path);
    }
    GraphBlock *block = block_new(p->graph, dominator, paths->frequency);
    for (const Path *path = paths; path != NULL; path = path->next) close_with_jump(p, path->block, block);
    const Outline *outline = p->scope->outline;
    set_each(slot, outline_live(outline, word), outline->set_words) paths->slots[slot] =
        merge_slot(p, block, paths, slot);
    paths->block = block;
    paths->next = NULL;
    return paths;
}

// Machine code tests once before a loop that the objects which it keeps using are not null, and not each
// time.
static void require_invariant_objects(Parser *p, const Region *head) {
    enum { MOST_REGIONS = 24 };
    const Outline *outline = p->scope->outline;
    const Estimate *estimates = p->scope->estimates.regions;
    uint64_t *used = GRAPH_NEW(p->graph, uint64_t, 2 * outline->set_words);
    uint64_t *tested = used + outline->set_words;
    for (uint32_t rank = head->rank; rank <= MIN(head->loop_end, head->rank + MOST_REGIONS); rank++) {
        for (Op op = {.next = outline->order[rank]->first}; op.next < outline->order[rank]->end;) {
            op = op_at(outline->code, op.next);
            uint32_t object = op_family(op.opcode)->dereferences;
            if (object != 0 && 2 * estimates[rank].runs >= estimates[head->rank].runs)
                set_add(used, op.reads[object - 1]);
            if (op_info[op.opcode].family == FAMILY_branch_on_constant) set_add(tested, op.reads[0]);
        }
    }
    set_each(slot, used, outline->set_words) {
        Node *object = p->path->slots[slot];
        if (set_has(head->loop_writes, slot) || set_has(tested, slot) ||
            !set_has(outline_live(outline, head->first), slot) || object == NULL)
            continue;
        Node *test = node_instruction(p->graph, OP_if_constant_eq, 1, &object);
        if (branch_decide(p, test) == UNKNOWN) add_guard(p, test, head);
    }
}

// What the loop will do to memory and to the slots that it writes is not known yet.
static void begin_loop(Parser *p, const Region *head) {
    Scope *scope = p->scope;
    Path *path = p->path;
    Estimate estimate = scope->estimates.regions[head->rank];
    if (engine->compiler != NULL && !p->is_cautious && estimate.runs > 3 * estimate.entries)
        require_invariant_objects(p, head);
    path->frequency *= MAX(estimate.runs / MAX(estimate.entries, 1), 1);
    GraphBlock *block = scope->loops[head->rank] = block_new(p->graph, path->block, path->frequency);
    block->loop_state = state_for_walks(p, head->first);
    close_with_jump(p, path->block, block);
    set_each(slot, outline_live(scope->outline, head->first), scope->outline->set_words) {
        if (!set_has(head->loop_writes, slot)) continue;
        Node *phi = add_phi(p, block, slot);
        phi_add_input(p->graph, phi, value_in(p, path, slot));
        path->slots[slot] = phi;
    }
    path->block = block;
    path->load_count = 0;
}

// Sends the path on to a region.
static void go_to_region(Parser *p, const Region *region) {
    GraphBlock *head = p->scope->loops[region->rank];
    if (head != NULL) {
        for (Node *phi = head->phis; phi != NULL; phi = phi->next)
            phi_add_input(p->graph, phi, value_in(p, p->path, phi->slot));
        close_with_jump(p, p->path->block, head);
        p->path->block->closes_loop = true;
    } else if (!path_take_shortcut(p, region->first)) {
        p->path->next = p->scope->arrivals[region->rank];
        p->scope->arrivals[region->rank] = p->path;
    }
    p->path = NULL;
}

static void parse_return(Parser *p) {
    Scope *scope = p->scope;
    Node *node = current_node(p);
    if (scope->caller == NULL) return end_path(p, node, state_for_walks(p, scope->op.word));
    Node *result = node->input_count > 0 ? node->inputs[0] : NULL;
    if (node->opcode == OP_return_constant) result = graph_number(p->graph, AS(Return, node)->constant);
    if (node->opcode == OP_return_narrow) result = narrow(p, result, scope->outline->code->method->result);
    p->path->result = result;
    p->path->next = scope->returns;
    scope->returns = p->path;
    p->path = NULL;
}

// Without this, a condition that an inlined method returns would be put in a slot only to be tested again.
bool path_take_shortcut(Parser *p, uint32_t word) {
    Scope *scope = p->scope;
    const Region *region = outline_region(scope->outline, word);
    if (word == region->first && region->loop_writes != NULL) return false;
    Op op = op_at(scope->outline->code, word);
    if (op.opcode == OP_count && op.next < region->end) op = op_at(scope->outline->code, op.next);
    bool returns = op_has(op.opcode, RETURNS);
    bool is_jump = op_info[op.opcode].family == FAMILY_jump;
    if (!returns && !is_jump &&
        !(op_info[op.opcode].family == FAMILY_branch_on_constant &&
          is_constant(value_in(p, p->path, op.reads[0]))))
        return false;
    Op interrupted = scope->op;
    scope->op = op;
    if (returns) {
        parse_return(p);
    } else {
        go_to_region(p, region->successors[!is_jump && branch_decide(p, current_node(p)) == NO]);
    }
    scope->op = interrupted;
    return true;
}

static void parse_branch(Parser *p, const Region *region) {
    Node *branch = current_node(p);
    Answer taken = branch_decide(p, branch);
    if (taken != UNKNOWN) return go_to_region(p, region->successors[taken == NO]);
    float chances[2];
    estimates_split(&p->scope->estimates, region, chances);
    if (chances[0] == 0 && chances[1] == 0) return parser_trap(p);
    if (chances[0] == 0 || chances[1] == 0) {
        if (chances[1] == 0) branch->opcode = branch_negated(branch->opcode);
        add_guard(p, branch, region->successors[chances[0] != 0]);
        return go_to_region(p, region->successors[chances[0] == 0]);
    }
    Path *other = path_branch(p, branch, chances[0]);
    go_to_region(p, region->successors[1]);
    p->path = other;
    go_to_region(p, region->successors[0]);
}

static int32_t case_key(const Op *op, uint32_t index) {
    const Switch *table = op->at;
    return op->opcode == OP_table_switch ? table->low + (int32_t)index - 1 : table->cases[index - 1];
}

static Node *test_for_case(Parser *p, Node *key, uint32_t index) {
    return node_instruction(
        p->graph, OP_if_eq, 2,
        (Node *[]){key, graph_number(p->graph, (uint32_t)case_key(&p->scope->op, index))});
}

// The likeliest case that is the only one to go where it does, or 0.
static uint32_t likeliest_case(const Region *region, const float *chances) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < region->successor_count; i++) {
        if (best == 0 || chances[i] > chances[best]) best = i;
    }
    for (uint32_t i = 0; i < region->successor_count; i++) {
        if (i != best && region->successors[i] == region->successors[best]) return 0;
    }
    return best;
}

// A comparison is cheaper than a switch, so common cases are tested for first. In machine code it is much
// cheaper, since values stay in their registers. Returns false if that leaves no path for the switch.
static bool peel_cases(Parser *p, const Region *region, Node *key, float *chances) {
    enum { MOST_PEELED = 6 };
    float least_share = engine->compiler != NULL ? 0.2F : 0.7F;
    float left = 1;
    for (uint32_t peeled = 0; peeled < MOST_PEELED; peeled++) {
        uint32_t index = likeliest_case(region, chances);
        if (index == 0 || chances[index] == 0 || chances[index] < least_share * left) break;
        Node *test = test_for_case(p, key, index);
        Answer taken = branch_decide(p, test);
        float chance = MIN(chances[index] / left, 1);
        left = MAX(left - chances[index], FLT_MIN);
        chances[index] = 0;
        if (taken == NO) continue;
        Path *equal = taken == YES ? p->path : path_branch(p, test, chance);
        Path *rest = taken == YES ? NULL : p->path;
        p->path = equal;
        go_to_region(p, region->successors[index]);
        p->path = rest;
        if (rest == NULL) return false;
    }
    bool is_any_left = false;
    for (uint32_t i = 0; i < region->successor_count; i++) {
        chances[i] = MIN(chances[i] / left, 1);
        is_any_left |= chances[i] != 0;
    }
    if (!is_any_left) parser_trap(p);
    return is_any_left;
}

// Cases that go to one place share a path, and so do all that have never been taken.
static void parse_switch(Parser *p, const Region *region) {
    const Op op = p->scope->op;
    const Outline *outline = p->scope->outline;
    Node *node = current_node(p);
    if (is_constant(node->inputs[0])) {
        int32_t distance = (op.opcode == OP_table_switch ? table_distance : lookup_distance)(
            op.at, (int32_t)node->inputs[0]->bits);
        return go_to_region(
            p, outline_region(outline, op.word + (uint32_t)(distance / (int32_t)sizeof(Instruction))));
    }
    float *chances = GRAPH_NEW(p->graph, float, region->successor_count);
    estimates_split(&p->scope->estimates, region, chances);
    if (!peel_cases(p, region, node->inputs[0], chances)) return;
    Path *from = p->path;
    node->table = op.at;
    close_block(p, from->block, node, region->successor_count);
    GraphBlock **blocks = GRAPH_NEW(p->graph, GraphBlock *, outline->order_count + 1);
    for (uint32_t i = 0; i < region->successor_count; i++) {
        GraphBlock **block = &blocks[chances[i] == 0 ? outline->order_count : region->successors[i]->rank];
        if (*block == NULL) {
            p->path = path_fork(p, from, chances[i]);
            *block = p->path->block;
            chances[i] == 0 ? parser_trap(p) : go_to_region(p, region->successors[i]);
        }
        from->block->successors[i] = *block;
    }
}

static void parse_instruction(Parser *p, const Region *region) {
    const Op *op = &p->scope->op;
    if (options.stress_deoptimization && op->word % 3 == 0)
        parser_guard(p, node_instruction(p->graph, OP_if_stressed, 0, NULL));
    if ((op->flags & OPCODE_UNRESOLVED) != 0 || graph_must_stop(p->graph)) return parser_trap(p);
    if (op_has(op->opcode, CALLS)) return parse_call(p);
    if (op_has(op->opcode, RETURNS)) return parse_return(p);
    if (op_info[op->opcode].family == FAMILY_jump) return go_to_region(p, region->successors[0]);
    if (op_has(op->opcode, BRANCHES)) return parse_branch(p, region);
    if (op_target_count(op) > 0) return parse_switch(p, region);
    if (op->opcode == OP_throw) return end_path(p, current_node(p), state_to_throw(p));
    parse_value_instruction(p);
}

static void parse_region(Parser *p, const Region *region) {
    Scope *scope = p->scope;
    if (region->loop_writes != NULL) begin_loop(p, region);
    scope->receivers = NULL;
    for (uint32_t word = region->first; p->path != NULL && word < region->end; word = scope->op.next) {
        scope->op = op_at(scope->outline->code, word);
        if (!op_has(scope->op.opcode, PROFILES)) parse_instruction(p, region);
        scope->receivers = scope->op.opcode == OP_note_receiver ? scope->op.at : NULL;
    }
    if (p->path != NULL) go_to_region(p, region->successors[0]);
}

void parse_scope(Parser *p, Scope *scope) {
    const Outline *outline = scope->outline;
    scope->arrivals = GRAPH_NEW(p->graph, Path *, outline->order_count);
    scope->loops = GRAPH_NEW(p->graph, GraphBlock *, outline->order_count);
    scope->arrivals[0] = p->path;
    p->path->next = NULL;
    p->scope = scope;
    for (uint32_t rank = 0; rank < outline->order_count; rank++) {
        p->path = path_merge(p, scope->arrivals[rank], outline->order[rank]->first);
        if (p->path != NULL) parse_region(p, outline->order[rank]);
    }
    p->scope = scope->caller;
    p->path = NULL;
}

// The counter at the entry is a site, and its map tells which slots hold references.
static void add_parameters(Parser *p, const Outline *outline, uint32_t entry) {
    const Code *code = outline->code;
    const uint32_t *map = &code->maps[code_site(code, &code->instructions[entry])->map];
    set_each(slot, outline_live(outline, entry), outline->set_words) {
        Node *parameter = p->path->slots[slot] = node_new(p->graph, NODE_PARAMETER, 0);
        parameter->slot = (uint16_t)slot;
        parameter->block = p->path->block;
        parameter->is_reference = (map[slot / 32] >> slot % 32 & 1) != 0;
        vector_push(&p->graph->parameters, parameter);
    }
    Node *receiver = entry == 0 && (code->method->access & ACC_STATIC) == 0 ? p->path->slots[0] : NULL;
    if (receiver != NULL) {
        // The verifier does not hold a receiver to an interface.
        Class *class = class_is_interface(code->method->holder) ? NULL : code->method->holder;
        node_learn(p->graph, receiver, (Fact){p->path->block, class, .is_not_null = true});
    }
    // The code is entered only while its assumptions hold.
    p->path->checked_below = p->graph->node_count;
}

void parse_graph(Graph *graph, Thread *thread, const Estimates *estimates, uint32_t entry,
                 uint32_t retirements, const _Atomic Ref *bar) {
    const Outline *outline = estimates->outline;
    Scope scope = {.outline = outline, .estimates = *estimates};
    Path path = {.slots = GRAPH_NEW(graph, Node *, outline->code->slot_count)};
    const Region *first =
        outline_region(outline, code_site(outline->code, &outline->code->instructions[entry])->end - 1);
    path.frequency = entry == 0 ? MAX(scope.estimates.regions[first->rank].runs, 1) : 1;
    path.block = block_new(graph, NULL, path.frequency);
    Parser parser = {.graph = graph,
                     .thread = thread,
                     .path = &path,
                     .retirements = retirements,
                     .is_cautious = retirements >= CAUTIOUS_RETIREMENTS,
                     .bar = bar};
    graph->slot_count = graph->method->argument_count;
    add_parameters(&parser, outline, entry);
    parse_scope(&parser, &scope);
}
