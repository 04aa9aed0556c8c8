// HotSpot's features that Cupper does not have. The class library asks about some and does without them;
// the rest throw if a program gets as far as using them.

#include <unistd.h>

#include "core/base/os.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/strings.h"

// Defines a function that answers no, or that tells of an event that nothing listens for. The calling
// conventions let it leave its parameters out.
#define DECLINED(name)                 \
    EXPORTED(jlong JVM_##name(void)) { \
        return 0;                      \
    }

// Class data sharing.
DECLINED(GetCDSConfigStatus)
DECLINED(IsCDSDumpingEnabled)
DECLINED(IsDumpingClassList)
DECLINED(IsSharingEnabled)
DECLINED(InitializeFromArchive)
DECLINED(NeedsClassInitBarrierForCDS)
// Without these the library gives each virtual thread an OS thread, and calls foreign code through libffi.
DECLINED(IsContinuationsSupported)
DECLINED(IsForeignLinkerSupported)
DECLINED(RegisterContinuationMethods)
// Events for agents and the Flight Recorder.
DECLINED(BeforeHalt)
DECLINED(ReportFinalizationComplete)
DECLINED(PrintWarningAtDynamicAgentLoad)

// A daemon thread waits here for ever if a program initialises VirtualThread, as some do to probe for it.
EXPORTED(jobject JVM_TakeVirtualThreadListToUnblock(void)) {
    for (;;) pause();
}

EXPORTED(jobject JVM_InitAgentProperties(JNIEnv *env, jobject properties)) {
    (void)env;
    return properties;
}

#define UNSUPPORTED(name, feature)              \
    EXPORTED(jobject JVM_##name(JNIEnv *env)) { \
        ENTER_VM(env);                          \
        throw_unsupported(thread, feature);     \
        return NULL;                            \
    }

UNSUPPORTED(SuspendThread, "Thread.suspend")
UNSUPPORTED(ResumeThread, "Thread.resume")
UNSUPPORTED(CreateThreadSnapshot, "HotSpotDiagnosticMXBean.dumpThreads")
UNSUPPORTED(DumpClassListToFile, "class data sharing")
UNSUPPORTED(DumpDynamicArchive, "class data sharing")

EXPORTED(void JVM_StopThread(JNIEnv *env, jobject object, jthrowable exception)) {
    ENTER_VM(env);
    if (thread_of_object(ref_of(object)) == NULL) return;
    if (ref_of(object) != thread->object) return throw_unsupported(thread, "Thread.stop of another thread");
    thread->exception = ref_of(exception);
}

BUILTIN(refuse_flight_recorder) {
    throw_unsupported(thread, "the Flight Recorder");
    return NO_RESULT;
}

BUILTIN(refuse_incubating_linker) {
    throw_unsupported(thread, "the incubating CLinker of JDK 17; use java.lang.foreign on JDK 21 or 25");
    return NO_RESULT;
}

// Performance counters work, but no other process can read them.
BUILTIN(create_counter) {
    HANDLE_SCOPE(thread);
    Handle buffer = handle_new(
        thread,
        call_static(thread, "java/nio/ByteBuffer", "allocate", NULL, (int32_t)sizeof(int64_t)).as_ref);
    if (buffer != NULL) *ARRAY_DATA(int64_t, GET_REF(*buffer, "hb")) = args[4].as_long;
    return slot_of_ref(deref(buffer));
}

BUILTIN(refuse_counters) {
    throw_unsupported(thread, "sharing performance counters");
    return NO_RESULT;
}

BUILTIN(counter_now) {
    return slot_of_long(clock_uptime());
}

BUILTIN(counter_frequency) {
    return slot_of_long(NANOS_PER_SECOND);
}

// The Vector API then runs its own Java, with its smallest vectors.
BUILTIN(no_vector_lanes) {
    return slot_of_int(-1);
}

BUILTIN(no_vector_features) {
    return slot_of_ref(string_from_utf8(thread, ""));
}

const NativeClass absent_natives[] = {
    NATIVES_OF("jdk/jfr/internal/JVM", {"registerNatives", .builtin = refuse_flight_recorder}),
    NATIVES_OF("jdk/internal/foreign/abi/ProgrammableInvoker",
               {"registerNatives", .builtin = refuse_incubating_linker}),
    NATIVES_OF("jdk/internal/foreign/abi/ProgrammableUpcallHandler",
               {"registerNatives", .builtin = refuse_incubating_linker}),
    NATIVES_OF("jdk/internal/perf/Perf", {"registerNatives", .builtin = native_nothing},
               {"createLong", .builtin = create_counter}, {"createByteArray", .builtin = refuse_counters},
               {"attach0", .builtin = refuse_counters}, {"attach", .builtin = refuse_counters, .until = 17},
               {"highResCounter", .builtin = counter_now},
               {"highResFrequency", .builtin = counter_frequency}),
    NATIVES_OF("jdk/internal/vm/vector/VectorSupport", {"registerNatives", .builtin = native_nothing},
               {"getMaxLaneCount", .builtin = no_vector_lanes},
               {"getCPUFeatures", .builtin = no_vector_features}),
    {0},
};
