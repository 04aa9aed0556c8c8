// The microbenchmarks. They run the VM's own engines and fast paths, on a real heap but with no class
// library.
#pragma once

#include "core/model/thread.h"
#include "experiments/micro/shim.h"

// Makes the compiler produce the value, and forget what it knew of memory, as it must between two handlers.
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

// The thread that all benchmarks run as.
extern Thread *micro_thread;

void add_engine_benchmarks(void);
void add_allocation_benchmarks(void);
void add_barrier_benchmarks(void);
void add_poll_benchmarks(void);
