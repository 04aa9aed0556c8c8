# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# The collectors' options, logs and plug-ins.

plugins=$root/build/lib/cupper/plugins

# heavy OPTION... -- PROGRAM MEGABYTES ROUNDS
heavy() {
    ends 0 "$cupper" "${@:1:$#-4}" -jar "$root/build/share/cupper/heavy.jar" "${@: -3}"
}

test_generational_options_are_reported_and_refused_elsewhere() {
    java_ends 0 -XX:Barrier=object -XX:TenuringAge=3 -Xmn1m -XX:GCThreads=3 -XX:StatsFile=stats.json Report
    holds '.config | .barrier == "object" and .tenuring_age == "3" and .nursery_bytes == 1048576 and .gc_threads == 3'
    java_ends 1 -XX:Barrier=cards Report
    has err "did you mean 'card'?"
    java_ends 1 -XX:TenuringAge=16 Report
    has err "use a number from 0 to 15"
    java_ends 1 -XX:GC=immix -XX:Barrier=card Report
    has err "'immix' offers no choice"
    java_ends 1 -XX:GC=copying -XX:TenuringAge=1 Report
    has err "'copying' has none"
}

test_every_pause_is_in_the_log_the_stats_file_and_the_timeline() {
    heavy -XX:GC=concurrent -Xmx24m '-Xlog:gc*' -XX:StatsFile=stats.json -XX:TimelineFile=timeline.json -- trees 8 6
    has out "Pause Initial Mark (Heap Occupancy)" "Pause Final Mark" "[gc,phases] GC(0) roots"
    local count
    count=$(grep -c ' Pause ' out)
    holds "(.gc.pauses | length) == $count and .gc.collections < $count"
    same "$(jq '[.traceEvents[] | select(.args.cause and (.name | test("safepoint|handshake"; "i") | not))] | length' timeline.json)" "$count"
}

test_the_heap_grows_and_shrinks_between_its_bounds() {
    local gc
    for gc in $(modules_of gc | grep -vx none); do
        java_ends 0 "-XX:GC=$gc" -Xms8m -Xmx1g Footprint heap
        same "$gc: $(<out)" "$gc: grew true, shrank true, gave memory back true"
    done
}

test_the_heap_is_touched_at_start_up_only_on_request() {
    java_ends 0 -Xms256m -XX:StatsFile=stats.json Report
    holds '.peak_rss_bytes < 128 * 1024 * 1024'
    java_ends 0 -Xms256m -XX:+AlwaysPreTouch -XX:StatsFile=stats.json Report
    holds '.peak_rss_bytes > 256 * 1024 * 1024'
}

test_discarded_class_loaders_leave_no_memory_behind() {
    java_ends 0 -Xmx32m Footprint loaders 100000
    same "$(<out)" "flat true"
}

test_a_slow_leak_ends_in_an_error_and_not_in_endless_collection() {
    local gc
    for gc in $(modules_of gc | grep -vx none); do
        java_ends 0 "-XX:GC=$gc" -Xmx4m -XX:StatsFile=stats.json Footprint leak
        has out caught
        holds '.heap.out_of_memory == 1 and ([.gc.pauses[] | select(.kind == "full")] | length) < 400'
    done
}

# The heap stays far below its limit, so each collection frees only a small share of that.
test_garbage_in_a_heap_that_could_grow_is_no_slow_leak() {
    local gc
    for gc in $(modules_of gc | grep -vx none); do
        java_ends 0 "-XX:GC=$gc" -Xmx16g -XX:StatsFile=stats.json Footprint garbage
        holds '.gc.collections > 5 and .heap.out_of_memory == 0'
    done
}

# mark-sweep moves nothing, so it can offer only what fits between the survivors.
test_fragments_cause_no_false_out_of_memory_error() {
    local gc length
    for gc in $(modules_of gc | grep -vx none); do
        for length in 500 6000 1000000; do
            [[ $gc != mark-sweep || $length == 500 ]] || continue
            java_ends 0 "-XX:GC=$gc" -Xmx32m Footprint fragments $length
            same "$(<out)" "fitted true"
        done
    done
}

test_a_long_list_needs_no_deep_stack() {
    ulimit -s 256
    heavy -Xmx600m -XX:GCThreads=2 -- list 230 0
    has out "list checksum"
}

test_the_example_plug_ins_pass_in_the_mock_vm_and_run_programs() {
    heavy -Xmx24m -- cache 8 4
    mv out expected
    local name
    for name in sticky counting; do
        ends 0 "$root/build/tests/unit/gc_collectors" "$plugins/$name.so"
        heavy "-XX:GC=$plugins/$name.so" -Xmx24m -XX:+VerifyHeap -XX:StatsFile=stats.json -- cache 8 4
        same "$(<out)" "$(<expected)"
        holds ".config.gc == \"$name\" and .config.barrier == \"call\" and .gc.collections > 0"
    done
    grep -Ex '([1-9][0-9]*[^0-9]+){5}' err
}

test_a_plug_in_for_another_build_is_refused() {
    sed 's/cupper_[0-9a-f]*_/cupper_000000000000_/' "$root/build/include/cupper/names.h" >names.h
    sed 's/-include.*/-include names.h/' "$root/build/include/cupper/flags" >flags
    clang-19 @flags "$root/experiments/plugins/sticky.c" -o mine.so
    java_ends 1 -XX:GC=mine.so Report
    has err "cannot use the collector mine.so" "the headers of another build"
    java_ends 1 -XX:GC=./absent.so Report
    has err "cannot use the collector ./absent.so"
}
