# shellcheck shell=bash disable=SC2154
# Tests of the commands other than `run` and `report`, for end-to-end.

test_doctor_reports_and_changes_nothing() {
    touch stdout stderr && find . | sort >"$root/before"
    lab 0 doctor
    find . | sort | cmp - "$root/before"
    for check in noise governor counters 'Mock 64-Bit Server VM' 'mark-sweep, copying'; do has stdout "$check"; done
    lab 1 doctor --vm absent
    has stdout 'there is no VM at'
}

test_minheap_is_cached_and_knows_when_it_is_stale() {
    spec 'workloads: needs-21m' 'axes: {gc: [copying, generational]}' 'heap: 2x' 'invocations: 1'
    lab 0 minheap spec.yaml --out out
    grep -Eq '^needs-21m +21 +21$' stdout
    : >runs
    sweep 0
    same "$(runs_made)" 2
    same "$(table out/report-figures/minimum-heaps.csv 'SELECT generational, copying FROM t')" '21|21'
    echo '# rebuilt' >>lib/cupper/libjvm.so
    sweep 0
    has stderr 'the minimum heap of needs-21m under copying, 21m, is stale'
    lacks out/report-figures/minimum-heaps.csv copying
}

# The pilot's times are set by hand, so that the forecast does not depend on this machine's speed.
test_plan_forecasts_and_trims_to_a_budget() {
    spec 'workloads: [h2, ecj]' 'axes: {gc: [copying, generational], dispatch: [switch, direct-threaded]}' 'invocations: 10'
    lab 0 plan spec.yaml --out out
    same "$(runs_made)" 9
    # Twice, because the first change may make the other workload the quickest, and so call for more of a pilot.
    for _ in 1 2; do
        db 'UPDATE measurements SET wall_ms = 60000 + 600 * (CASE invocation WHEN 2 THEN 1 WHEN 3 THEN -1 ELSE 0 END)'
        lab 0 plan spec.yaml --out out
    done
    : >runs
    has stdout '80 runs (2 workloads, 4 configurations, 10 invocations), 1.33 hours'
    grep -Eq '^h2 +40m00s +±0.9%' stdout
    lab 0 plan spec.yaml --out out --budget 45m
    has stdout '40 runs (2 workloads, 4 configurations, 5 invocations)'
    lab 2 plan spec.yaml --out out --budget 10m
    has stderr 'would take 18m00s'
    lab 0 run spec.yaml --out out --budget 20m
    same "$(runs_made) $(csv 'SELECT count(*) FROM runs')" '18 18'
    has out/report.html 'cut to one axis at a time to fit the budget, and cut to 3 invocations'
}

test_status_and_replay() {
    spec 'workloads: [h2, throws]' 'invocations: 2'
    sweep 1
    db 'DELETE FROM measurements WHERE invocation = 2'
    lab 1 status out
    has stdout '2 of 4 runs made, 1 failed'
    has stdout stopped
    local run
    run=$(csv "SELECT run FROM runs WHERE workload = 'throws' AND invocation = '1'")
    has stdout "$run"
    lab 0 replay out "$run" --show
    has stdout "command:   $MOCK/bin/cupper -XX:GC=generational"
    has stdout '<b>bad</b>'
    same "$(runs_made)" 4
    mv out moved && echo '# rebuilt' >>lib/cupper/libjvm.so
    TMPDIR=$MOCK lab 1 replay moved "$run"
    has stdout '--- stderr now'
    has stderr 'no longer the build that made this run'
    same "$(grep throws runs | sed 's/StatsFile=[^ ]*//' | uniq -c | awk '{ print $1 }')" 3
    lab 2 replay moved r0-1
}

test_compare_gives_intervals_and_an_exit_code() {
    spec 'workloads: paused' 'axes: {gc: [copying, generational]}' 'heap: 64m' 'invocations: 2' 'measure: last-iteration'
    sweep 0
    lab 1 compare out gc=copying generational
    has stdout '1.083 (1.083 to 1.083)'
    lab 0 compare out copying generational --tolerance 10%
    lab 0 compare out generational copying --metric gc_pause_ms
    has stdout '0.500 (0.500 to 0.500)'
    lab 2 compare out gc=copyng generational
    has stderr "did you mean 'copying'?"
    cp -r out base
    lab 0 compare base out
    db "UPDATE readings SET json = replace(json, '200,120', '200,132')"
    lab 1 compare base out
    has stdout '1.100 (1.100 to 1.100)'
    db "UPDATE measurements SET outcome = 'crash' WHERE invocation = 1"
    lab 1 compare out base
    has stdout 'The comparison is incomplete'
}

test_merge_joins_sweeps_once_and_refuses_other_builds() {
    spec 'workloads: h2' 'axes: {gc: copying}' 'invocations: 2'
    lab 0 run spec.yaml --out one
    lab 0 run spec.yaml --out two
    spec 'workloads: h2' 'axes: {gc: generational}' 'invocations: 4'
    lab 0 run spec.yaml --out three
    lab 0 merge one two three --out out
    lab 0 merge two one --out out
    same "$(csv 'SELECT gc, group_concat(invocation) FROM runs GROUP BY gc')" 'copying|1,2,3,4 generational|1,2,3,4'
    has stdout 'Time relative to copying'
    echo 'size: small' >>spec.yaml
    lab 0 run spec.yaml --out small
    lab 2 merge small --out out
    has stderr 'its workload h2 has other files or settings'
    echo '# rebuilt' >>lib/cupper/libjvm.so
    lab 0 run spec.yaml --out rebuilt
    lab 2 merge rebuilt --out out
    has stderr 'its VM cupper is another build'
    same "$(db 'SELECT count(*) FROM measurements')" 8
}

test_a_bundle_redraws_and_reruns_without_the_project() {
    mkdir -p 'project/my lib' && echo Echo >'project/my lib/app.jar' && echo private >project/notes
    printf '%s\n' 'workloads: [h2, {name: mine, jar: my lib/app.jar}]' 'axes: {gc: [copying, generational]}' \
        'invocations: 3' >project/spec.yaml
    lab 0 run project/spec.yaml --out out
    lab 0 bundle out --out 'the artifact.tar.gz'
    echo changed >>'project/my lib/app.jar'
    lab 2 bundle out --out stale.tar.gz
    has stderr 'has changed since the sweep'
    rm -r project && tar xf 'the artifact.tar.gz' && cd 'the artifact' || return
    [ ! -e experiment/notes ]
    rm -r results/report*
    CUPPER_LAB=$MOCK/bin/cupper-lab ./redraw
    sha256sum --check SHA256SUMS
    cmp results/report.html ../out/report.html
    : >../runs
    CUPPER_LAB=$MOCK/bin/cupper-lab ./rerun
    same "$(table rerun-results/runs.csv 'SELECT count(*) FROM t')" 8
    has ../runs 'h2 --size small'
}
