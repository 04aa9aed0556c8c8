#include "core/runtime/stats.h"

#include <jansson.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/runtime/json_list.h"
#include "core/runtime/load.h"
#include "core/runtime/output.h"
#include "core/runtime/stop_report.h"
#include "core/runtime/timeline.h"
#include "dispatch/counting.h"
#include "dispatch/dispatch.h"
#include "dispatch/optimize/background.h"
#include "dispatch/optimize/tiering.h"
#include "gc/collection.h"
#include "gc/pages.h"
#include "gc/workers.h"
#include "threads/placement.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"
#include "threads/topology.h"

enum { FORMAT_VERSION = 1 };

// The running totals at one moment.
typedef struct Mark {
    int64_t time;
    int64_t cpu_time;
    uint64_t allocated;
    size_t collections;
    StopMark safepoints;
} Mark;

typedef struct Iteration {
    Mark begin;
    Mark end;
} Iteration;

static FILE *file;
static const char *host_home;
// Guarded by the world lock.
static VECTOR(Iteration) iterations;
static Mark open_iteration;

void stats_start(const char *jdk_home) {
    host_home = jdk_home;
    timeline_start();
    if (options.stats_file != NULL) file = output_open(options.stats_file, "stats file");
}

static Mark mark_now(const Thread *thread) {
    return (Mark){clock_uptime(), clock_nanos(CLOCK_PROCESS_CPUTIME_ID), heap_allocated_bytes(thread),
                  collection_history.count, stop_mark_now(STOP_SAFEPOINT)};
}

void stats_begin_iteration(Thread *thread) {
    world_lock(thread);
    open_iteration = mark_now(thread);
    world_unlock();
}

void stats_end_iteration(Thread *thread) {
    world_lock(thread);
    if (file != NULL && open_iteration.time != 0)
        vector_push(&iterations, (Iteration){open_iteration, mark_now(thread)});
    open_iteration.time = 0;
    world_unlock();
}

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

static void put_count(json_t *object, const char *key, uint64_t count) {
    put(object, key, json_integer((json_int_t)count));
}

static void put_if_known(json_t *object, const char *key, uint64_t count) {
    if (count != 0) put_count(object, key, count);
}

static void put_millis(json_t *object, const char *key, int64_t nanos) {
    put(object, key, json_real((double)nanos / NANOS_PER_MILLI));
}

static json_t *add_section(json_t *parent, const char *key) {
    json_t *section = json_object();
    put(parent, key, section);
    return section;
}

static void describe_config(json_t *config) {
    static const char *const allocators[] = {"bump", "free-list", "call"};
    put(config, "gc", json_string(collector->name));
    put(config, "dispatch", json_string(engine->name));
    put(config, "safepoint", json_string(polling_scheme->name));
    put(config, "translation", json_string(translation_names[translation]));
    put(config, "allocator", json_string(allocators[collector->allocator]));
    put(config, "barrier", json_string(barrier_names[barrier_kind]));
    if (collector->has_nursery)
        put(config, "tenuring_age",
            json_string(options.tenuring_age != NULL ? options.tenuring_age : "adaptive"));
    put_if_known(config, "nursery_bytes", options.nursery);
    put(config, "pin", json_string(pin_policy_names[pin_policy]));
    if (placement_heap_nodes() != NULL) put(config, "heap_nodes", json_string(placement_heap_nodes()));
    put_count(config, "max_heap_bytes", heap_max_bytes());
    put_count(config, "min_heap_bytes", heap_min_bytes());
    put_count(config, "gc_threads", workers_count());
    put_count(config, "compiler_threads", background_is_used());
    put_count(config, "stress_gc_bytes", options.stress_gc);
    if (polling_scheme->poll != POLL_NONE)
        put(config, "poll_at", json_string(poll_placement_names[poll_placement]));
    put_count(config, "safepoint_rate", options.safepoint_rate);
    put(config, "verify_heap", json_boolean(options.verify_heap));
}

static void describe_topology(json_t *section) {
    Topology topology = topology_describe();
    if (topology.cpu_model != NULL) put(section, "cpu_model", json_string(topology.cpu_model));
    put_if_known(section, "packages", topology.packages);
    put_if_known(section, "cores", topology.cores);
    put_if_known(section, "hardware_threads", topology.hardware_threads);
    put_if_known(section, "usable_cpus", os_usable_cpus());
    put_if_known(section, "numa_nodes", topology.numa_nodes);
    put_if_known(section, "l2_bytes", topology.l2_bytes);
    put_if_known(section, "l3_bytes", topology.l3_bytes);
}

static void describe_memory(json_t *stats, const Mark *end) {
    json_t *heap = add_section(stats, "heap");
    put_count(heap, "allocated_bytes", end->allocated);
    if (collection_number() > 0) put_count(heap, "live_bytes", heap_live_bytes());
    put_count(heap, "side_table_bytes", pages_side_table_bytes());
    put_count(heap, "out_of_memory", heap_refusals);
    json_t *metadata = add_section(stats, "metadata");
    put_count(metadata, "loader_bytes", arena_total_bytes());
    put_count(metadata, "classes_loaded", classes_defined);
    size_t allocated = 0;
    size_t resident = 0;
    if (!memory_jemalloc_statistics(&allocated, &resident)) return;
    json_t *jemalloc = add_section(metadata, "jemalloc");
    put_count(jemalloc, "allocated_bytes", allocated);
    put_count(jemalloc, "resident_bytes", resident);
}

static json_t *describe_pause(const Collection *collection) {
    json_t *pause = json_object();
    put_millis(pause, "start_ms", collection->start);
    put_millis(pause, "pause_ms", collection->duration);
    put(pause, "kind", json_string(pause_kind_names[collection->kind]));
    put(pause, "cause", json_string(collection->cause));
    put_count(pause, "before_bytes", collection->bytes_before);
    put_count(pause, "after_bytes", collection->bytes_after);
    if (collection_is_young(collection) && barrier_kind != BARRIER_CALL)
        put_count(pause, "remembered", collection->remembered);
    put_if_known(pause, "workers", collection->workers);
    if (collection->kind == PAUSE_FINAL_MARK)
        put_millis(pause, "concurrent_ms", collection->concurrent_duration);
    json_t *phases = add_section(pause, "phases_ms");
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        if (collection->phases[phase] != 0) put_millis(phases, phase_names[phase], collection->phases[phase]);
    }
    return pause;
}

// What the whole run and each iteration report alike.
static void describe_span(json_t *span, const Mark *begin, const Mark *end) {
    put_millis(span, "wall_ms", end->time - begin->time);
    put_millis(span, "cpu_ms", end->cpu_time - begin->cpu_time);
    int64_t paused = 0;
    int64_t longest = 0;
    int64_t cpu_time = 0;
    size_t complete = 0;
    for (size_t i = begin->collections; i < end->collections; i++) {
        const Collection *pause = &collection_history.items[i];
        paused += pause->duration;
        cpu_time += pause->cpu_time;
        longest = MAX(longest, pause->duration);
        complete += collection_is_complete(pause);
    }
    json_t *gc = add_section(span, "gc");
    put_count(gc, "collections", complete);
    put_millis(gc, "pause_ms", paused);
    put_millis(gc, "cpu_ms", cpu_time);
    if (longest != 0) put_millis(gc, "max_pause_ms", longest);
    put(span, "safepoints", stops_summarize(STOP_SAFEPOINT, begin->safepoints, end->safepoints));
}

static json_t *describe_iterations(void) {
    json_t *list = json_array();
    vector_each(iteration, &iterations) {
        json_t *span = json_object();
        put_millis(span, "start_ms", iteration->begin.time);
        put_count(span, "allocated_bytes", iteration->end.allocated - iteration->begin.allocated);
        describe_span(span, &iteration->begin, &iteration->end);
        json_array_append_new(list, span);
    }
    return list;
}

static void describe_optimization(json_t *stats) {
    json_t *optimizer = add_section(stats, "optimizer");
    put_count(optimizer, "versions", tiering_totals.optimized);
    put_count(optimizer, "loop_versions", tiering_totals.loops);
    put_count(optimizer, "retired_versions", tiering_totals.retired);
    put_count(optimizer, "deoptimizations", tiering_totals.deoptimizations);
    put_millis(optimizer, "time_ms", tiering_totals.nanos);
    put_millis(optimizer, "foreground_ms", tiering_totals.foreground_nanos);
    json_t *jit = add_section(stats, "jit");
    put_count(jit, "compiled_methods", tiering_totals.compiled);
    if (engine->compiler != NULL) put_count(jit, "code_bytes", engine->compiler->used_bytes());
}

static void describe_stops(json_t *stats) {
    stops_add_events(json_object_get(stats, "safepoints"), STOP_SAFEPOINT);
    json_t *handshakes = stops_summarize(STOP_HANDSHAKE, (StopMark){0}, stop_mark_now(STOP_HANDSHAKE));
    stops_add_events(handshakes, STOP_HANDSHAKE);
    put(stats, "handshakes", handshakes);
}

// The section "gc" goes last, so that its pauses can be written one by one.
static void write_with_pauses(json_t *stats) {
    enum { DIGITS = JSON_REAL_PRECISION(12) };
    json_auto_t *gc = json_incref(json_object_get(stats, "gc"));
    json_object_del(stats, "gc");
    fputs("{", file);
    json_dumpf(stats, file, JSON_EMBED | JSON_INDENT(1) | DIGITS);
    fputs(",\"gc\": {", file);
    json_dumpf(gc, file, JSON_EMBED | DIGITS);
    fputs(", \"pauses\": [", file);
    JsonList pauses = {.file = file, .flags = DIGITS};
    vector_each(collection, &collection_history) json_list_add(&pauses, describe_pause(collection));
    fputs("]}}\n", file);
}

void stats_write(const Thread *thread) {
    timeline_write();
    if (file == NULL) return;
    Mark end = mark_now(thread);
    json_t *stats = json_pack("{si}", "version", FORMAT_VERSION);
    describe_config(add_section(stats, "config"));
    put_if_known(stats, "peak_rss_bytes", os_peak_rss());
    describe_span(stats, &(Mark){0}, &end);
    describe_stops(stats);
    describe_memory(stats, &end);
    json_t *build = add_section(stats, "build");
#ifdef HANDLER_SEED
    put(build, "handler_seed", json_integer(HANDLER_SEED));
#endif
    put(build, "version", json_string(CUPPER_VERSION));
    put(build, "compiler", json_string(__VERSION__));
    put(build, "jdk_home", json_string(host_home));
    put_count(build, "jdk_release", jdk_release);
    describe_topology(add_section(stats, "topology"));
    describe_optimization(stats);
    if (options.count_ops) put(stats, "ops", counting_describe());
    put(stats, "iterations", describe_iterations());

    write_with_pauses(stats);
    output_close(file, options.stats_file, "stats file");
    file = NULL;
    json_decref(stats);
}
