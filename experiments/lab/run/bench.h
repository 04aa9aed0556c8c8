// Makes single runs and puts them on record.
#pragma once

#include "experiments/lab/base/process.h"
#include "experiments/lab/model/configuration.h"
#include "experiments/lab/model/measurement.h"
#include "experiments/lab/run/folder.h"
#include "experiments/lab/run/vm.h"
#include "experiments/lab/spec/spec.h"
#include "experiments/lab/store/record.h"

// A workload made ready to run.
typedef struct {
    const Workload *workload;
    const char *digest;
    GBytes *hotspot_output; // For CHECK_HOTSPOT, else NULL.
} Subject;

// What all the runs of a sweep share. Everything here is borrowed.
typedef struct {
    const Spec *spec;
    const Modules *modules;
    const Folder *folder;
    Fingerprints *fingerprints;
    const char *machine;
    cpu_set_t cpus;
    const Words *counters; // Those that this machine has.
    const char *hotspot;   // The host JDK's bin/java.
    Vm cupper;
    const Vm *baselines; // One for each in the spec.
} Bench;

// All that decides a run, but for the number of the invocation.
typedef struct {
    const Subject *subject;
    const Configuration *configuration;
    uint64_t heap_bytes;
    bool is_timed;
    bool is_pilot;
} Job;

// It holds nothing that cannot change the result: no path, time-out, seed or number of invocations.
const char *bench_identity(const Bench *bench, const Job *job);

// Whether the run is on record already, and how it ended.
bool bench_recall(const Bench *bench, const Job *job, uint32_t invocation, Recalled *run);

// Fails only if the lab cannot go on; a run that fails is a measurement like any other. The caller clears it.
bool bench_run(const Bench *bench, const Job *job, uint32_t invocation, Measurement *measurement,
               GError **error);

// Runs a command where the workload runs, under the spec's time-out, and records nothing.
Process *bench_execute(const Bench *bench, const Workload *workload, const Words *command, GError **error);
