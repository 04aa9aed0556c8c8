# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# The engines, the optimiser and the JIT, as their options show them.

interpreters() {
    modules_of dispatch | grep -vx jit
}

has_jit() {
    modules_of dispatch | grep -qx jit
}

# counted KEY ARGUMENT... prints one of the counts of a run.
counted() {
    java_ends 0 -XX:+CountOps -XX:StatsFile=stats.json "${@:2}"
    jq --exit-status ".ops.$1" stats.json
}

test_every_interpreter_makes_the_same_dispatches() {
    local level engine counts
    for level in $(modules_of translation); do
        counts=$(for engine in $(interpreters); do
            counted dispatches "-XX:Dispatch=$engine" "-XX:Translation=$level" Heated products 5000
        done | sort -u)
        same "$level: $(wc -l <<<"$counts")" "$level: 1"
    done
}

# A round of the loop has 8 bytecodes, and the method that it calls has 6.
test_the_plain_level_makes_one_dispatch_for_each_bytecode() {
    local key few many
    for key in bytecodes dispatches; do
        few=$(counted "$key" -XX:Translation=plain Heated products 1000)
        many=$(counted "$key" -XX:Translation=plain Heated products 2000)
        same "$key: $((many - few))" "$key: 14000"
    done
}

test_each_level_makes_fewer_dispatches_than_the_one_before() {
    local level count before=999999999
    for level in plain fold fuse inline; do
        count=$(counted dispatches "-XX:Translation=$level" Heated)
        ((count < before)) || { echo "$level: $count, after $before" && false; }
        before=$count
    done
}

test_xint_and_xcomp_choose_an_engine_and_refuse_another() {
    java_ends 0 -Xint -XX:StatsFile=stats.json Heated
    holds '.config.dispatch == "tail-call" and .jit.compiled_methods == 0 and .optimizer.versions > 0'
    has_jit || return 0
    java_ends 0 -Xcomp -XX:StatsFile=stats.json Report
    holds '.config.dispatch == "jit" and .jit.compiled_methods > 500'
    java_ends 1 -Xint -XX:Dispatch=jit Report
    has err "-Xint needs an interpreter"
    java_ends 1 -Xcomp -XX:Dispatch=switch Report
    has err "-Xcomp needs the JIT"
    java_ends 1 -XX:+CountOps -XX:Dispatch=jit Report
    has err "-XX:+CountOps needs an interpreter"
}

test_the_log_of_compilation_shows_loops_traps_and_overriding() {
    java_ends 0 -Xbatch -XX:+PrintCompilation Heated
    has out 1400002 "for entry at this loop" "deoptimised in Heated.loop" "retired, because a method was overridden"
}

test_the_jit_has_its_own_thread_unless_runs_must_repeat() {
    has_jit || return 0
    java_ends 0 -Xbatch -XX:StatsFile=stats.json Heated
    holds '.config.compiler_threads == 0 and .optimizer.foreground_ms > 0'
    java_ends 0 -XX:StatsFile=stats.json Heated threads
    has out 1400002
    holds ".config.compiler_threads == $(grep -c Compiler out)"
    holds '.config.compiler_threads == 1 or .config.gc_threads == 1'
}

test_machine_code_is_printed_and_named_for_perf() {
    has_jit || return 0
    java_ends 0 -Xbatch -XX:PrintCode=Heated.twice Heated
    has out "Heated.twice(LHeated\$Shape;)I" "return_" " ret"
    "$cupper" -cp classes -Xbatch -XX:+PerfMap Heated >out &
    wait $!
    mv "/tmp/perf-$!.map" map
    grep -qE '^[0-9a-f]+ [0-9a-f]+ Heated.twice$' map
}

test_no_memory_is_writable_and_executable() {
    local scheme
    for scheme in thread-flag code-patch; do
        java_ends 0 "-XX:Safepoint=$scheme" Heated maps
        has out " r-xp "
        same "$(grep -E '^[0-9a-f-]+ .wx' out || true)" ""
    done
}

test_a_full_code_cache_leaves_methods_to_the_interpreter() {
    has_jit || return 0
    java_ends 0 -Xcomp -XX:ReservedCodeCacheSize=64k -XX:StatsFile=stats.json Heated
    same "$(<out)" 1400002
    holds '.jit.code_bytes <= 65536 and .jit.compiled_methods > 0 and .jit.compiled_methods < .optimizer.versions'
}

test_polls_can_stand_at_entries_and_are_absent_only_without_collection() {
    java_ends 0 -XX:PollAt=entries -XX:+CountOps -XX:Translation=fold -XX:StatsFile=stats.json Heated products 5000
    holds '.config.poll_at == "entries" and .ops.opcodes.poll_thread_flag > 5000'
    holds '.ops.opcodes | has("return_value_thread_flag") | not'
    java_ends 1 -XX:Safepoint=none Report
    has err "add -XX:GC=none"
}

test_a_method_of_many_hot_loops_is_not_optimised_for_each() {
    local loop loops=
    for loop in {1..300}; do loops+="for (int i = 0; i < 20; i++) sum += $loop; "; done
    echo "class Loops { public static void main(String[] a) { int sum = 0; $loops System.out.println(sum); } }" >Loops.java
    "$host/bin/javac" -d classes Loops.java
    java_ends 0 -Xbatch -XX:LoopThreshold=6 -XX:+PrintCompilation Loops
    same "$(grep -v '^\[' out)" 903000
    same "$(grep -c 'Loops.main.*for entry at this loop' out)" 128
    has out "optimised too often"
}
