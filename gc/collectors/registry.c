// The one place that names the collectors.

#include "gc/heap.h"

extern const Collector copying_collector, generational_collector, mark_sweep_collector;

const Collector *const collectors[] = {&generational_collector, &mark_sweep_collector, &copying_collector,
                                       NULL};
