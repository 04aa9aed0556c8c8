// The counters and switches that the management beans read by number.

#include <unistd.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/jdk/boot.h"
#include "core/jdk/management/memory.h"
#include "core/jdk/management/snapshot.h"
#include "core/jdk/management/table.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/load.h"
#include "threads/thread_list.h"

typedef enum Counter {
    CLASSES_LOADED = 1,
    CLASSES_UNLOADED = 2,
    THREADS_STARTED = 3,
    THREADS_LIVE = 4,
    THREADS_PEAK = 5,
    THREADS_DAEMON = 6,
    BOOT_END_MILLIS = 7,
    COLLECTOR_MILLIS = 9,
    COLLECTOR_COUNT = 10,
    UPTIME_MILLIS = 11,
    FLAG_COUNT = 104,
    PROCESS_ID = 201,
    PHYSICAL_MEMORY_BYTES = 202,
    COLLECTION_ATTRIBUTE_COUNT = 401,
} Counter;

typedef enum Switch {
    LOG_COLLECTIONS = 21,
    LOG_CLASSES = 22,
    MEASURE_CPU_TIME = 24,
    MEASURE_ALLOCATION = 25,
} Switch;

typedef enum Statistic { PEAK_THREAD_COUNT = 801, PEAK_POOL_USAGE = 805 } Statistic;

enum { NOT_MEASURED = -1 };

// Counting the list keeps the two counts in step with each other, and with what Thread.join has seen.
static jlong count_threads(Thread *self, bool only_daemons) {
    jlong count = 0;
    world_lock(self);
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next)
        count += thread_is_listed(thread) && (thread->daemon || !only_daemons);
    world_unlock();
    return count;
}

static jlong read_counter(Thread *thread, jobject bean, Counter counter) {
    switch (counter) {
    case CLASSES_LOADED: return (jlong)classes_defined;
    case CLASSES_UNLOADED: return (jlong)heap_classes_unloaded;
    case THREADS_STARTED: return (jlong)thread_counts.started;
    case THREADS_LIVE: return count_threads(thread, false);
    case THREADS_PEAK: return thread_counts.peak;
    case THREADS_DAEMON: return count_threads(thread, true);
    case BOOT_END_MILLIS: return boot_end_millis;
    case COLLECTOR_MILLIS: return manager_totals(manager_of_bean(ref_of(bean)))->duration / NANOS_PER_MILLI;
    case COLLECTOR_COUNT: return (jlong)manager_totals(manager_of_bean(ref_of(bean)))->count;
    case UPTIME_MILLIS: return clock_uptime() / NANOS_PER_MILLI;
    case FLAG_COUNT: return (jlong)management_flag_count();
    case PROCESS_ID: return getpid();
    case PHYSICAL_MEMORY_BYTES: return (jlong)os_usable_memory();
    case COLLECTION_ATTRIBUTE_COUNT: return PHASE_COUNT;
    }
    return NOT_MEASURED;
}

static jlong get_long_attribute(JNIEnv *env, jobject bean, Counter counter) {
    ENTER_VM(env);
    return read_counter(thread, bean, counter);
}

static jint get_long_attributes(JNIEnv *env, jobject bean, const Counter *counters, jint count,
                                jlong *values) {
    ENTER_VM(env);
    jint measured = 0;
    for (jint i = 0; i < count; i++) {
        values[i] = read_counter(thread, bean, counters[i]);
        measured += values[i] != NOT_MEASURED;
    }
    return measured;
}

// Both measurements are free, so they go on regardless. The library hides them while their switch is off.
static bool *place_of(Switch which) {
    static bool cpu_time = true;
    static bool allocation = true;
    switch (which) {
    case LOG_COLLECTIONS: return &options.log_gc;
    case LOG_CLASSES: return &options.log_classes;
    case MEASURE_CPU_TIME: return &cpu_time;
    case MEASURE_ALLOCATION: return &allocation;
    }
    return NULL;
}

static jboolean get_bool_attribute(JNIEnv *env, Switch which) {
    (void)env;
    const bool *place = place_of(which);
    return place != NULL && *place;
}

// Returns the earlier setting.
static jboolean set_bool_attribute(JNIEnv *env, Switch which, jboolean value) {
    (void)env;
    bool *place = place_of(which);
    return place != NULL && __atomic_exchange_n(place, value != 0, __ATOMIC_RELAXED);
}

static jboolean reset_statistic(JNIEnv *env, jvalue subject, Statistic statistic) {
    ENTER_VM(env);
    if (statistic == PEAK_THREAD_COUNT) thread_counts.peak = thread_counts.live;
    if (statistic == PEAK_POOL_USAGE) pool_reset_peak(thread, pool_of_bean(ref_of(subject.l)));
    return statistic == PEAK_THREAD_COUNT || statistic == PEAK_POOL_USAGE;
}

void management_add_attributes(ManagementTable *table) {
    table->get_long_attribute = get_long_attribute;
    table->get_long_attributes = get_long_attributes;
    table->get_bool_attribute = get_bool_attribute;
    table->set_bool_attribute = set_bool_attribute;
    table->reset_statistic = reset_statistic;
}
