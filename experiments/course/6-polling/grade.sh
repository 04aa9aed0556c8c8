# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.

hang_hint="Does every running thread get its flag? Is every flag lowered again, now that its thread is blocked?"

build() {
    compile "$submission/scheme.c" && compile "$assignment/given/registry.c" && link_vm threads/polling/registry.o
}

# measure SCHEME leaves its median in $flags. A scheme that hangs is waited for only once.
measure() {
    [[ ! -f ../$1.failed ]] || fail "It was not run, because the first test failed."
    if [[ ! -f ../$1.flags ]]; then
        touch "../$1.failed"
        attempt "-XX:Safepoint=$1" Sleepers collect
        sed -n 's/^flags raised in the median safepoint: \([0-9]*\)$/\1/p' err | tail -n 1 >"../$1.flags"
        rm "../$1.failed"
    fi
    flags=$(<"../$1.flags")
}

stops_and() {
    measure selective
    "$@"
}

is_selective() {
    ((${flags:-99} <= 3)) || fail "The median safepoint raised $flags flags, and only three threads run."
}

stops_one_alone() {
    attempt -XX:StatsFile=stats.json Sleepers ask
    local count
    count=$(jq .safepoints.count stats.json)
    ((count < 10)) || fail "Asking for one thread's stack 21 times stopped the world $count times. Is set_armed_alone set?"
}

has_measured() {
    measure "$1"
    answers "flags-$1" "$flags" "Run: ./course run 6 -XX:Safepoint=$1 Sleepers collect"
}

# At the plain level each jump backwards and each return polls.
has_counted_polls() {
    attempt -XX:Trace=Sleepers.work,Sleepers.twice -XX:TraceFile=trace.json Sleepers work
    answers polls "$(jq --slurp '. as $all | [range(length) | select($all[.].returns != null or
        ($all[.].op == "goto" and $all[. + 1].bci < $all[.].bci))] | length' trace.json)" \
        "Count the returns of both methods, and only the jumps that poll."
}

tests() {
    check stops 20 "running threads stop, and go on again" stops_and true
    check stress 15 "it is right under stress and verification" stops_and \
        matches_hotspot -XX:GC=copying -XX:StressGC=256k -XX:+VerifyHeap -- Exercise
    check selective 25 "it raises no flag in a sleeping thread" stops_and is_selective
    check alone 15 "it stops one thread alone" stops_and stops_one_alone
    check baseline 5 "you have measured thread-flag" has_measured thread-flag
    check measured 10 "you have measured your scheme" has_measured selective
    check polls 10 "you have counted the polls" has_counted_polls
}
