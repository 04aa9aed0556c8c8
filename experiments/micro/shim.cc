#include "experiments/micro/shim.h"

#include <benchmark/benchmark.h>

void benchmark_add(const char *name, Batch *batch, const void *subject) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
    benchmark::RegisterBenchmark(name, [batch, subject](benchmark::State &state) {
        // The first batch is not timed. It warms the caches, and tells the size of the others.
        auto operations = static_cast<benchmark::IterationCount>(batch(subject));
        while (state.KeepRunningBatch(operations)) batch(subject);
    });
}

int benchmarks_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    size_t ran = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return ran > 0 ? 0 : 1;
}
