// The one place that names the collectors.

#include "gc/heap.h"

extern const Collector concurrent_collector, copying_collector, generational_collector, immix_collector,
    mark_compact_collector, mark_sweep_collector, none_collector;

const Collector *const collectors[] = {
    &generational_collector, &mark_sweep_collector, &copying_collector, &mark_compact_collector,
    &immix_collector,        &concurrent_collector, &none_collector,    NULL,
};
