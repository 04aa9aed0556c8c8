# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.

build() {
    vm=("$stock_vm")
}

# asks KEY FILTER HINT compares an answer with what a filter finds in the trace.
asks() {
    [[ -f ../trace.json ]] || attempt -XX:TraceFile=../trace.json Mystery
    answers "$1" "$(jq --slurp --compact-output "def of(name): map(select(.method == \"Mystery.\" + name)); $2" ../trace.json)" "$3"
}

tests() {
    check calls 10 "the calls of mix" asks calls 'of("mix") | map(select(.called)) | length' \
        "Count every line that starts with \"call Mystery.mix\", the first too."
    check stack 15 "the stack after the first irem" asks stack 'of("mix") | map(select(.op == "irem"))[0].stack' \
        "A line shows the stack after its bytecode, with the top on the right."
    check deepest 15 "the most operands in main" asks deepest 'of("main") | map(.stack | length) | max' \
        "Count values, so that a long is one."
    check local 15 "the local that holds parts" asks local 'of("fold")[0].local_types | index("I")' \
        "Locals are numbered from 0, and a long takes two."
    check thrower 10 "the bytecode that throws" asks thrower 'map(select(.throws))[0].bci' \
        "Look just above the first line that starts with \"throw\"."
    check total 10 "the total at the throw" asks total 'map(select(.throws))[0].locals[1]' \
        "It is a local, and not on the stack."
    check handler 10 "where main goes on" asks handler 'map(select(.handler))[0].handler' \
        "Compare the trace with the exception table that cupper-class prints."
    check divisions 15 "the divisions that completed" asks divisions \
        'map(select(.op == "ldiv" and .throws == null)) | length' "Count both calls of fold, and leave out the one that throws."
}
