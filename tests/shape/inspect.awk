# Answers one question about the disassembly of an engine, and prints each fault that it finds.
#
# Compilers lay a handler out in scattered pieces, so its code is whatever can be reached from its label,
# op_NAME.N, up to an indirect jump. Its fast path is the part that gets there without a call.
#
#   one-jump           there is one indirect jump, and the hot handlers share nothing but the way to it
#   jump-per-handler   the fast paths of no two handlers end in the same indirect jump
#   no-spills          the fast paths of the handlers that match `hot` do not use the C stack

function fault(text) {
    print text
    faults++
}

/^Disassembly of section/ { section++ }

/^[0-9a-f]+ <op_.*\.[0-9]+>:$/ {
    name = substr($2, 5)
    sub(/\..*/, "", name)
    entry[++handlers] = count + 1
    handler_name[handlers] = name
    # The variants for a plug-in's barrier or allocator always call it, as a call of an intrinsic does that.
    is_hot[handlers] = name ~ hot && name !~ /_call$|call_intrinsic/
    hot_count += is_hot[handlers]
}

# A jump to another file's function is a call that does not come back.
/R_X86_64_PLT32/ && kind[count] == "jump" { kind[count] = "leave" }
/R_X86_64_PLT32/ && kind[count] == "branch" { kind[count] = "plain" }

/^ *[0-9a-f]+: / && !/R_X86_64/ {
    position[section, "0x" substr($1, 1, length($1) - 1)] = ++count
    text[count] = $0
    target[count] = section SUBSEP $3
    if ($2 ~ /^jmp/) kind[count] = $3 ~ /^\*/ ? "dispatch" : "jump"
    else if ($2 ~ /^j/) kind[count] = "branch"
    else if ($2 ~ /^call/) kind[count] = "call"
    else if ($2 ~ /^(ret|ud2|int3)/) kind[count] = "leave"
    else kind[count] = "plain"
    dispatches += kind[count] == "dispatch"
}

# Fills `reached` with the instructions that follow from `start`, as far as a call.
function walk(start,    pending, top, at) {
    split("", reached)
    pending[top = 1] = start
    while (top > 0) {
        for (at = pending[top--]; at >= 1 && at <= count && !(at in reached); at++) {
            reached[at] = 1
            if (kind[at] == "jump" || kind[at] == "branch") pending[++top] = position[target[at]]
            if (kind[at] !~ /plain|branch/) break
        }
    }
}

# Fills `fast` with the fast path from `start`: what is reached and itself leads to a dispatch.
function find_fast_path(start,    at, grown, falls, leaps) {
    walk(start)
    split("", fast)
    do {
        grown = 0
        for (at in reached) {
            falls = kind[at] ~ /plain|branch/ && (at + 1) in fast
            leaps = kind[at] ~ /jump|branch/ && position[target[at]] in fast
            if (!(at in fast) && (kind[at] == "dispatch" || falls || leaps)) grown = fast[at] = 1
        }
    } while (grown)
}

function check_jump_per_handler(    h, at, owner) {
    for (h = 1; h <= handlers; h++) {
        find_fast_path(entry[h])
        if (is_hot[h] && !(entry[h] in fast)) fault(handler_name[h] " has no path without a call")
        for (at in fast) {
            if (kind[at] != "dispatch") continue
            if (at in owner) fault(handler_name[h] " shares a jump with " owner[at] ":" text[at])
            owner[at] = handler_name[h]
        }
    }
}

# Merging the like ends of handlers would save space, but charge `switch` for jumps that are not dispatch.
function check_one_jump(    h, at, hot_users, first_user) {
    if (dispatches != 1) return fault(dispatches " indirect jumps, not 1")
    for (h = 1; h <= handlers; h++) {
        if (!is_hot[h]) continue
        find_fast_path(entry[h])
        for (at in fast) {
            if (++hot_users[at] == 1) first_user[at] = handler_name[h]
        }
    }
    for (at in hot_users) {
        if (hot_users[at] > 1 && hot_users[at] < hot_count) fault(first_user[at] " shares" text[at])
    }
}

function check_no_spills(    h, at) {
    for (h = 1; h <= handlers; h++) {
        if (!is_hot[h]) continue
        find_fast_path(entry[h])
        if (!(entry[h] in fast)) fault(handler_name[h] " has no path without a call")
        for (at in fast) {
            # clang aligns the stack for a call by pushing rax and popping into a scratch register.
            if (text[at] ~ /\tpushq\t%rax|\tpopq\t%r[ac]x/) continue
            if (text[at] ~ /%rsp|\t(push|pop)q/) fault(handler_name[h] " uses the C stack:" text[at])
        }
    }
}

END {
    if (hot_count < 100) fault("only " hot_count + 0 " handlers count as hot; have their labels changed?")
    if (question == "one-jump") check_one_jump()
    else if (question == "jump-per-handler") check_jump_per_handler()
    else if (question == "no-spills") check_no_spills()
    else fault("unknown question " question)
    exit faults > 0
}
