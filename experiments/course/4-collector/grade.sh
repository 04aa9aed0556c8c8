# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.

heap=(-Xms16m -Xmx16m -XX:GCThreads=1)

build() {
    link_plugin "$submission/collector.c" || return
    ! llvm-nm-19 --undefined-only "$out/collector.so" | grep -oE '_(region|free_list|bump|compact)_[a-z_]+' ||
        fail "Those belong to the VM's own spaces. In this assignment you manage the blocks yourself."
}

# moves PROGRAM LEAST MOST HINT
moves() {
    attempt "${heap[@]}" -XX:+VerifyHeap Heaps "$1"
    local share
    share=$(excerpt out 1)
    [[ $share =~ ^[0-9]+$ ]] && ((10#$share >= $2 && 10#$share <= $3)) && return
    fail "A collection moved $share% of the objects, and should move $2 to $3%. $4"
}

# The starter is right too, but earns nothing for it.
evacuates_and() {
    [[ -f ../evacuates ]] || moves move-sparse 90 100 "Are the blocks that are a tenth full condemned?"
    touch ../evacuates
    "$@"
}

# completes PROGRAM OUTPUT MOST-COLLECTIONS HINT
completes() {
    memory_hint=$4
    attempt "${heap[@]}" -XX:StatsFile=stats.json Heaps "$1"
    [[ $(<out) == "$2" ]] || fail "It printed $(excerpt out 1), and not $2."
    local count
    count=$(jq .gc.collections stats.json)
    ((count <= $3)) || fail "It took $count collections, and should take at most $3. $4"
}

tests() {
    check sparse 10 "it empties sparse blocks" evacuates_and true
    check dense 15 "it leaves dense ones alone" evacuates_and moves move-dense 0 10 "Copying a full block frees nothing."
    check stress 15 "it is right under stress and verification" evacuates_and \
        matches_hotspot -XX:GCThreads=1 -XX:StressGC=128k -XX:+VerifyHeap -- Exercise
    check parallel 15 "and with three workers" evacuates_and \
        matches_hotspot -XX:GCThreads=3 -XX:StressGC=256k -XX:+VerifyHeap -- Exercise
    check fragments 20 "scattered survivors do not fill the heap" evacuates_and completes sparse 80000 14 \
        "When every block has a survivor, is there still room to copy into?"
    check full 15 "two thirds of the heap can be live" evacuates_and completes full 330000 20 "Is the reserve too large?"
    check exhausted 10 "it recovers from OutOfMemoryError" evacuates_and completes exhausted 100000 100 \
        "What becomes of a block that could not be emptied?"
}
