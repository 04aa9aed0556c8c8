# shellcheck shell=bash disable=SC2154,SC2016 # tests/cli/run sets the variables; Java's names have dollars.
# The class-file printer, traces, listings, logs, recordings and profiles.

# query FILTER reads the trace file as one array.
query() {
    jq --slurp --compact-output "$1" trace.json
}

# Leaves out what cupper-class does not print, or prints as bytes, and what the releases of javap disagree on.
# For a lone surrogate, javap prints a question mark.
comparable() {
    awk '/^  (Last modified|SHA-256 checksum) |^Classfile / { next }
        { match($0, /^ */) }
        skipping && RLENGTH > depth { next }
        { skipping = 0 }
        /^ *Runtime[A-Za-z]*Annotations:/ { skipping = 1; depth = RLENGTH; next }
        { $1 = $1; gsub(/\\ud[89a-f]../, "?"); print }'
}

test_a_class_file_prints_as_javap_prints_it() {
    local wanted='java/(lang/(String|Long|Thread.State)|util/(Optional|Map|TreeMap.*|regex/Pattern|concurrent/TimeUnit))'
    "$host/bin/jimage" extract --dir library --include "regex:/java.base/${wanted}[.]class" "$host/lib/modules"
    cat >Rare.java <<'END'
sealed interface Rare<T extends Comparable<T> & Cloneable> {
    record Pair<T extends Comparable<T> & Cloneable>(T first, long... rest) implements Rare<T> {}
    static Object rare(int i) {
        i += 300;
        class Local {}
        return new Object[] {new int[i][2][], new Local(), 1e-5, 0.25f, 1234.5, Float.NaN, 1e7, "\t\"\u00e9\ud83d\ude00"};
    }
}
END
    "$host/bin/javac" -g -parameters -d classes Rare.java
    mapfile -t files < <(find library classes -name '*.class')
    ((${#files[@]} > 30))
    "$host/bin/javap" -J-Dfile.encoding=UTF-8 -J-Dstdout.encoding=UTF-8 -v -p "${files[@]}" | comparable >expected
    "$root/build/bin/cupper-class" "${files[@]}" | comparable | diff expected -
}

test_the_printer_names_what_is_wrong_with_a_file() {
    head -c 100 classes/Traced.class >Short.class
    ends 1 "$root/build/bin/cupper-class" Short.class absent.class classes/Traced.class
    has err "Truncated" "cannot read absent.class"
    has out "public class Traced"
}

test_a_trace_is_the_same_under_every_engine_and_level() {
    local engine levels=(inline plain fold fuse) turn=0
    for engine in $(modules_of dispatch); do
        java_ends 0 "-XX:Dispatch=$engine" "-XX:Translation=${levels[turn++ % 4]}" -XX:Trace=Traced.f \
            -XX:TraceFile=trace.json Traced f
        same "$(cat out)" 43
        same "$(query 'map(.stack)')" '[[6],[6,7],[42],[42,1],[43],[]]'
        same "$(query 'map("\(.bci) \(.op)") | join(", ")')" '"0 iload_0, 1 iload_1, 2 imul, 3 iconst_1, 4 iadd, 5 ireturn"'
        same "$(query '[.[0].called, .[-1].returns, .[-1].locals, .[-1].method]')" '[true,43,[6,7],"Traced.f"]'
    done
}

test_a_traced_method_is_never_inlined_or_short_cut() {
    java_ends 0 -Xbatch -XX:CompileThreshold=2 -XX:LoopThreshold=12 -XX:Trace=Traced.f,java.lang.Math.min -XX:TraceFile=trace.json Traced hot
    same "$(query 'map(select(.method == "Traced.f")) | length')" 18000
    same "$(query 'map(select(.called and .locals[1] == 2 and .method == "java.lang.Math.min")) | length >= 3000')" true
}

test_longs_and_doubles_take_two_locals_and_one_operand() {
    java_ends 0 -XX:Trace=Traced.wide -XX:TraceFile=trace.json Traced wide
    same "$(query '.[-1] | [.locals, .local_types, .returns]')" \
        '[[1099511627776,"^",0.1,"^",0,"long[]@1",1099511627776,"^"],"J^D^FLJ^","Infinity"]'
    same "$(query '.[] | select(.op == "dup2_x2") | [.stack, .stack_types]')" '[[1099511627776,"long[]@1",0,1099511627776],"JLIJ"]'
}

test_a_trace_shows_calls_returns_and_throws_of_the_program_alone() {
    java_ends 0 '-XX:Trace=*' Traced throw
    same "$(grep -v '^ *[0-9]*: ' out)" 'call Traced.main(String[]@1)
  call Traced.guarded(5)
    call Traced.divide(5, 0)
    throw ArithmeticException@3 from Traced.divide
  catch ArithmeticException@3 at 6 in Traced.guarded
  return -1 from Traced.guarded
-1
return from Traced.main'
}

test_an_object_keeps_its_number_when_it_moves() {
    java_ends 0 -XX:GC=copying -XX:+VerifyHeap -XX:Trace=Traced.survive -XX:TraceFile=trace.json Traced survive
    same "$(query 'map(.locals[0]) | unique')" '["-","Traced$Node@1"]'
}

test_a_pattern_or_option_that_cannot_work_is_reported() {
    java_ends 0 -XX:Trace=Traced -XX:PrintSlots=Traced.absent Traced f
    has err "-XX:Trace=Traced matches no" "-XX:PrintSlots=Traced.absent matches no"
    java_ends 1 -XX:TraceFile=absent/trace.json Traced f
    has err "cannot write the trace file absent/trace.json"
    java_ends 1 -XX:RecordLimit=1m Traced f
    has err "no effect without -XX:Record"
    java_ends 1 -XX:GC=none -XX:Safepoint=none -XX:Profile=profile.txt Traced f
    has err "has to stop threads"
}

test_bytecode_is_listed_beside_its_slot_form() {
    java_ends 0 -Xint -XX:Translation=plain -XX:PrintSlots=Traced.f Traced f
    grep -Eq '^ +2: imul +[0-9]+: s2 = imul s2 s3$' out
    java_ends 0 -Xint -XX:Translation=fold -XX:PrintSlots=Traced.f Traced f
    grep -Eq '^ +0: iload_0$' out
    grep -Eq '^ +2: imul +0: s2 = imul s0 s1$' out
    java_ends 0 -Xbatch -XX:PrintSlots=Traced.f Traced hot
    has out "before it is hot" "inline, optimised"
}

test_the_life_of_a_class_and_its_sites_are_logged_in_order() {
    java_ends 1 '-XX:LogClasses=*' -XX:LogSites=Traced.main Traced broken
    same "$(awk '$3 == "Traced$Broken:" { printf "%s ", $2 } END { print $NF }' out)" \
        "load prepare verify initialise resolve resolve initialise failed"
    has out "getstatic System.out" "= get_static_ref"
    same "$(grep -c '^\[class\] [a-z]* *java' out || true)" 0
}

test_the_memory_report_has_every_area() {
    java_ends 0 -XX:GC=mark-sweep -XX:+PrintMemory Traced churn
    has out "free-list space" "2 of them the program's" "baseline slot form" "Reference Handler" "peak resident set"
}

test_a_recording_holds_the_source_as_text_and_stops_at_its_limit() {
    java_ends 0 -XX:Record=run.html "-XX:SourcePath=$root/tests/cli/java" Traced list
    has run.html 'static int f(int a, int b)' '"type":"Traced$Node"' 'stepsAreCut: 0'
    same "$(grep -c '</script' run.html)" 1
    java_ends 0 -XX:Record=run.html -XX:RecordLimit=64k -XX:Trace=Traced.main -Xmx4m -XX:StressGC=256k Traced churn
    has err "limit of 65536 bytes after" "pictures of the heap"
    has run.html 'stepsAreCut: 1, picturesAreCut: 1'
    (($(wc -c <run.html) < 110000))
}

# The shares are counts of samples, and the bounds are many standard deviations wide.
test_a_profile_charges_the_callers_by_their_work() {
    java_ends 0 -XX:Profile=profile.txt Traced spin
    awk '/light;Traced.spin / { light = $2 } /heavy;Traced.spin / { heavy = $2 } /initPhase/ { boot = 1 }
        END { exit boot || !(light > 0 && heavy > light) }' profile.txt || { cat profile.txt && false; }
    java_ends 0 -XX:Profile=profile.svg -XX:Safepoint=guard-page -XX:StressGC=16k Traced churn
    has profile.svg "<title>[collector]: "
}
