// java.lang.System and java.lang.Runtime: time, memory, the collector and the end.

#include <unistd.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"
#include "core/runtime/shutdown.h"
#include "core/runtime/stats.h"
#include "threads/thread_list.h"

static _Atomic int64_t last_explicit_collection;

INTRINSIC(nano_time) {
    return yields(args, slot_of_long(clock_now()));
}

INTRINSIC(current_millis) {
    return yields(args, slot_of_long(clock_nanos(CLOCK_REALTIME) / NANOS_PER_MILLI));
}

// The nanoseconds from a given second to now, or -1 if that is 2^32 seconds or more either way.
EXPORTED(jlong JVM_GetNanoTimeAdjustment(JNIEnv *env, jclass ignored, jlong from_second)) {
    (void)env;
    (void)ignored;
    int64_t now = clock_nanos(CLOCK_REALTIME);
    int64_t seconds = now / NANOS_PER_SECOND - from_second;
    return seconds > UINT32_MAX || seconds < -(int64_t)UINT32_MAX
               ? -1
               : seconds * NANOS_PER_SECOND + now % NANOS_PER_SECOND;
}

EXPORTED(jint JVM_ActiveProcessorCount(void)) {
    return (jint)(options.processors != 0 ? options.processors : os_usable_cpus());
}

EXPORTED(jboolean JVM_IsUseContainerSupport(void)) {
    return true;
}

EXPORTED(jboolean JVM_IsContainerized(void)) {
    return os_usable_memory() < (size_t)sysconf(_SC_PHYS_PAGES) * memory_page_size() ||
           os_usable_cpus() < sysconf(_SC_NPROCESSORS_ONLN);
}

EXPORTED(jboolean JVM_IsPreviewEnabled(void)) {
    return options.enable_preview;
}

EXPORTED(jboolean JVM_SupportsCX8(void)) {
    return true;
}

EXPORTED(jlong JVM_MaxMemory(void)) {
    return (jlong)heap_max_bytes();
}

EXPORTED(jlong JVM_TotalMemory(void)) {
    return (jlong)heap_current_bytes();
}

EXPORTED(jlong JVM_FreeMemory(void)) {
    ENTER_VM((JNIEnv *)thread_current());
    return MAX((jlong)heap_current_bytes() - (jlong)heap_used_bytes(thread), 0);
}

EXPORTED(void JVM_GC(void)) {
    ENTER_VM((JNIEnv *)thread_current());
    if (!options.disable_explicit_gc) heap_collect(thread, "System.gc()");
    last_explicit_collection = clock_uptime();
}

// RMI calls System.gc() when this grows old. It may overstate the age.
EXPORTED(jlong JVM_MaxObjectInspectionAge(void)) {
    return (clock_uptime() - last_explicit_collection) / NANOS_PER_MILLI;
}

EXPORTED(void JVM_Halt(jint status)) {
    Thread *thread = thread_current();
    thread_enter_java(thread);
    vm_halt(thread, status);
}

BUILTIN(begin_iteration) {
    stats_begin_iteration(thread);
    return NO_RESULT;
}

BUILTIN(end_iteration) {
    stats_end_iteration(thread);
    return NO_RESULT;
}

const NativeClass system_natives[] = {
    NATIVES_OF("java/lang/System", {"nanoTime", .intrinsic = nano_time},
               {"currentTimeMillis", .intrinsic = current_millis}),
    NATIVES_OF(PROBE_CLASS, {"begin", .builtin = begin_iteration, .descriptor = "()V"},
               {"end", .builtin = end_iteration, .descriptor = "()V"}),
    {0},
};

// It sets the order in which Set.of and Map.of iterate. Given none the library takes the time, and no two
// runs would do the same work.
EXPORTED(jlong JVM_GetRandomSeedForDumping(void)) {
    return 1;
}
