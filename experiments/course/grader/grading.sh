# shellcheck shell=bash disable=SC2154 # `course` and the assignment's grade.sh set the variables.
# Running an assignment's tests. Its grade.sh defines `build`, and `tests`, which calls `check` for each test.
#
# A test runs with `set -e` in a folder of its own, and what it prints is the explanation that the student gets.

# check NAME POINTS TITLE COMMAND...
check() {
    [[ -z $only || $only == "$1" ]] || return 0
    local score=0 folder=$out/tests/$1
    mkdir -p "$folder"
    if [[ -z $has_built ]]; then
        echo "It was not run, because the submission does not build." >"$folder/said"
    else
        # Testing the subshell's status in an `if` would switch `set -e` off inside it.
        set +e
        (
            set -e
            cd "$folder"
            "${@:4}"
        ) >"$folder/said" 2>&1 </dev/null
        # shellcheck disable=SC2181
        (($? != 0)) || score=$2
        set -e
    fi
    printf '%-4s %3d/%-3d %-12s %s\n' "$( ((score > 0)) && echo ok || echo FAIL)" "$score" "$2" "$1" "$3"
    ((score > 0)) || [[ -z $has_built ]] || sed 's/^/             /' "$folder/said"
    jq --null-input --arg name "$1: $3" --argjson score "$score" --argjson most "$2" --rawfile said "$folder/said" \
        '{name: $name, score: $score, max_score: $most, status: (if $score > 0 then "passed" else "failed" end),
          output: $said, visibility: "visible"}' >>"$out/tests.json"
    earned=$((earned + score)) possible=$((possible + $2))
}

fail() {
    printf '%s\n' "$@"
    return 1
}

excerpt() {
    head -n "${2:-12}" "$1" | cut -c 1-300 | tr -d '\000-\010\013-\037'
}

# attempt ARGUMENT... runs the submission's VM, leaves its streams in `out` and `err`, and explains a bad end.
attempt() {
    local status=0 started=$SECONDS
    # The outer subshell keeps the shell's own report of a signal out of the explanation.
    (
        (ulimit -c 0 -f 65536 && exec timeout -s KILL "$timeout" "${vm[@]}" -cp "$classes" "$@" >out 2>err)
        exit
    ) 2>/dev/null || status=$?
    ((status != 0)) || return 0
    if ((status == 137 && SECONDS - started >= timeout)); then
        echo "It did not end within $timeout seconds, and was killed. ${hang_hint:-}"
    elif grep -q 'heap verification failed' err; then
        echo "The heap verifier found a fault. docs/collectors.md explains its phases."
        sed -i '/heap verification failed/!d' err
    elif grep -q OutOfMemoryError err; then
        echo "It ran out of memory. ${memory_hint:-}"
    elif ((status > 128)); then
        echo "It crashed, with SIG$(kill -l "$status" 2>/dev/null || echo "$status"). ${crash_hint:-}"
    else
        echo "It ended with status $status."
    fi
    sed -i 's| (/[^ ]*/| (|' err
    excerpt err
    fail "To repeat it: ./course run $number $*"
}

# matches_hotspot OPTION... -- PROGRAM [ARGUMENT]...
matches_hotspot() {
    local options=()
    while [[ $1 != -- ]]; do options+=("$1") && shift; done
    shift
    attempt "${options[@]}" "$@"
    "$("$stock_vm" --host-jdk)/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$classes" "$@" >expected
    diff expected out >differences && return
    echo "Its output (>) is not HotSpot's (<):"
    excerpt differences
    fail "To repeat it: ./course run $number ${options[*]} $*"
}

# answer KEY prints what answers.txt has after "KEY:", without spaces or a comment.
answer() {
    head -c 100000 "$submission/answers.txt" | awk -v key="$1:" '
        { sub(/#.*/, ""); gsub(/[ \t\r]/, "") }
        index($0, key) == 1 { found = substr($0, length(key) + 1) }
        END { print found }'
}

# answers KEY RIGHT HINT
answers() {
    local given
    given=$(answer "$1")
    [[ -n $given ]] || fail "answers.txt has nothing after \"$1:\"."
    [[ $given == "$2" ]] || fail "It is not ${given:0:80}. $3"
}

write_results() {
    [[ -z $results ]] || jq --slurp --rawfile said "$out/said" \
        '{score: (map(.score) | add // 0), output: $said, tests: .}' "$out/tests.json" >"$results"
}

grade() {
    out=$(mktemp -d)
    trap 'rm -rf "$out"' EXIT
    prepare
    export XDG_CACHE_HOME=$out/cache
    number=${assignment##*/} number=${number%%-*}
    earned=0 possible=0 has_built=''
    # In case the grader itself is killed.
    echo "The grader did not finish." >"$out/said"
    : >"$out/tests.json"
    write_results || die "cannot write $results"

    if build_submission >"$out/build.log" 2>&1; then has_built=yes; fi
    { [[ -n $has_built ]] || echo "The submission does not build:"; excerpt "$out/build.log" 40; } | tee "$out/said"
    tests
    ((possible > 0)) || die "assignment $number has no test named $only"
    write_results
    echo "$earned of $possible points"
    ((earned == possible))
}
