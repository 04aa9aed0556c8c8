#include "gc/spaces/forecast.h"

#include "gc/spaces/large.h"
#include "gc/spaces/region.h"

// All of these change only in pauses.
static double large_share; // Of the bytes allocated.
static double hole_yield;  // The share of the free bytes in recyclable blocks that gets used.
static size_t promised_to_large;

// As the last collection left them.
static struct {
    size_t live;
    size_t pages_room;
    size_t recyclable;
    uint64_t large_allocated;
} last;

static size_t less(size_t amount, size_t taken) {
    return amount - MIN(taken, amount);
}

void forecast_learn(const Collection *collection) {
    size_t allocated = less(collection->bytes_before, last.live);
    large_share = MIN((double)(large_allocated_bytes - last.large_allocated) / (double)(allocated + 1), 1);
    size_t searched = less(last.recyclable, region_recyclable_bytes());
    size_t in_holes = less(allocated, less(last.pages_room, pages_room()));
    // What is left may be worse than what has been searched.
    if (searched > 8 * BLOCK_BYTES) hole_yield = MIN((double)in_holes / (double)searched, 0.5);
}

void forecast_restart(const Collection *collection) {
    last.live = collection->bytes_after;
    last.pages_room = pages_room();
    last.recyclable = region_recyclable_bytes();
    last.large_allocated = large_allocated_bytes;
    promised_to_large = (size_t)(large_share * (double)(last.pages_room + last.recyclable));
}

size_t forecast_kept_for_large(void) {
    return less(promised_to_large, large_allocated_bytes - last.large_allocated);
}

size_t forecast_room(void) {
    size_t pages = pages_room();
    double holes = hole_yield * (double)region_recyclable_bytes();
    double for_small = ((double)less(pages, forecast_kept_for_large()) + holes) / (1 - large_share + 1e-9);
    double for_large = large_share > 0 ? (double)pages / large_share : for_small;
    return (size_t)MIN((double)pages + holes, MIN(for_small, for_large));
}
