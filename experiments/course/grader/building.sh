# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.
# Building a submission in $out. Only its own few files are compiled: the rest of the VM is linked from the
# objects of the ordinary build. An assignment's `build` leaves in $vm the command that runs the result.

classes=$root/build/course/classes
stock_vm=$root/build/bin/cupper

prepare() {
    local tool
    for tool in ninja clang-19 jq; do
        command -v "$tool" >/dev/null || die "$tool is not installed; run ./dev course first"
    done
    mkdir -p "$root/build/course"
    [[ -x $stock_vm ]] || echo "course: building the VM, which takes a few minutes the first time" >&2
    local log
    # Several graders may start at once.
    log=$(flock "$root/build/course/lock" ninja -C "$root" coursework 2>&1) ||
        die "the VM itself does not build:"$'\n'"$(grep -v '^\[[0-9]*/[0-9]*\]' <<<"$log")"
    mkdir -p "$out"
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS CLASSPATH
}

build_submission() {
    local file
    for file in "$assignment"/starter/*; do
        [[ -f $submission/${file##*/} ]] || { echo "the submission has no file ${file##*/}" && return 1; }
    done
    objects=()
    build
}

# A submission can make the compiler run long, or fill the disk.
compiler() {
    (cd "$root" && ulimit -f 500000 && timeout -s KILL 300 clang-19 -ferror-limit=5 "$@")
}

# compile SOURCE [FLAG]... with the VM's own flags, but less optimised, and with warnings only warnings.
compile() {
    local flags
    read -ra flags <"$root/build/course/flags"
    objects+=("$out/$(basename "$1" .c).o")
    compiler "${flags[@]}" -O1 -gline-tables-only -Wno-error "${@:2}" -c "$1" -o "${objects[-1]}"
}

# link_vm OBJECT... links what has been compiled in place of these objects of the VM.
link_vm() {
    local kept libraries
    mapfile -t kept < <(cd "$root" && llvm-ar-19 t build/vm.a | grep -vF "$(printf '/%s\n' "$@")")
    read -ra libraries <"$root/build/course/libraries"
    mkdir -p "$out/bin" "$out/lib/cupper"
    cp --remove-destination "$stock_vm" "$out/bin/"
    vm=("$out/bin/cupper")
    compiler -fuse-ld=lld -shared -Wl,-soname,libjvm.so,-Bsymbolic,--no-undefined,--threads=1 "${objects[@]}" "${kept[@]}" \
        "${libraries[@]}" -o "$out/lib/cupper/libjvm.so"
}

# link_plugin ARGUMENT... builds a collector as docs/collectors.md does.
link_plugin() {
    vm=("$stock_vm" "-XX:GC=$out/collector.so")
    compiler @build/include/cupper/flags -Wall -Wextra "$@" -o "$out/collector.so"
}

# The VM's files, apart from the engines, that depend on the list of superinstructions.
opcode_tables=(dispatch/ops/decode.c dispatch/heads.c dispatch/counting.c)

compile_opcode_tables() {
    local file
    for file in "${opcode_tables[@]}"; do compile "$file" "$@" || return; done
}
