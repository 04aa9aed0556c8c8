#include "core/base/options.h"
#include "experiments/micro/micro.h"
#include "gc/heap.h"
#include "gc/spaces/free_list.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

Thread *micro_thread;

int main(int argc, char **argv) {
    // It never collects: the allocation benchmarks empty their spaces themselves.
    static const Collector spaces_only = {.name = "micro", .start = free_list_start};
    options.max_heap = options.min_heap = 64 * MB;
    heap_start(&spaces_only);
    micro_thread = thread_create(NULL, 0);
    CHECK(micro_thread != NULL);
    thread_bind(micro_thread);
    thread_enter_java(micro_thread);

    add_engine_benchmarks();
    add_allocation_benchmarks();
    add_barrier_benchmarks();
    add_poll_benchmarks();
    return benchmarks_run(argc, argv);
}
