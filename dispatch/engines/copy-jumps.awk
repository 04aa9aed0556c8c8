# Gives each handler of a threaded engine its own indirect jump. It reads the engine's assembly twice.
#
# clang compiles every `goto *` into a plain jump to one shared indirect jump, and may copy that back later. But
# laying out the copies takes it time that grows with the cube of their number: minutes, for an engine. So it is
# left to share the jump, and this puts the shared instructions in the place of each jump to them.

function is_instruction() {
    return $0 ~ /^\t[a-z]/
}

function is_indirect_jump() {
    return ($1 == "jmpq" && $2 ~ /^\*/) || $1 == "br"
}

NR == FNR {
    if ($1 ~ /^\.LBB[0-9_]+:$/) {
        label = substr($1, 1, length($1) - 1)
        body = ""
        length_left = 3
    } else if (is_instruction() && length_left-- > 0) {
        body = body $0 "\n"
        if (is_indirect_jump()) shared[label] = body
        if (is_indirect_jump() || $0 ~ /\.L/) length_left = 0
    }
    next
}

($1 == "jmp" || $1 == "b") && $2 in shared {
    printf "%s", shared[$2]
    next
}

{ print }
