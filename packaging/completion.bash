# shellcheck shell=bash
# Completes cupper and cupper-lab in bash. The words come from each program's own help. Where there are none,
# bash completes the name of a file.

# Offers those of the lines on its input that start with the word. Bash takes ":" and "=" for the ends of words,
# so what stands before them must not be offered again.
_cupper_offer() {
    local word=$1 replaced=$2 candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        [[ $candidate != "$word"* ]] || COMPREPLY+=("${candidate:${#word}-${#replaced}}")
    done
}

_cupper() {
    local before=${COMP_LINE:0:COMP_POINT} program=${1/#\~\//$HOME/}
    local word=${before##*[[:space:]]}
    [[ $word == -* ]] || return 0
    _cupper_offer "$word" "$2" < <(
        printf '%s\n' -cp -jar -version --help --host-jdk --java-home
        "$program" -XX:Help 2>/dev/null | awk -v word="$word" '
            /^-.*=$/ { axis = $1 }
            /^  -/ { sub(/=[A-Z].*/, "=", $1); sub(/(SIZE|PATH|KEY=|\[.*)$/, "", $1); if (index(word, "=") == 0) print $1 }
            /^  [a-z]/ && index(word, axis) == 1 { print axis $1 }'
    )
    # These go on with a value.
    if [[ ${COMPREPLY[*]} =~ (=|/a:|-Xm[xsn]|-Xss|-D)$ ]]; then compopt -o nospace 2>/dev/null || true; fi
}

_cupper_lab() {
    local program=${1/#\~\//$HOME/}
    if ((COMP_CWORD == 1)); then
        _cupper_offer "$2" "$2" < <("$program" --help | awk '/^  cupper-lab / { print $2 }')
    elif [[ $2 == -* ]]; then
        _cupper_offer "$2" "$2" < <("$program" --help | grep -F "  cupper-lab ${COMP_WORDS[1]} " | grep -oe '--[a-z]*')
    fi
}

complete -o default -F _cupper cupper
complete -o default -F _cupper_lab cupper-lab
