#include "experiments/lab/run/schedule.h"

#include <gsl/gsl_randist.h>

// The points of one workload.
typedef struct {
    size_t first;
    size_t count;
} Block;

static GArray *blocks_of(const Plan *plan) {
    GArray *blocks = g_array_new(false, false, sizeof(Block));
    for (size_t first = 0, end = 1; end <= plan->points->len; end++) {
        if (end < plan->points->len && plan_point(plan, end)->workload == plan_point(plan, first)->workload) {
            continue;
        }
        Block block = {first, end - first};
        g_array_append_val(blocks, block);
        first = end;
    }
    return blocks;
}

static void add_block(GArray *slots, Block block, uint32_t invocation, gsl_rng *random) {
    size_t start = slots->len;
    for (size_t i = 0; i < block.count; i++) {
        Slot slot = {block.first + i, invocation};
        g_array_append_val(slots, slot);
    }
    gsl_ran_shuffle(random, &g_array_index(slots, Slot, start), block.count, sizeof(Slot));
}

GArray *schedule_rounds(const Plan *plan) {
    GArray *slots = g_array_new(false, false, sizeof(Slot));
    g_autoptr(GArray) blocks = blocks_of(plan);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, plan->seed);
    for (uint32_t invocation = 1; invocation <= plan->invocations; invocation++) {
        gsl_ran_shuffle(random, blocks->data, blocks->len, sizeof(Block));
        for (size_t i = 0; i < blocks->len; i++) {
            add_block(slots, g_array_index(blocks, Block, i), invocation, random);
        }
    }
    gsl_rng_free(random);
    return slots;
}
