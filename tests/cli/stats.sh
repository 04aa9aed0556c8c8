# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# The stats file, against docs/stats-file.md.

iterate() {
    ends 0 "$cupper" -cp "classes:$root/build/share/cupper/probe.jar" -Xmx32m -XX:StatsFile=stats.json "$@" Iterate
}

# holds CONDITION, in jq's language.
holds() {
    jq --exit-status "$1" stats.json >/dev/null || { echo "false: $1" && jq -c 'del(.gc.pauses)' stats.json && return 1; }
}

# The words in backquotes, in the rows whose key matches.
documented_keys() {
    grep "^| .$1" "$root/docs/stats-file.md" | grep -o "\`[][a-z0-9_.]*\`" | grep -o '[a-z0-9_]\+' | sort -u
}

test_the_stats_file_has_just_the_documented_keys() {
    iterate
    jq --raw-output 'del(.. | .phases_ms? | objects | .[]) | paths | .[] | strings' stats.json | sort -u >written
    same "$(documented_keys "[a-z]" | comm -13 - written)" ""
    # A machine need not have every part of a topology, and some keys are for other collections.
    { documented_keys topology && printf '%s\n' concurrent_ms heap_nodes nursery_bytes remembered id name time_to_stop_us polled method bci; } | sort -u >optional
    same "$(documented_keys "[a-z]" | comm -23 - written | comm -23 - optional)" ""
}

test_the_stats_file_names_the_modules_that_ran() {
    local option module modules
    for option in GC Dispatch Safepoint Translation; do
        modules=$(modules_of "${option,,}")
        for module in $modules; do
            java_ends 0 -XX:StatsFile=stats.json -XX:GC=none "-XX:$option=$module" Report
            holds ".config.${option,,} == \"$module\""
        done
    done
}

test_the_figures_in_the_stats_file_add_up() {
    iterate -XX:+VerifyHeap
    holds '.version == 1 and .config.max_heap_bytes == 33554432 and .config.verify_heap'
    holds ".build.jdk_home == \"$host\""
    holds '.gc.collections == (.gc.pauses | length) and (.gc.pause_ms - (.gc.pauses | map(.pause_ms) | add) | fabs) < 0.001'
    holds '.safepoints.count >= 1 and (.safepoints.time_to_safepoint_us | .p50 <= .p99 and .p99 <= .max)'
    holds '.iterations | length == 2'
    holds '.iterations[0].allocated_bytes | . >= 8388608 and . < 10000000'
    holds '.iterations[1].gc.collections == 1 and .gc.pauses[-1].kind == "full"'
    holds '.heap.allocated_bytes > .iterations[0].allocated_bytes and .heap.live_bytes < 4000000'
}

test_what_was_not_measured_is_absent() {
    java_ends 0 -Xmx256m -XX:StatsFile=stats.json Report
    holds '.gc.collections == 0 and (.heap | has("live_bytes") | not)'
    holds '.safepoints | .count > 0 or (has("time_to_safepoint_us") | not)'
    same "$(cat out err)" ""
}

test_the_stats_file_is_written_when_the_program_fails() {
    java_ends 1 -Xmx16m -XX:StatsFile=stats.json Ending hoard
    holds '.heap.out_of_memory >= 1'
    rm stats.json
    java_ends 7 -XX:StatsFile=stats.json Ending exit 7
    holds '.heap.out_of_memory == 0'
}

test_a_stats_file_that_cannot_be_written_stops_the_run_at_once() {
    java_ends 1 -XX:StatsFile=absent/stats.json Report java.home
    has err "cannot write the stats file absent/stats.json"
    same "$(<out)" ""
}

test_a_report_that_is_lost_to_a_full_disk_is_named() {
    java_ends 0 -XX:StatsFile=/dev/full -XX:TimelineFile=/dev/full -XX:Record=/dev/full Traced f
    has err "cannot write the "{"stats file",timeline,recording}" /dev/full: No space left"
}

test_the_gc_log_has_hotspot_s_format() {
    iterate -Xlog:gc
    grep -E '^\[[0-9.]+s\]\[info\]\[gc\] GC\([0-9]+\) Pause Full \(System.gc\(\)\) [0-9]+M->[0-9]+M\([0-9]+M\) [0-9.]+ms$' out
}
