# shellcheck shell=bash
# What the test scripts share. Sourcing it moves to the top of the repository.
#
# A script starts checks with `check`, and ends with `finish`, which prints "N passed, N failed".

set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
root=$PWD

# Overlays stay in the build folder, and the user's own options out of the tests.
export XDG_CACHE_HOME=$root/build/cache
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS CLASSPATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
checks_started=0
parallel_checks=$(nproc)

# check TITLE COMMAND... runs the command beside the other checks, with `set -e`, and shows its output only
# if it fails. The command has an empty folder in $work.
check() {
    while (($(jobs -pr | wc -l) >= parallel_checks)); do wait -n || true; done
    work=$scratch/$((++checks_started))
    mkdir "$work"
    {
        # Testing the subshell's status in an `if` would switch `set -e` off inside it.
        set +e
        (
            set -e
            "${@:2}"
        ) >"$work.log" 2>&1 </dev/null
        case $? in
        0) touch "$work.passed" ;;
        *) printf 'FAIL %s\n%s\n' "$1" "$(head -n 60 "$work.log" | cut -c 1-240 | sed 's/^/    /')" ;;
        esac
    } &
}

# Whatever did not report a pass has failed, even if it died without a word.
finish() {
    wait
    local passed
    passed=$(find "$scratch" -maxdepth 1 -name '*.passed' | wc -l)
    echo "$passed passed, $((checks_started - passed)) failed"
    ((passed == checks_started && passed > 0))
}

# build TARGET... shows ninja's output only if it fails.
build() {
    ninja "$@" >"$scratch/ninja.log" 2>&1 && return
    grep -v '^\[[0-9]*/[0-9]*\]' "$scratch/ninja.log"
    return 1
}
