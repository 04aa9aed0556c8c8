# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# Safepoints, handshakes and placement, against docs/threads.md.

polling_schemes() {
    modules_of safepoint | grep -vx none
}

test_a_safepoint_names_the_last_thread_and_where_it_stopped() {
    local scheme
    for scheme in $(polling_schemes); do
        java_ends 0 "-XX:Safepoint=$scheme" -XX:StatsFile=stats.json Stops collect
        holds '[.safepoints.events[] | select(.cause == "System.gc()") | .threads[] | select(.method == "Stops.spin")]
            | length == 3 and all(.name == "late\\n\\ud800😀" and .polled and .bci >= 0 and .bci < 20)'
        holds '.safepoints | .count == (.events | length) and .events_omitted == 0
            and .polls_taken == ([.events[].threads[] | select(.polled)] | length)'
        holds '.safepoints.events | all(.time_to_safepoint_us <= .total_us
            and .time_to_safepoint_us >= (.threads[-1].time_to_stop_us // 0))'
    done
}

test_the_log_and_the_timeline_show_safepoints() {
    java_ends 0 '-Xlog:safepoint*' -XX:TimelineFile=stats.json Stops collect
    local line='^\[[0-9.]+s\]\[info\]\[safepoint\] Safepoint "System.gc\(\)", Time since last: [0-9]+ ns, '
    line+='Reaching safepoint: [0-9]+ ns, At safepoint: [0-9]+ ns, Total: [0-9]+ ns, Threads: [0-9]+ runnable, Last: "'
    same "$(grep -cE "$line" out)" 3
    same "$(grep -cE 'Stopped "late.*" #[0-9]+ after [0-9]+ ns in Stops.spin at bci [0-9]+$' out)" 3
    holds '[.traceEvents[] | select(.name == "safepoint" and .args.cause == "System.gc()")] | length == 3'
    holds '[.traceEvents[] | select(.name == "time to stop" and .args.method == "Stops.spin")] | length >= 3'
}

test_a_stack_trace_stops_one_thread_if_the_scheme_can() {
    java_ends 0 -XX:Safepoint=thread-flag -XX:StatsFile=stats.json Stops trace
    same "$(uniq out)" spin
    holds '.handshakes.count == 3 and .handshakes.polls_taken == 3 and (.safepoints.events | all(.cause != "Stack Trace"))'
    java_ends 0 -XX:Safepoint=guard-page -XX:StatsFile=stats.json Stops trace
    same "$(uniq out)" spin
    holds '[.safepoints.events[] | select(.cause == "Stack Trace")] | length == 3'
}

test_empty_safepoints_come_no_faster_than_their_rate() {
    java_ends 0 -XX:SafepointRate=500 -Xlog:safepoint -XX:StatsFile=stats.json Stops await
    # shellcheck disable=SC2016 # The variable is jq's.
    holds '([.safepoints.events[] | select(.cause == "Empty")] | length) as $count
        | $count >= 45 and $count <= .wall_ms / 2 + 1 and .config.safepoint_rate == 500'
    java_ends 1 -XX:SafepointRate=20001 Report
    has err "-XX:SafepointRate may be at most 20000"
    java_ends 1 -XX:SafepointRate=1 -XX:Safepoint=none -XX:GC=none Report
    has err "-XX:SafepointRate needs threads that poll"
}

test_pinning_gives_busy_threads_a_processor_each_and_services_none() {
    local count first second service everywhere
    java_ends 0 Stops places
    read -r count everywhere _ <out
    java_ends 0 -XX:Pin=compact -XX:GCThreads=1 Stops places
    same "$(cut -d ' ' -f 1 out)" "$count"
    read -r _ first second service <out
    same "$service" "$everywhere"
    [[ $first$second =~ ^[0-9]+$ && ($first != "$second" || $everywhere == "$first") ]]
}

test_the_heap_is_bound_to_the_nodes_of_the_policy() {
    export HWLOC_SYNTHETIC="package:4 [numa(memory=1GB)] core:2 pu:1"
    java_ends 0 -XX:Pin=spread -XX:StatsFile=stats.json Report
    holds '.config.heap_nodes == "0-3"'
    has err "-XX:Pin=spread binds nothing"
    java_ends 0 -XX:Pin=compact -Xmx1500m -XX:StatsFile=stats.json Report
    holds '.config.heap_nodes == "0-1"'
}

# polls_in_rounds OPTION... prints the polls for each round of a loop, in which those of start-up drop out.
polls_in_rounds() {
    java_ends 0 -XX:+CountOps -XX:Translation=fuse -XX:StatsFile=none.json "$@" Stops count 000000
    java_ends 0 -XX:+CountOps -XX:Translation=fuse -XX:StatsFile=stats.json "$@" Stops count 100000
    jq --slurp '(.[1].ops.polls - .[0].ops.polls) / 100000 | round' none.json stats.json
}

test_executed_polls_are_counted_only_with_the_instructions() {
    same "$(polls_in_rounds -XX:Safepoint=thread-flag)" 2
    same "$(polls_in_rounds -XX:Safepoint=code-patch -XX:PollAt=entries)" 2
    java_ends 0 -XX:+CountOps -XX:StatsFile=stats.json -XX:Safepoint=every-op Report
    holds '.ops.polls >= .ops.dispatches and .ops.polls < 1.1 * .ops.dispatches'
    java_ends 0 -XX:+CountOps -XX:StatsFile=stats.json -XX:Safepoint=none -XX:GC=none Report
    holds '.ops.polls == 0'
    java_ends 0 -XX:StatsFile=stats.json Report
    holds 'has("ops") | not'
}
