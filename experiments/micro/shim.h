// Google Benchmark, for benchmarks written in C.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Does a batch of operations, a millisecond's worth or so, and returns how many. Times are per operation.
typedef uint64_t Batch(const void *subject);

// The name is copied. The subject must last until `benchmarks_run` returns.
void benchmark_add(const char *name, Batch *batch, const void *subject);
// Takes Google Benchmark's options, runs the benchmarks that they select, and returns the exit status.
int benchmarks_run(int argc, char **argv);

#ifdef __cplusplus
}
#endif
