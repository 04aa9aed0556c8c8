# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.

crash_hint="Is the table in the order of the opcodes, from OP_leave? Has each call of run a Machine of its own?"
hang_hint="Does the loop take the slow paths, and honour the Machine's head once and only once?"

build() {
    local flags=(-iquote "$assignment/given")
    compile "$submission/engine.c" "${flags[@]}" && compile "$assignment/given/registry.c" "${flags[@]}" &&
        compile_opcode_tables "${flags[@]}" && link_vm dispatch/engines/registry.o "${opcode_tables[@]/%.c/.o}"
}

# Each call of a handler is one dispatch, as -XX:+CountOps counts them.
calls_each_head_once() {
    crash_hint="Is each head a function that takes only a Machine, and that returns to the loop?"
    matches_hotspot -XX:Dispatch=counted -XX:Translation=plain -XX:+CountOps -XX:StatsFile=stats.json -- Mystery
    local expected
    expected="calls of lmul: $(jq .ops.opcodes.lmul stats.json)"
    grep -qx "$expected" err || fail "The grader expected \"$expected\", and got: $(excerpt err)"
}

tests() {
    check boots 20 "the JDK boots, and a small program runs" matches_hotspot -XX:Translation=plain -- Mystery
    check calls 20 "the loop calls each head once for each instruction" calls_each_head_once
    check programs 20 "exceptions, initialisers and threads work" matches_hotspot -XX:Translation=fold -- Exercise
    check optimised 20 "so does optimised code" matches_hotspot -XX:CompileThreshold=20 -XX:LoopThreshold=120 -- Exercise
    check stress 20 "and a moving collector, under stress and verification" \
        matches_hotspot -XX:GC=copying -XX:Safepoint=guard-page -XX:StressGC=256k -XX:+VerifyHeap -- Exercise
}
