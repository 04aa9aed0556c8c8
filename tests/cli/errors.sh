# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# Each mistake gives the error that a Java user expects, and never a signal.

test_a_missing_main_class_is_named() {
    java_ends 1 Absent
    has err "Could not find or load main class Absent" "java.lang.ClassNotFoundException: Absent"
}

test_a_class_that_goes_missing_later_is_named() {
    rm classes/Ending?Helper.class
    java_ends 1 Ending helper
    has err "java.lang.NoClassDefFoundError: Ending\$Helper" "at Ending.main(Ending.java:"
}

test_a_missing_jar_or_java_module_is_named() {
    ends 1 "$cupper" -jar absent.jar
    has err "Unable to access jarfile absent.jar"
    ends 1 "$cupper" -m absent/Main
    cat out err >both
    has both "Module absent not found"
}

test_no_arguments_print_the_usage() {
    ends 1 "$cupper"
    has err "Usage: java"
}

test_a_bad_option_is_refused() {
    java_ends 1 -XX:Dispach=switch Report
    has err "Unrecognized option: -XX:Dispach=switch" "did you mean '-XX:Dispatch='?"
    java_ends 1 -Xmx1.5g Report
    has err "invalid size in -Xmx1.5g"
    java_ends 1 -Xms64m -Xmx32m Report
    has err "-Xms is larger than -Xmx"
    java_ends 1 -Xmx1t Report
    has err "the heap is too large"
}

test_an_unknown_module_is_refused_with_the_valid_ones() {
    local option valid
    for option in GC Dispatch Safepoint Translation; do
        java_ends 1 "-XX:$option=espresso" Report
        valid=$(modules_of "${option,,}")
        mapfile -t valid <<<"$valid"
        has err "'espresso'" "${valid[@]}"
    done
}

test_what_cupper_lacks_is_refused_by_name() {
    java_ends 1 -XX:+UseG1GC Report
    has err "-XX:GC="
    local option
    for option in -javaagent:agent.jar -agentlib:hprof -agentpath:/absent.so; do
        java_ends 1 "$option" Report
        has err "$option is not supported" JVMTI
    done
    java_ends 1 -XX:StartFlightRecording=filename=run.jfr Report
    has err "no Flight Recorder"
    for option in -XX:+HeapDumpOnOutOfMemoryError -XX:NativeMemoryTracking=summary -Xshare:on -Xlog:os \
        -Xcheck:jni -Dcom.sun.management.config.file=absent; do
        java_ends 1 "$option" Report
        has err "$option is not supported"
    done
}

test_what_cupper_lacks_is_refused_when_a_program_asks() {
    java_ends 0 Lacking
    has out "recorder: false" "Flight Recorder is not supported" "Cupper does not support heap dumps" \
        "contention: false" "stop: java.lang.UnsupportedOperationException"
    grep -qE "^suspend: java.lang.(UnsupportedOperation|NoSuchMethod)Exception" out
}

test_a_truncated_class_file_is_a_format_error() {
    local size
    for size in 200 9 0; do
        truncate --size $size classes/Report.class
        java_ends 1 Report
        has err "java.lang.ClassFormatError: Truncated class file"
    done
}

test_a_class_file_that_is_too_new_names_its_version() {
    printf '\x63' | dd of=classes/Report.class bs=1 seek=7 conv=notrunc status=none
    java_ends 1 Report
    has err java.lang.UnsupportedClassVersionError "class file version 99.0"
}

test_a_class_under_the_wrong_name_is_named() {
    mv classes/Report.class classes/Other.class
    java_ends 1 Other
    has err java.lang.NoClassDefFoundError "wrong name"
}

test_a_full_heap_is_an_out_of_memory_error_under_every_collector() {
    local gc collectors
    collectors=$(modules_of gc)
    for gc in $collectors; do
        java_ends 1 -Xmx16m "-XX:GC=$gc" Ending hoard
        has err 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
    done
    java_ends 3 -Xmx16m -XX:+ExitOnOutOfMemoryError Ending hoard
}

test_deep_recursion_is_a_stack_overflow_error_under_every_engine() {
    local engine engines
    engines=$(modules_of dispatch)
    for engine in $engines; do
        java_ends 1 "-XX:Dispatch=$engine" Ending recurse
        has err 'Exception in thread "main" java.lang.StackOverflowError' "at Ending.recurse(Ending.java:"
    done
    java_ends 1 -Xss200k Ending recurse
    has err java.lang.StackOverflowError
}

test_an_uncaught_exception_prints_its_trace() {
    java_ends 1 Ending throw
    has err 'Exception in thread "main" java.lang.IllegalStateException: on purpose' "at Ending.main("
}

test_a_crash_prints_the_modules_and_both_stacks() {
    ulimit -c 0
    java_ends 134 -XX:GC=copying Ending crash
    has err "crashed with SIG" gc=copying "C stack:" "at dispatch_call (" "at Ending.crash(Ending.java:"
}

test_unknown_options_are_passed_over_only_on_request() {
    java_ends 0 -XX:+Espresso -XX:+IgnoreUnrecognizedVMOptions Report java.vm.name
    java_ends 1 -XX:+IgnoreUnrecognizedVMOptions -XX:GC=espresso Report
}

test_the_name_of_the_vm_cannot_be_overridden() {
    java_ends 0 -Djava.vm.name=HotSpot Report java.vm.name
    has out Cupper
}
