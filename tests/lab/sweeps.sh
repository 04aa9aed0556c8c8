# shellcheck shell=bash disable=SC2154
# Tests of `run` and `report`, for end-to-end.

test_a_sweep_makes_every_output() {
    spec 'name: first' 'workloads: [h2, ecj]' 'axes: {gc: [copying, generational], dispatch: [switch, direct-threaded]}' \
        'heap: 256 MB' 'invocations: 2' 'size: small' 'options: -ea'
    JAVA_TOOL_OPTIONS=-Dhidden SECRET=hunter2 sweep 0
    has runs "cupper -Xms256m -Xmx256m -ea -XX:GC=copying -XX:Dispatch=switch -XX:Safepoint=thread-flag -XX:Translation=fold"
    has runs "-Dsuite=1 -cp $MOCK/share/cupper/suite/suite.jar cupper.suite.Main h2 --size small --iterations 1"
    lacks runs -Dhidden
    has out/runs.csv workload,gc,dispatch,safepoint,translation,heap,invocation,outcome,wall_ms
    same "$(csv 'SELECT count(*), count(DISTINCT workload || gc || dispatch || invocation) FROM runs')" '16|16'
    same "$(csv 'SELECT DISTINCT safepoint, heap, outcome, wall_ms + 0 > 0, gc_pause_ms, allocated_bytes FROM runs')" \
        'thread-flag|256m|ok|1|12.500|'
    same "$(db 'PRAGMA user_version')" 2
    has stdout 'Time relative to generational / direct-threaded, heap 256m'
    has stderr '[16/16]'
    same "$(grep -c '<svg' out/report.html)" 3
    has out/report.html 'mock cc'
    lacks out/results.db hunter2
}

test_report_needs_only_the_database() {
    spec 'workloads: [h2, copying-oom]' 'axes: {gc: [copying, generational]}' 'invocations: 3'
    sweep 1
    mkdir copy && cp out/results.db copy && rm -r spec.yaml bin/cupper share
    lab 1 report copy
    cmp out/runs.csv copy/runs.csv
    cmp out/report.html copy/report.html
    has stdout 'The geomean leaves out copying-oom'
    has copy/report-figures/time-by-gc-default.svg '>oom<'
}

test_each_kind_of_failure_has_its_outcome() {
    spec 'workloads: [survives-oom, oom, segfault, throws, wrong, refused, mislabelled, wrong-heap, verifies,' \
        '  no-stats, torn-stats]' 'heap: 64m' 'invocations: 1'
    sweep 1
    same "$(csv 'SELECT outcome FROM runs')" \
        'ok oom crash crash wrong-output unsupported unsupported unsupported unsupported crash crash'
    same "$(csv "SELECT workload FROM runs WHERE wall_ms <> ''")" survives-oom
    for output in stdout out/report.html; do
        has "$output" '10 of 11 runs failed'
        has "$output" 'asked for dispatch direct-threaded, but the VM ran switch'
    done
    lacks out/report.html '<b>bad'
    sweep 1
    same "$(runs_made)" 11
}

test_one_invocation_gives_no_interval() {
    spec 'workloads: h2' 'axes: {gc: [copying, generational]}' 'invocations: 1'
    sweep 0
    has stdout 'With one invocation there are no intervals'
    lacks stdout ±
    lacks stdout nan
}

# On a busy machine the mock may be killed before it has forked, so the limit grows until it has.
test_a_time_out_ends_the_whole_tree() {
    for limit in 0.3 1 3 10; do
        spec 'workloads: hangs' 'invocations: 1' "timeout: $limit"
        sweep 1
        [ ! -e hung ] || break
    done
    read -r daemon vm <hung
    is_gone "$daemon"
    is_gone "$vm"
    same "$(csv 'SELECT outcome FROM runs')" timeout
    sweep 1
    has stderr '1 already on record'
    sed -i "s/^timeout: .*/timeout: $(awk "BEGIN { print $limit + 0.1 }")/" spec.yaml
    sweep 1
    lacks stderr 'already on record'
    same "$(db 'SELECT count(*) FROM measurements')" 1
}

test_a_killed_sweep_resumes_and_a_second_lab_is_kept_out() {
    spec 'workloads: hangs-third' 'axes: {gc: [copying, generational]}' 'invocations: 3'
    bin/cupper-lab run spec.yaml --out out &
    local first=$!
    trap 'kill "$!" 2>/dev/null || true' EXIT
    eventually test -e hung
    sweep 2
    has stderr 'another cupper-lab is running in out'
    lab 1 report out
    has stdout '2 of 6 runs made'
    kill -KILL "$first"
    trap - EXIT
    read -r daemon vm <hung
    eventually is_gone "$daemon"
    eventually is_gone "$vm"
    sweep 0
    same "$(runs_made)" 7
    same "$(csv 'SELECT count(*), count(DISTINCT gc || invocation) FROM runs')" '6|6'
}

test_a_harmless_edit_keeps_the_runs() {
    spec 'workloads: h2' 'heap: 256m' 'invocations: 2'
    sweep 0
    spec 'name: renamed' 'workloads: [h2]' 'heap: 256M' 'invocations: 3' 'seed: 9' 'timeout: 1h' \
        'axes: {gc: [generational, copying]}'
    touch bin/cupper
    sweep 0
    same "$(runs_made)" 6
    echo 'size: large' >>spec.yaml
    sweep 0
    same "$(runs_made)" 12
}

test_a_rebuilt_vm_is_not_mixed_with_the_old() {
    spec 'workloads: h2' 'invocations: 2'
    sweep 0
    for file in lib/cupper/libjvm.so bin/cupper share/cupper/suite/suite.jar; do
        echo '# rebuilt' >>"$file"
        sweep 0
    done
    same "$(runs_made)" 8
    same "$(db 'SELECT count(*) FROM runs') $(csv 'SELECT count(*) FROM runs')" '2 2'
    has stdout '6 earlier runs'
}

test_a_rebuild_during_a_sweep_stops_it() {
    spec 'workloads: rebuilds' 'invocations: 3'
    sweep 2
    has stderr 'libjvm.so changed during the sweep'
    same "$(db 'SELECT count(*) FROM measurements')" 1
}

test_the_minimum_heap_is_found_once() {
    spec 'workloads: needs-21m' 'axes: {gc: [copying, generational]}' 'heap: [1x, 2x]' 'invocations: 1'
    sweep 0
    same "$(csv 'SELECT heap, heap_bytes / 1048576 FROM runs')" '1x|21 1x|21 2x|42 2x|42'
    has out/report.html 'Time by heap'
    : >runs
    sed -i 's/2x/3x/' spec.yaml
    sweep 0
    same "$(runs_made)" 2
}

test_a_range_of_heaps_has_running_ngs_spacing() {
    spec 'workloads: h2' 'heap: {from: 1x, to: 6x, count: 9}' 'invocations: 1'
    sweep 0
    same "$(csv 'SELECT heap FROM runs')" '1x 1.417x 1.893x 2.429x 3.024x 3.679x 4.393x 5.167x 6x'
}

test_a_crash_is_not_taken_for_a_small_heap() {
    spec 'workloads: segfault' 'heap: 2x'
    sweep 2
    has stderr 'cannot find the minimum heap of segfault'
    has stderr 'signal 11'
}

test_own_programs_are_checked_against_hotspot_or_the_spec() {
    mkdir -p project/classes && echo data >project/input && echo Echo >project/app.jar
    printf '%s\n' 'invocations: 1' 'workloads:' \
        '- {name: relative, classpath: classes, main: Cat, args: input, inputs: input}' \
        '- {name: differs, classpath: classes, main: Differs}' \
        '- {name: unchecked, classpath: classes, main: Clock, validate: exit-code}' \
        '- {name: exact, jar: app.jar, args: [a b], validate: {stdout: a b}}' \
        '- {name: inexact, jar: app.jar, args: [a, b], validate: {stdout: a}}' \
        '- {name: contains, jar: app.jar, args: [a, b], validate: {contains: b}}' \
        '- {name: omits, jar: app.jar, args: [a], validate: {contains: b}}' >project/own.yaml
    lab 1 run project/own.yaml --out out
    same "$(csv 'SELECT outcome FROM runs')" 'ok wrong-output ok ok wrong-output ok wrong-output'
    has stdout "stdout differs from HotSpot's at line 2"
    : >runs && mv project moved && echo more >>moved/input
    lab 1 run moved/own.yaml --out out
    same "$(cut -d ' ' -f 1 runs | paste -sd ' ')" 'java java cupper'
}

test_a_program_that_hotspot_cannot_vouch_for_is_refused() {
    spec 'workloads: {name: clock, classpath: ., main: Clock}'
    sweep 2
    has stderr "give it 'validate: exit-code'"
    spec 'workloads: {name: broken, classpath: ., main: throws}'
    sweep 2
    has stderr "workload 'broken' fails on HotSpot"
    lacks runs 'cupper -'
}

test_baselines_and_exclusions() {
    # shellcheck disable=SC2016 # It is the lab that expands the variable.
    spec 'workloads: [h2, ecj]' 'heap: 64m' 'invocations: 2' 'options: -ea' 'exclude: {vm: host, workload: ecj}' \
        'baselines: [{name: host}, {name: peer, java: "${PEER}/bin/java", options: [-Xint]}]'
    PEER=$MOCK/jdk sweep 0
    has runs 'java -Xms64m -Xmx64m -Xint -Dsuite=1 -cp'
    same "$(csv 'SELECT vm, gc, count(*) FROM runs GROUP BY vm')" 'cupper|generational|4 host||2 peer||4'
    has stdout excluded
    has out/report.html 'Time by VM'
}

test_names_stay_text() {
    cat >spec.yaml <<'END'
name: <script>"x"</script>
invocations: 2
workloads:
  - {name: "=1+1, \"a\" <i>&", suite: h2}
  - {name: "'`touch t`' 5%s_^\\", suite: h2}
baselines: {name: "x'); DROP TABLE runs"}
END
    sweep 0
    same "$(csv 'SELECT DISTINCT workload FROM runs')" "'=1+1, \"a\" <i>& '\`touch t\`' 5%s_^\\"
    same "$(db 'SELECT DISTINCT vm FROM runs ORDER BY vm')" "cupper x'); DROP TABLE runs"
    lacks out/report.html '<script>'
    lacks out/report.html '<i>'
    has out/report-figures/time-by-vm-default.svg "'\`touch t\`' 5%s_^\\<"
    has out/report-figures/time-by-vm-default.svg '=1+1, "a" &lt;i>&amp;'
    has out/report-figures/time-by-vm-default.tex '=1+1, {\ttfamily\char34}a{\ttfamily\char34} \textless{}i\textgreater{}\&'
    has out/report-figures/time-by-vm-default.tex '5\%s\_\textasciicircum{}\textbackslash{}'
    has out/report-figures/time-by-vm-default.csv "\"'=1+1, "
    [ ! -e t ]
}

test_a_bad_spec_or_command_runs_nothing() {
    spec 'workloads: h2' 'axes:' '  gc: [marksweep]'
    sweep 2
    has stderr "spec.yaml:3: unknown gc module 'marksweep'; did you mean 'mark-sweep'?"
    lab 2 run spec.yaml
    has stderr '--out DIR'
    lab 2 run spec.yaml --out out --vm absent
    has stderr "there is no VM at $MOCK/absent"
    lab 2 reprot out
    has stderr "did you mean 'report'?"
    lab 2 report out
    [ ! -e out ]
    same "$(runs_made)" 0
}

test_a_database_of_another_kind_is_left_alone() {
    spec 'workloads: h2' 'invocations: 1'
    sweep 0
    db 'PRAGMA user_version = 99'
    sweep 2
    has stderr 'format version 99'
    rm out/results.db && db 'CREATE TABLE mine (x)' && cp out/results.db before
    sweep 2
    cmp before out/results.db
}

# One invocation is enough to show that each spec is valid. The counts are of points.
test_the_shipped_specs_run() {
    for expected in quick:102 matrix:162 peers:78 dispatch:100; do
        sed 's/^invocations: .*/invocations: 1/' "$here/../../experiments/specs/${expected%:*}.yaml" >spec.yaml
        sweep 0
        same "$(csv 'SELECT count(*) FROM runs')" "${expected#*:}"
    done
}

test_a_kill_at_any_moment_loses_and_repeats_no_finished_run() {
    spec 'workloads: [h2, ecj]' 'axes: {gc: [copying, generational]}' 'invocations: 25'
    local kills=0
    for pause in 0.02 0.04 0.06 0.08 0.1 0.12 0.14 0.16 0.18 0.2; do
        timeout -s KILL $pause bin/cupper-lab run spec.yaml --out out >/dev/null 2>>progress || kills=$((kills + 1))
    done
    lab 0 run spec.yaml --out out
    same "$(csv 'SELECT count(*), count(DISTINCT workload || gc || invocation) FROM runs')" '100|100'
    same "$(db 'PRAGMA integrity_check')" ok
    # A run that the progress has counted is never made again, and a kill costs at most the run under way.
    same "$(cat progress stderr | grep -o '^\[[0-9]*/' | sort | uniq -d)" ''
    (($(runs_made) <= 100 + kills))
}

test_a_full_disk_stops_the_sweep_and_loses_nothing() {
    unshare -rm true || { echo 'SKIPPED the full disk: no mount namespace' >&3 && return; }
    spec 'workloads: fills' 'invocations: 5'
    mkdir disk
    unshare -rm bash -ec 'mount -t tmpfs -o size=8m none disk
        bin/cupper-lab run spec.yaml --out disk/out 2>full && exit 1
        rm disk/filler
        bin/cupper-lab run spec.yaml --out disk/out 2>stderr && cp -r disk/out out'
    has full 'is full; make room'
    has stderr '2 already on record'
    same "$(csv 'SELECT count(*), min(outcome), max(outcome) FROM runs')" '5|ok|ok'
}

test_a_database_of_format_1_still_opens() {
    mkdir out && sqlite3 out/results.db <"$here/format-1.sql" && cp out/results.db before
    lab 0 report out
    cmp before out/results.db
    same "$(csv 'SELECT gc, wall_ms, pause_max_ms, phase_trace_ms FROM runs')" 'generational|110|10|12 generational|120|10|12'
    spec 'workloads: h2' 'invocations: 1'
    sweep 0
    same "$(db 'PRAGMA user_version') $(db 'SELECT count(*) FROM readings')" '2 3'
}

# Slurm's time limit and scancel do this. The JVM may get the signal before the lab does.
test_a_run_that_is_stopped_with_the_lab_is_no_crash() {
    spec 'workloads: hangs-third' 'invocations: 3'
    bin/cupper-lab run spec.yaml --out out 2>/dev/null &
    eventually test -e hung
    read -r _ vm <hung
    kill -TERM "$vm"
    eventually is_gone "$vm"
    sleep 0.1
    kill -TERM $!
    wait $! || true
    sweep 0
}

test_all_stands_for_the_modules_of_the_vm() {
    spec 'workloads: h2' 'axes: {gc: all}' 'invocations: 1'
    sweep 0
    same "$(csv 'SELECT gc FROM runs ORDER BY 1')" 'concurrent copying generational immix mark-compact mark-sweep'
}
