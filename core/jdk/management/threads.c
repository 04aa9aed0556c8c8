// ThreadMXBean: descriptions of threads, deadlocks, and what each thread has used.

#include "core/base/os.h"
#include "core/jdk/management/snapshot.h"
#include "core/jdk/management/table.h"
#include "core/runtime/java_thread.h"
#include "threads/thread_list.h"

enum { NOT_MEASURED = -1, STATUS_IN_NATIVE = 0x400000 };

// The id 0 stands for the caller. The world lock is held.
static const Thread *thread_with_id(const Thread *self, jlong id) {
    if (id == 0) return self;
    const Thread *thread = all_threads;
    while (thread != NULL && !(thread->carrier != 0 && FIELD(jlong, thread->carrier, "tid") == id))
        thread = thread->next;
    return thread != NULL && thread_is_listed(thread) ? thread : NULL;
}

static size_t length_of(jarray array) {
    return (size_t)array_length(ref_of(array));
}

// Of the threads with these ids, or of all if that is null. A negative depth sets no limit.
static Snapshots take_snapshots(Thread *self, jlongArray ids, jint depth, bool monitors, bool synchronizers) {
    Snapshots snapshots = {0};
    size_t max_depth = depth < 0 ? SIZE_MAX : (size_t)depth;
    world_lock(self);
    world_stop(self, "Thread Info");
    for (size_t i = 0; ids != NULL && i < length_of(ids); i++) {
        const Thread *thread = thread_with_id(self, ARRAY_DATA(jlong, ref_of(ids))[i]);
        vector_push(&snapshots,
                    thread == NULL ? (Snapshot){0} : snapshot_take(self, thread, max_depth, monitors));
    }
    for (const Thread *thread = thread_oldest(); ids == NULL && thread != NULL; thread = thread->previous) {
        if (thread_is_listed(thread))
            vector_push(&snapshots, snapshot_take(self, thread, max_depth, monitors));
    }
    if (synchronizers) snapshots_add_synchronizers(self, &snapshots);
    world_resume();
    world_unlock();
    return snapshots;
}

static Ref thread_info_of(Thread *thread, const Snapshot *snapshot) {
    if (snapshot->object == NULL || thread->exception != 0) return 0;
    HANDLE_SCOPE(thread);
    size_t count = snapshot->monitors.count;
    Handle trace = handle_new(thread, trace_elements(thread, &snapshot->trace));
    Handle monitors = handle_new(thread, array_new_of(thread, known.object, count));
    Handle depths =
        handle_new(thread, heap_new_array(thread, class_primitive_array(TYPE_INT), (int32_t)count));
    Handle synchronizers =
        handle_new(thread, array_new_of(thread, known.object, snapshot->synchronizers.count));
    if (thread->exception != 0) return 0;
    for (size_t i = 0; i < count; i++) {
        element_set(deref(monitors), i, deref(snapshot->monitors.items[i].object));
        ARRAY_DATA(int32_t, deref(depths))[i] = snapshot->monitors.items[i].depth;
    }
    for (size_t i = 0; i < snapshot->synchronizers.count; i++)
        element_set(deref(synchronizers), i, deref(snapshot->synchronizers.items[i]));
    return construct(
        thread, "java/lang/management/ThreadInfo",
        "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;"
        "[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
        snapshot->object, snapshot->status | (snapshot->in_native ? STATUS_IN_NATIVE : 0), snapshot->blocker,
        snapshot->blocker_owner, snapshot->blocked_count, (jlong)NOT_MEASURED, snapshot->waited_count,
        (jlong)NOT_MEASURED, trace, monitors, depths, synchronizers);
}

// It frees the snapshots.
static void fill_thread_infos(Thread *thread, Handle infos, Snapshots *snapshots) {
    for (size_t i = 0; i < snapshots->count; i++)
        array_put(thread, infos, i, thread_info_of(thread, &snapshots->items[i]));
    snapshots_free(snapshots);
}

static jint get_thread_info(JNIEnv *env, jlongArray ids, jint depth, jobjectArray infos) {
    ENTER_VM(env);
    Snapshots snapshots = take_snapshots(thread, ids, depth, false, false);
    fill_thread_infos(thread, handle_of(infos), &snapshots);
    return JNI_OK;
}

static jobjectArray dump_threads(JNIEnv *env, jlongArray ids, jboolean monitors, jboolean synchronizers,
                                 jint depth) {
    ENTER_VM(env);
    Snapshots snapshots = take_snapshots(thread, ids, depth, monitors, synchronizers);
    Class *class = library_load(thread, "java/lang/management/ThreadInfo");
    Handle infos = handle_new(thread, array_new_of(thread, class, snapshots.count));
    fill_thread_infos(thread, infos, &snapshots);
    return LOCAL(deref(infos));
}

static jobjectArray find_deadlocks(JNIEnv *env, jboolean only_monitors) {
    ENTER_VM(env);
    // Handles that are made in a row lie in a row.
    const Ref *objects = thread->handles_top;
    world_lock(thread);
    world_stop(thread, "Find Deadlocks");
    Threads cycles = deadlocks_find(only_monitors);
    vector_each(member, &cycles) {
        if (*member != NULL && thread_is_listed(*member)) handle_new(thread, (*member)->carrier);
    }
    world_resume();
    world_unlock();
    vector_free(&cycles);
    size_t count = (size_t)(thread->handles_top - objects);
    Ref array = count == 0 ? 0 : array_new_of(thread, library_load(thread, "java/lang/Thread"), count);
    for (size_t i = 0; array != 0 && i < count; i++) element_set(array, i, objects[i]);
    return LOCAL(array);
}

static jobjectArray find_monitor_deadlocks(JNIEnv *env) {
    return find_deadlocks(env, true);
}

typedef enum Resource { USER_TIME, CPU_TIME, ALLOCATED_BYTES } Resource;

// Linux keeps the kind of a CPU clock in the two lowest bits of its id.
static clockid_t user_clock_of(clockid_t cpu_clock) {
    enum { KIND_BITS = 3, USER_KIND = 1 };
    return (cpu_clock & ~KIND_BITS) | USER_KIND;
}

static jlong measure(const Thread *self, const Thread *thread, Resource resource) {
    if (thread == NULL) return NOT_MEASURED;
    if (resource == ALLOCATED_BYTES) return (jlong)heap_allocated_by(self, thread);
    // A thread has no clock until it first runs.
    clockid_t clock = thread->cpu_clock;
    if (clock == 0) return 0;
    // User time is counted in whole ticks, and so could seem to be more than the total.
    jlong user = resource == USER_TIME ? clock_nanos(user_clock_of(clock)) : INT64_MAX;
    jlong total = clock_nanos(clock);
    return MIN(user, total);
}

static jlong measure_one(JNIEnv *env, jlong id, Resource resource) {
    ENTER_VM(env);
    if (id == 0) return measure(thread, thread, resource);
    world_lock(thread);
    jlong amount = measure(thread, thread_with_id(thread, id), resource);
    world_unlock();
    return amount;
}

static void measure_many(JNIEnv *env, jlongArray ids, jlongArray amounts, Resource resource) {
    ENTER_VM(env);
    world_lock(thread);
    for (size_t i = 0; i < length_of(ids); i++) {
        const Thread *subject = thread_with_id(thread, ARRAY_DATA(jlong, ref_of(ids))[i]);
        ARRAY_DATA(jlong, ref_of(amounts))[i] = measure(thread, subject, resource);
    }
    world_unlock();
}

static jlong get_cpu_time(JNIEnv *env, jlong id) {
    return measure_one(env, id, CPU_TIME);
}

static jlong get_cpu_time_of_one(JNIEnv *env, jlong id, jboolean with_system) {
    return measure_one(env, id, with_system ? CPU_TIME : USER_TIME);
}

static void get_cpu_time_of_many(JNIEnv *env, jlongArray ids, jlongArray times, jboolean with_system) {
    measure_many(env, ids, times, with_system ? CPU_TIME : USER_TIME);
}

static jlong get_allocated_bytes_of_one(JNIEnv *env, jlong id) {
    return measure_one(env, id, ALLOCATED_BYTES);
}

static void get_allocated_bytes_of_many(JNIEnv *env, jlongArray ids, jlongArray sizes) {
    measure_many(env, ids, sizes, ALLOCATED_BYTES);
}

// The heap's count includes what other threads have yet to use, and falls when they give that back.
static jlong get_total_allocated_bytes(JNIEnv *env) {
    static _Atomic uint64_t highest;
    ENTER_VM(env);
    uint64_t total = heap_allocated_bytes(thread);
    uint64_t earlier = highest;
    while (earlier < total && !atomic_compare_exchange_weak(&highest, &earlier, total)) continue;
    return (jlong)MAX(earlier, total);
}

void management_add_threads(ManagementTable *table) {
    table->get_thread_info = get_thread_info;
    table->dump_threads = dump_threads;
    table->find_deadlocks = find_deadlocks;
    table->find_monitor_deadlocks = find_monitor_deadlocks;
    table->get_cpu_time = get_cpu_time;
    table->get_cpu_time_of_one = get_cpu_time_of_one;
    table->get_cpu_time_of_many = get_cpu_time_of_many;
    table->get_allocated_bytes_of_one = get_allocated_bytes_of_one;
    table->get_allocated_bytes_of_many = get_allocated_bytes_of_many;
    table->get_total_allocated_bytes = get_total_allocated_bytes;
}
