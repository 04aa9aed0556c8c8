# shellcheck shell=bash disable=SC2154
# Tests that known costs come out of the report as the right numbers, for end-to-end.

test_overhead_pauses_and_phases_reach_every_format() {
    spec 'workloads: paused' 'axes: {gc: [copying, generational]}' 'heap: [64m, 128m]' 'invocations: 2' 'measure: last-iteration'
    mkdir -p out/report-figures && touch out/report-figures/mine.tex
    sweep 0
    cd out/report-figures || return
    same "$(table lbo-wall.csv 'SELECT configuration, "LBO, wall-clock time (×)" FROM t')" \
        'copying|1.2 copying|1.15 generational|1.3 generational|1.25'
    same "$(table mmu-64m.csv "SELECT MMU FROM t WHERE configuration = 'copying' AND \"window (ms)\" IN ('10', '20', '100')")" '0 0.25 0.85'
    same "$(table phases-64m.csv 'SELECT phase, "time (ms)" FROM t LIMIT 2')" 'roots|1 trace|14'
    same "$(table mutator-time.csv 'SELECT DISTINCT "mutator time (ms)" FROM t')" '105 100'
    same "$(table ../iterations.csv 'SELECT wall_ms, phase_trace_ms, pause_max_ms FROM t LIMIT 2')" '200|0|7 120|14|10'
    for name in lbo-wall collector-time pauses-64m mmu-128m warm-up-128m time-by-gc-64m; do
        has $name.pdf %PDF && has $name.svg '</svg>' && has $name.tex '\end{tabular}' || return
    done
    [ ! -e lbo-cpu.pdf ]
    has ../report.html 'Iteration times were still drifting'
    cd ../.. && spec 'workloads: h2' 'invocations: 1' 'measure: last-iteration'
    sweep 0
    has stdout 'Some runs marked no iteration'
    [ ! -e out/report-figures/lbo-wall.pdf ] && [ -e out/report-figures/mine.tex ]
}

test_an_overhead_with_a_failed_workload_is_a_gap() {
    spec 'workloads: [h2, copying-oom, oom]' 'axes: {gc: [mark-sweep, copying, generational]}' 'heap: [64m, 128m]' 'invocations: 1'
    sweep 1
    same "$(table out/report-figures/lbo-cpu.csv 'SELECT DISTINCT configuration, gap, "LBO, CPU time (×)" = "" FROM t')" \
        'mark-sweep||0 copying|oom|1 generational||0'
    has out/report-figures/lbo-cpu.tex 'The geomean leaves out oom,'
}

test_iterations_and_requests_are_measured_on_every_vm() {
    spec 'workloads: journal' 'baselines: {name: peer}' 'invocations: 2' 'counters: [page-faults, cycles]' 
    sweep 0
    same "$(table out/iterations.csv 'SELECT DISTINCT vm, iteration, wall_ms, latency_p50_us, cpu_ms + 0 > 0, rss_bytes + 0 > 0 FROM t')" \
        'cupper|1|9|10|1|1 cupper|2|5|10|1|1 peer|1|9|10|1|1 peer|2|5|10|1|1'
    same "$(table out/report-figures/metered-latency-default.csv 'SELECT "latency (µs, log scale)" FROM t LIMIT 1')" 40
    if grep -q 'cycles will not be counted' stderr; then lacks out/runs.csv counter_cycles; fi
    if grep -q 'page-faults will not be counted' stderr; then
        echo 'SKIPPED the counters: perf_event is not available' >&3
        return
    fi
    local in_iterations
    in_iterations=$(table out/iterations.csv 'SELECT sum(counter_page_faults) FROM t')
    ((in_iterations > 0 && in_iterations < $(csv 'SELECT sum(counter_page_faults) FROM runs')))
}

test_each_run_is_pinned() {
    spec 'workloads: {name: pinned, classpath: ., main: Cpus, validate: {stdout: "1"}}' 'invocations: 1' 'cpus: 1'
    sweep 0
    spec 'workloads: h2' 'cpus: 1024'
    sweep 2
    has stderr 'the spec asks for 1024 CPUs'
}

test_dacapo_and_renaissance_count_only_whole_runs() {
    printf 'Main-Class: Harness\nAdd-Opens: java.base/java.lang java.base/java.util\n' >manifest
    jar -J-XX:TieredStopAtLevel=1 --create --file dacapo.jar --manifest manifest && echo Renaissance >renaissance.jar
    spec 'iterations: 2' 'invocations: 1' 'workloads:' \
        "$(printf -- '- {name: %s, dacapo: dacapo.jar}\n' old new bad-size failed-warm-up no-warm-up)" \
        '- {name: mine, benchmark: scrabble, renaissance: renaissance.jar}' '- {name: unknown, renaissance: renaissance.jar}'
    sweep 1
    same "$(csv 'SELECT outcome FROM runs')" 'ok ok wrong-output wrong-output wrong-output ok wrong-output'
    has runs "--add-opens=java.base/java.util=ALL-UNNAMED -cp $MOCK/dacapo.jar:$MOCK/share/cupper/dacapo-callback.jar Harness -n 2"
    has runs '-r 2 --csv renaissance.csv scrabble'
    same "$(table out/report-figures/wall-ms-default.csv "SELECT wall_ms FROM t WHERE gap = ''")" '40 40 6'
    same "$(table out/report-figures/metered-latency-default.csv "SELECT \"latency (µs, log scale)\" FROM t WHERE percentile = '99'")" '34 35'
}

test_the_record_of_the_machine_has_only_what_hwloc_knows() {
    spec 'workloads: h2' 'invocations: 1'
    HWLOC_SYNTHETIC="l2:2(size=1048576) pu:512" sweep 0
    same "$(db "SELECT value FROM facts WHERE name IN ('topology', 'L2 cache', 'L3 cache', 'HWLOC_SYNTHETIC')")" \
        '1024 hardware threads, 1 NUMA node 2 × 1m l2:2(size=1048576) pu:512'
}
