#include "dispatch/optimize/estimates.h"

// What an edge without a counter gets, at least.
#define LEAST_SHARE 0.02F

// -1 if the region has no counter.
static float counted_runs(const Outline *outline, const Region *region) {
    Opcode opcode = opcode_at(outline->code, region->first);
    if (opcode != OP_count && opcode != OP_count_to_limit) return -1;
    return (float)__atomic_load_n(&((const Counter *)&outline->code->instructions[region->first])->count,
                                  __ATOMIC_RELAXED);
}

void estimates_split(const Estimates *estimates, const Region *region, float *chances) {
    float runs = MAX(estimates->regions[region->rank].runs, 1);
    float left = runs;
    uint32_t uncounted = 0;
    for (uint32_t i = 0; i < region->successor_count; i++) {
        chances[i] = MIN(counted_runs(estimates->outline, region->successors[i]), runs);
        uncounted += chances[i] < 0;
        left -= MAX(chances[i], 0);
    }
    float total = 0;
    for (uint32_t i = 0; i < region->successor_count; i++) {
        if (chances[i] < 0) chances[i] = MAX(left / (float)uncounted, LEAST_SHARE * runs);
        total += chances[i];
    }
    for (uint32_t i = 0; total > 0 && i < region->successor_count; i++) chances[i] /= total;
}

Estimates estimates_make(Graph *graph, const Outline *outline) {
    Estimates estimates = {outline, GRAPH_NEW(graph, Estimate, outline->order_count), 0, 0};
    float few[2];
    for (uint32_t rank = 0; rank < outline->order_count; rank++) {
        const Region *region = outline->order[rank];
        Estimate *own = &estimates.regions[rank];
        float counted = counted_runs(outline, region);
        own->runs = counted >= 0 ? counted : own->entries;
        if (own->runs == 0) continue;
        estimates.warm_size += region->size;
        estimates.work_per_call += own->runs * (float)region->size;
        float *chances =
            region->successor_count <= COUNT_OF(few) ? few : GRAPH_NEW(graph, float, region->successor_count);
        estimates_split(&estimates, region, chances);
        for (uint32_t i = 0; i < region->successor_count; i++) {
            if (region->successors[i]->rank > rank)
                estimates.regions[region->successors[i]->rank].entries += own->runs * chances[i];
        }
    }
    estimates.work_per_call /= MAX(estimates.regions[0].runs, 1);
    return estimates;
}
