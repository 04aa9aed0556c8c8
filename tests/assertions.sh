# shellcheck shell=bash
# Assertions about text, which say what they found when they fail.

# has FILE TEXT...
has() {
    local text
    for text in "${@:2}"; do
        grep -qF -- "$text" "$1" || { echo "$1 lacks: $text" && head -n 20 "$1" && return 1; }
    done
}

# same FOUND EXPECTED
same() {
    [[ $1 == "$2" ]] || { printf 'expected: %s\n     got: %s\n' "$2" "$1" && return 1; }
}

# lacks FILE TEXT
lacks() {
    ! grep -qF -- "$2" "$1" || { echo "$1 holds: $2" && return 1; }
}
