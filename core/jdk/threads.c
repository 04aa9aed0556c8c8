// The natives of java.lang.Thread.

#include <sched.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/java_thread.h"
#include "threads/monitor.h"
#include "threads/parking.h"
#include "threads/thread_list.h"

INTRINSIC(current_carrier) {
    return yields(args, slot_of_ref(thread->carrier));
}

INTRINSIC(get_scoped_value_cache) {
    return yields(args, slot_of_ref(thread->scoped_value_cache));
}

INTRINSIC(set_scoped_value_cache) {
    thread->scoped_value_cache = args[0].as_ref;
    return true;
}

BUILTIN(holds_lock) {
    if (args[0].as_ref == 0) throw_null_pointer(thread);
    return slot_of_int(args[0].as_ref != 0 && monitor_is_held(thread, args[0].as_ref));
}

// LockSupport.park. The time is milliseconds since 1970 if it is absolute, and otherwise nanoseconds from
// now, where 0 is for ever.
BUILTIN(park) {
    bool is_absolute = args[1].as_int != 0;
    int64_t time = args[2].as_long;
    int64_t deadline = time == 0 ? NO_DEADLINE : clock_deadline(MAX(time, 0), 1);
    if (is_absolute) {
        int64_t now = clock_nanos(CLOCK_REALTIME) / NANOS_PER_MILLI;
        deadline = clock_deadline(time > now ? time - now : 0, NANOS_PER_MILLI);
    }
    thread_park(thread, deadline);
    return NO_RESULT;
}

static void unpark_object(Ref object) {
    Thread *sleeper = object == 0 ? NULL : thread_of_object(object);
    if (sleeper != NULL) thread_unpark(sleeper);
}

INTRINSIC(unpark) {
    unpark_object(args[1].as_ref);
    return true;
}

const NativeClass thread_natives[] = {
    NATIVES_OF("java/lang/Thread", {"currentThread", OPERATION(current_thread, 0)},
               {"currentCarrierThread", .intrinsic = current_carrier},
               {"scopedValueCache", .intrinsic = get_scoped_value_cache},
               {"setScopedValueCache", .intrinsic = set_scoped_value_cache},
               {"ensureMaterializedForStackWalk", .builtin = native_nothing},
               {"holdsLock", .builtin = holds_lock}),
    NATIVES_OF("jdk/internal/misc/Unsafe", {"park", .builtin = park}, {"unpark", .intrinsic = unpark}),
    {0},
};

// The library's own threads run a little and then sleep. If they did that beside the program, a count of
// instructions would depend on which of them came first to the code that they share.
// A daemon that never sleeps is given up on. Time in which it waits for a processor does not count.
static void let_daemon_settle(Thread *thread, Handle object) {
    const int64_t patience = 100 * NANOS_PER_MILLI;
    for (int64_t outside_native_code_at = clock_now();; sched_yield()) {
        safepoint_poll(thread);
        const Thread *started = thread_of_object(deref(object));
        if (started == NULL || !started->daemon) return;
        int64_t now = clock_now();
        ThreadState state = atomic_load(&started->state);
        bool has_frames = __atomic_load_n(&started->fp, __ATOMIC_RELAXED) != NULL;
        if (state == THREAD_BLOCKED && has_frames) return;
        if (state != THREAD_IN_NATIVE || !has_frames) outside_native_code_at = now;
        if (now - outside_native_code_at > patience) return;
        if ((state == THREAD_IN_JAVA || has_frames) && clock_nanos(started->cpu_clock) > patience) return;
    }
}

EXPORTED(void JVM_StartThread(JNIEnv *env, jobject object)) {
    ENTER_VM(env);
    if (thread_of_object(ref_of(object)) != NULL)
        return throw_new(thread, "java/lang/IllegalThreadStateException", NULL);
    thread_start(thread, handle_of(object));
    if (options.count_ops) let_daemon_settle(thread, handle_of(object));
}

EXPORTED(void JVM_Interrupt(JNIEnv *env, jobject object)) {
    ENTER_VM(env);
    unpark_object(ref_of(object));
}

EXPORTED(void JVM_Yield(void)) {
    sched_yield();
}

// As on HotSpot by default, a priority has no effect on scheduling. The library has not stored it yet.
EXPORTED(void JVM_SetThreadPriority(JNIEnv *env, jobject object, jint priority)) {
    ENTER_VM(env);
    FIELD(int32_t, thread_holder(ref_of(object)), "priority") = priority;
}

EXPORTED(void JVM_SetNativeThreadName(JNIEnv *env, jobject object, jstring name)) {
    ENTER_VM(env);
    if (ref_of(object) == thread->carrier) thread_set_os_name(ref_of(name));
}

static void sleep_for(JNIEnv *env, jlong count, int64_t unit_nanos) {
    ENTER_VM(env);
    if (count < 0)
        return throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    if (!thread_sleep(thread, clock_deadline(count, unit_nanos)))
        thread_throw_interrupted(thread, "sleep interrupted");
}

EXPORTED(void JVM_Sleep(JNIEnv *env, jclass ignored, jlong time)) {
    (void)ignored;
    sleep_for(env, time, jdk_release >= 21 ? 1 : NANOS_PER_MILLI);
}

EXPORTED(void JVM_SleepNanos(JNIEnv *env, jclass ignored, jlong nanos)) {
    (void)ignored;
    sleep_for(env, nanos, 1);
}

// The library counts thread ids itself, at this address. They start after the main thread's.
EXPORTED(jlong JVM_GetNextThreadIdOffset(void)) {
    static int64_t next_id;
    if (next_id == 0) next_id = jdk_release >= 25 ? 4 : 2;
    return (jlong)&next_id;
}

EXPORTED(jobjectArray JVM_GetAllThreads(JNIEnv *env)) {
    ENTER_VM(env);
    Handle first = thread->handles_top;
    world_lock(thread);
    for (const Thread *other = thread_oldest(); other != NULL; other = other->previous) {
        if (thread_is_listed(other)) handle_new(thread, other->carrier);
    }
    world_unlock();
    return LOCAL(array_of_handles(thread, library_load(thread, "java/lang/Thread"), first));
}

// Fills in a trace for each thread of an array that is alive, all at one moment.
static void collect_traces(Thread *self, Handle objects, Trace *traces) {
    world_lock(self);
    bool is_alone = array_length(*objects) == 1;
    Thread *only =
        is_alone && element_get(*objects, 0) != 0 ? thread_of_object(element_get(*objects, 0)) : NULL;
    bool must_stop = !is_alone || (only != NULL && only != self);
    if (!is_alone) {
        world_stop(self, "Stack Traces");
    } else if (must_stop) {
        world_stop_one(self, only, "Stack Trace");
    }
    for (size_t i = 0; i < (size_t)array_length(*objects); i++) {
        Ref object = element_get(*objects, i);
        const Thread *other = is_alone || object == 0 ? only : thread_of_object(object);
        if (other != NULL) trace_collect(&traces[i], frames_of(other), SIZE_MAX);
        trace_keep_classes(self, &traces[i]);
    }
    if (must_stop) world_resume();
    world_unlock();
}

static Ref dump_threads(Thread *thread, Handle objects) {
    size_t count = (size_t)array_length(*objects);
    Trace *traces = memory_allocate(count * sizeof(Trace));
    collect_traces(thread, objects, traces);
    Handle dumps = handle_new(
        thread, array_new_of(thread, library_load(thread, "[Ljava/lang/StackTraceElement;"), count));
    for (size_t i = 0; i < count; i++) {
        if (thread_of_object(element_get(*objects, i)) != NULL)
            array_put(thread, dumps, i, trace_elements(thread, &traces[i]));
        vector_free(&traces[i]);
    }
    free(traces);
    return thread->exception != 0 ? 0 : deref(dumps);
}

EXPORTED(jobjectArray JVM_DumpThreads(JNIEnv *env, jclass ignored, jobjectArray objects)) {
    (void)ignored;
    ENTER_VM(env);
    return LOCAL(dump_threads(thread, handle_of(objects)));
}

EXPORTED(jobject JVM_GetStackTrace(JNIEnv *env, jobject object)) {
    ENTER_VM(env);
    Handle objects = handle_new(thread, array_new_of(thread, known.object, 1));
    array_put(thread, objects, 0, ref_of(object));
    Ref dumps = objects == NULL ? 0 : dump_threads(thread, objects);
    return dumps == 0 ? NULL : LOCAL(element_get(dumps, 0));
}
