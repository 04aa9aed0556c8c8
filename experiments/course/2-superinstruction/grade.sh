# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.

crash_hint="Does a handler check what its parts check, and point pc at the part that fails?"
hang_hint="Does every path through a handler move pc, or ask for a slow path?"

build() {
    local flags=(-iquote "$assignment/given" -iquote "$submission")
    compile "$assignment/given/engine.c" "${flags[@]}" && compile_opcode_tables "${flags[@]}" &&
        link_vm dispatch/engines/registry.o "${opcode_tables[@]/%.c/.o}" && vm+=(-XX:Translation=fuse)
}

# Two runs differ by many rounds of the loop, and by little else.
dispatches_in_a_round() {
    local rounds
    for rounds in 0 200000; do matches_hotspot -XX:+CountOps "-XX:StatsFile=$rounds.json" -- Score "$rounds"; done
    jq --slurp '(.[1].ops.dispatches - .[0].ops.dispatches) / 200000 | round' 0.json 200000.json >../dispatches
}

takes_at_most() {
    [[ -f ../dispatches ]] || dispatches_in_a_round
    (($(<../dispatches) <= $1)) || fail "A round takes $(<../dispatches) dispatches." \
        "-XX:PrintSlots=Score.score shows in brackets where a superinstruction starts."
}

# The starter is right too, but earns nothing for it.
is_fused_and() {
    takes_at_most 7
    "$@"
}

tests() {
    check fuses 20 "a round takes at most 7 dispatches" takes_at_most 7
    check budget 30 "a round takes at most 4" takes_at_most 4
    check edges 30 "bad indices, nulls and zeros throw as on HotSpot" is_fused_and matches_hotspot -- Score
    check stress 20 "other programs run, under stress and verification" is_fused_and \
        matches_hotspot -XX:GC=copying -XX:StressGC=256k -XX:+VerifyHeap -- Exercise
}
