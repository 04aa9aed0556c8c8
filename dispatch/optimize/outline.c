#include "dispatch/optimize/outline.h"

#include "core/base/vector.h"

#define MOST_LIVE_BYTES (32 * MB)

typedef struct Survey {
    Outline *outline;
    Arena *arena;  // For the outline.
    Arena scratch; // For the rest.
    bool for_walks;
    VECTOR(Op) ops;
    uint32_t *first_op; // By region, with one more at the end.
} Survey;

static void find_regions(Survey *s) {
    Outline *outline = s->outline;
    const Code *code = outline->code;
    bool *starts = ARENA_NEW(&s->scratch, bool, code->length + 1);
    starts[0] = true;
    vector_reserve(&s->ops, code->length / 2);
    for (Op op = {0}; op.next < code->length;) {
        op = op_at(code, op.next);
        vector_push(&s->ops, op);
        for (uint32_t i = 0; i < op_target_count(&op); i++) starts[op_target(&op, i)] = true;
        starts[op.next] |= op_has(op.opcode, BRANCHES | ENDS);
        starts[op.word] |= op.opcode == OP_count_to_limit;
    }
    for (const Catch *handler = code->catches; handler < code->catches + code->catch_count; handler++) {
        starts[handler->start] = starts[handler->end] = starts[handler->target] = true;
    }
    for (uint32_t word = 0; word < code->length; word++) {
        outline->region_count += starts[word];
        outline->region_index[word] = outline->region_count - 1;
    }
    outline->regions = ARENA_NEW(s->arena, Region, outline->region_count);
    s->first_op = ARENA_NEW(&s->scratch, uint32_t, outline->region_count + 1);
    vector_each(op, &s->ops) {
        Region *region = outline_region(outline, op->word);
        if (starts[op->word]) *region = (Region){.first = op->word, .rank = UNREACHED};
        region->last = op->word;
        region->end = op->next;
        region->size += !op_has(op->opcode, PROFILES);
        s->first_op[region - outline->regions + 1] = (uint32_t)(op + 1 - s->ops.items);
    }
}

static void find_successors(Survey *s) {
    Outline *outline = s->outline;
    Region **cursor = NULL;
    size_t total = 0;
    for (uint32_t i = 0; i < outline->region_count; i++)
        total += op_target_count(&s->ops.items[s->first_op[i + 1] - 1]) + 1;
    cursor = ARENA_NEW(s->arena, Region *, total);
    for (uint32_t i = 0; i < outline->region_count; i++) {
        Region *region = &outline->regions[i];
        const Op *last = &s->ops.items[s->first_op[i + 1] - 1];
        region->successors = cursor;
        for (uint32_t k = 0; k < op_target_count(last); k++)
            *cursor++ = outline_region(outline, op_target(last, k));
        if (!op_has(last->opcode, ENDS) && i + 1 < outline->region_count) *cursor++ = region + 1;
        region->successor_count = (uint32_t)(cursor - region->successors);
    }
}

// Reverse postorder. Taking the fall-through last keeps the result close to the order of the code.
static void order_regions(Survey *s, Region *entry) {
    Outline *outline = s->outline;
    typedef struct Visit {
        Region *region;
        uint32_t next;
    } Visit;
    Visit *stack = ARENA_NEW(&s->scratch, Visit, outline->region_count);
    Region **end = ARENA_NEW(s->arena, Region *, outline->region_count) + outline->region_count;
    outline->order = end;
    entry->rank = 0;
    stack[0].region = entry;
    for (uint32_t depth = 1; depth > 0;) {
        Visit *top = &stack[depth - 1];
        if (top->next == top->region->successor_count) {
            *--outline->order = stack[--depth].region;
            continue;
        }
        Region *successor = top->region->successors[top->next++];
        if (successor->rank != UNREACHED) continue;
        successor->rank = 0;
        stack[depth++] = (Visit){successor, 0};
    }
    outline->order_count = (uint32_t)(end - outline->order);
    for (uint32_t rank = 0; rank < outline->order_count; rank++) outline->order[rank]->rank = rank;
}

static void add_writes(const Survey *s, const Region *region, uint64_t *set) {
    const uint32_t *range = &s->first_op[region - s->outline->regions];
    for (const Op *op = &s->ops.items[range[0]]; op < &s->ops.items[range[1]]; op++) {
        if (op->result != NULL) set_add(set, *op->result);
        const Moves *list = op->at;
        for (uint32_t i = 0; op->opcode == OP_moves && i < list->count; i++) set_add(set, list->moves[i].dst);
    }
}

typedef struct Predecessor {
    const Region *region;
    const struct Predecessor *next;
} Predecessor;

// A loop is all that leads back to its head without passing through it. `seen` and `stack` are by rank.
static void survey_loop(Survey *s, Region *head, const Predecessor *const *predecessors, const Region **seen,
                        const Region **stack) {
    uint32_t depth = 0;
    stack[depth++] = seen[head->rank] = head;
    while (depth > 0) {
        const Region *region = stack[--depth];
        add_writes(s, region, head->loop_writes);
        head->loop_end = MAX(head->loop_end, region->rank);
        for (const Predecessor *from = predecessors[region->rank]; from != NULL; from = from->next) {
            bool is_before = from->region->rank < head->rank;
            s->outline->is_irreducible |= is_before && region != head;
            if (is_before || seen[from->region->rank] == head) continue;
            seen[from->region->rank] = head;
            stack[depth++] = from->region;
        }
    }
}

static void find_loops(Survey *s) {
    Outline *outline = s->outline;
    const Predecessor **predecessors = ARENA_NEW(&s->scratch, const Predecessor *, outline->order_count);
    const Region **seen = ARENA_NEW(&s->scratch, const Region *, 2 * outline->order_count);
    for (uint32_t rank = 0; rank < outline->order_count; rank++) {
        const Region *region = outline->order[rank];
        Predecessor *edges = ARENA_NEW(&s->scratch, Predecessor, region->successor_count);
        for (uint32_t i = 0; i < region->successor_count; i++) {
            Region *to = region->successors[i];
            edges[i] = (Predecessor){region, predecessors[to->rank]};
            predecessors[to->rank] = &edges[i];
            if (to->rank <= rank && to->loop_writes == NULL)
                to->loop_writes = ARENA_NEW(s->arena, uint64_t, outline->set_words);
        }
    }
    for (uint32_t rank = 0; rank < outline->order_count; rank++) {
        if (outline->order[rank]->loop_writes != NULL)
            survey_loop(s, outline->order[rank], predecessors, seen, seen + outline->order_count);
    }
}

void op_add_walked_slots(const Code *code, const Op *op, uint64_t *live) {
    const Site *site = op_site(code, op);
    if (site == NULL) return;
    for (uint32_t first = 0; first < code->slot_count; first += 32)
        live[first / 64] |= (uint64_t)code->maps[site->map + first / 32] << first % 64;
    for (uint32_t index = code->states == NULL ? NO_CALLER : site->state; index != NO_CALLER;
         index = code->states[index].caller) {
        const SavedValue *values = &code->values[code->states[index].first_value];
        for (uint32_t i = 0; i < code->states[index].value_count; i++) {
            if (values[i].kind == SAVED_IN_SLOT) set_add(live, values[i].source);
        }
    }
}

static void step_back(const Survey *s, const Op *op, uint64_t *live) {
    if (op->result != NULL) set_remove(live, *op->result);
    for (uint32_t i = 0; i < op->read_count; i++) set_add(live, op->reads[i]);
    const Moves *list = op->at;
    for (uint32_t i = op->opcode == OP_moves ? list->count : 0; i-- > 0;) {
        set_remove(live, list->moves[i].dst);
        set_add(live, list->moves[i].src);
    }
    if (s->for_walks) op_add_walked_slots(s->outline->code, op, live);
}

static void gather_caught(Survey *s, Region *region, uint64_t *spare) {
    const Outline *outline = s->outline;
    const Code *code = outline->code;
    for (const Catch *handler = code->catches; handler < code->catches + code->catch_count; handler++) {
        if (region->first < handler->start || region->first >= handler->end) continue;
        if (region->caught == NULL) region->caught = ARENA_NEW(s->arena, uint64_t, outline->set_words);
        set_copy(spare, outline_live(outline, handler->target), outline->set_words);
        set_remove(spare, handler->slot);
        set_add_all(region->caught, spare, outline->set_words);
    }
}

static void find_live_slots(Survey *s) {
    Outline *outline = s->outline;
    uint32_t words = outline->set_words;
    uint64_t *live = ARENA_NEW(&s->scratch, uint64_t, words);
    bool looks_back = outline->code->catch_count > 0;
    for (bool again = true; again;) {
        again = false;
        for (uint32_t index = outline->region_count; index-- > 0;) {
            Region *region = &outline->regions[index];
            gather_caught(s, region, live);
            memset(live, 0, words * sizeof *live);
            for (uint32_t i = 0; i < region->successor_count; i++) {
                set_add_all(live, outline_live(outline, region->successors[i]->first), words);
                looks_back |= region->successors[i] <= region;
            }
            for (uint32_t i = s->first_op[index + 1]; i-- > s->first_op[index];) {
                step_back(s, &s->ops.items[i], live);
                if (region->caught != NULL) set_add_all(live, region->caught, words);
                again |= set_add_all(outline_live(outline, s->ops.items[i].word), live, words);
            }
        }
        again &= looks_back;
    }
}

Outline *outline_make(const Code *code, uint32_t entry, bool for_walks, Arena *arena) {
    uint32_t words = set_words(code->slot_count);
    if ((size_t)words * code->length * sizeof(uint64_t) > MOST_LIVE_BYTES) return NULL;
    Outline *outline = ARENA_NEW(arena, Outline, 1);
    *outline = (Outline){.code = code, .set_words = words};
    outline->region_index = ARENA_NEW(arena, uint32_t, code->length);
    outline->live = ARENA_NEW(arena, uint64_t, (size_t)words * code->length);
    Survey survey = {.outline = outline, .arena = arena, .scratch = PRIVATE_ARENA, .for_walks = for_walks};
    find_regions(&survey);
    find_successors(&survey);
    order_regions(&survey, outline_region(outline, entry));
    find_loops(&survey);
    find_live_slots(&survey);
    vector_free(&survey.ops);
    arena_release(&survey.scratch);
    return outline;
}
