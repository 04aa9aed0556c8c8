#include "dispatch/optimize/inlining.h"

#include "dispatch/optimize/tiering.h"
#include "dispatch/optimize/versions.h"

// Sizes are in instructions that have ever run.
enum {
    TRIVIAL_SIZE = 6, // No larger than the call, so always worth it.
    LARGEST_SIZE = 70,
    LARGEST_OPTIMIZED = 90, // With what it has inlined itself.
    LONGEST_WORK = 150,     // Beside a callee that runs this many, the call costs little.
    GRAPH_BUDGET = 600,
    FORCED_BUDGET = 4000, // The class library marks what must be inlined for method handles to collapse.
    DEEPEST = 12,
    DEEPEST_FORCED = 60,
    HIGHEST_OFFSET = 8192, // The baseline frames must fit in the room that a stack has beyond its limit.
    RARE_FRACTION = 8,     // A call is rare if it ran less than this fraction of the limit for a hot method.
};

static uint32_t times_on_the_way(const Scope *scope, const Method *method) {
    return scope == NULL ? 0
                         : (scope->outline->code->method == method) + times_on_the_way(scope->caller, method);
}

bool inlining_accepts(Parser *p, const Method *method, float share, Estimates *estimates) {
    const Code *code = code_baseline(method);
    // Stubs and methods with intrinsics start otherwise.
    if (code == NULL || opcode_at(code, 0) != OP_count_to_limit || (method->marks & MARK_DONT_INLINE) != 0)
        return false;
    const Scope *scope = p->scope;
    bool is_forced = (method->marks & (MARK_FORCE_INLINE | MARK_LAMBDA_FORM)) != 0;
    float runs = p->path->frequency * share;
    if (scope->depth >= (is_forced ? DEEPEST_FORCED : DEEPEST) || p->graph->instruction_count > FORCED_BUDGET)
        return false;
    if (scope->offset + scope->outline->code->slot_count + code->slot_count > HIGHEST_OFFSET) return false;
    if (!is_forced && (code->length > 40 * LARGEST_SIZE || times_on_the_way(scope, method) >= 2))
        return false;
    bool is_rare = runs * (float)(is_forced ? RARE_FRACTION * RARE_FRACTION : RARE_FRACTION) <
                   (float)tiering_call_limit();
    if (!is_forced && is_rare && code->length > 8 * TRIVIAL_SIZE) return false;

    History *history = history_of(code);
    bool may_be_large = is_forced && !is_rare;
    bool may_be_medium = !is_rare && history->optimized_size <= LARGEST_OPTIMIZED &&
                         p->graph->instruction_count < GRAPH_BUDGET;
    uint32_t largest = may_be_large ? UINT32_MAX : may_be_medium ? LARGEST_SIZE : TRIVIAL_SIZE;
    const Outline *outline = history->warm_size <= largest ? history_outline(code, &p->graph->arena) : NULL;
    if (outline == NULL) return false;
    *estimates = estimates_make(p->graph, outline);
    history->warm_size = estimates->warm_size;
    if (estimates->warm_size == 0 || estimates->warm_size > largest) return false;
    return may_be_large || estimates->warm_size <= TRIVIAL_SIZE || estimates->work_per_call <= LONGEST_WORK;
}
