# shellcheck shell=bash disable=SC2154
# What the tests against the mock VM share. They set $here, $built_lab and $MOCK.

# shellcheck source=tests/assertions.sh
source "$here/../assertions.sh"

# Lays out $MOCK as the build folder is, so that the lab finds the VM and the suite by itself.
install_mock() {
    mkdir -p "$MOCK"/{bin,jdk/bin,lib/cupper,share/cupper/suite}
    cd "$MOCK" || return
    cp "$built_lab" bin/cupper-lab
    cp "$here/mock-vm" bin/cupper
    cp "$here/mock-vm" jdk/bin/java
    touch runs share/cupper/dacapo-callback.jar lib/cupper/libjvm.so share/cupper/suite/suite.jar
    printf '%s: {jvm_options: [-Dsuite=1]}\n' h2 lucene xalan ecj antlr4 sunflow jython fop batik zxing jgrapht \
        biojava tomcat oom needs-21m survives-oom \
        copying-oom segfault throws wrong refused mislabelled wrong-heap verifies no-stats torn-stats hangs \
        hangs-third rebuilds paused journal fills >share/cupper/suite/workloads.yaml
}

spec() { printf '%s\n' "$@" >spec.yaml; }

# Takes the expected exit status, and then the lab's arguments.
lab() {
    local status=0
    bin/cupper-lab "${@:2}" >stdout 2>stderr || status=$?
    same "$status" "$1" || { cat stderr && return 1; }
}

sweep() { lab "$1" run spec.yaml --out out; }
runs_made() { wc -l <runs; }
db() { sqlite3 out/results.db "$1" | paste -sd ' '; }
csv() { table out/runs.csv "${1//FROM runs/FROM t}"; }

# Queries any CSV file, as the table t.
table() { sqlite3 :memory: ".import --csv '$1' t" "$2" | paste -sd ' '; }
is_gone() { ! kill -0 "$1" 2>/dev/null; }

# The limit only keeps a broken lab from hanging the tests.
eventually() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    echo "never true: $*" && return 1
}
