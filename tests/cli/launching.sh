# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# The ways of starting and ending a program that `java` has.

test_the_version_names_cupper() {
    ends 0 "$cupper" -version
    has err Cupper "$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/openjdk version "\1/p' "$host/release")"
}

test_help_lists_every_module_without_a_main_class() {
    local modules
    modules=$(modules_of gc && modules_of dispatch && modules_of safepoint && modules_of translation)
    mapfile -t modules <<<"$modules"
    ends 0 "$cupper" -XX:Help
    has out -XX:StatsFile= "${modules[@]}"
}

# The page has the modules of x86-64.
test_the_manual_s_list_of_options_is_current() {
    has_jit || return 0
    "$root/packaging/option-list" | diff "$root/docs/option-list.md" - ||
        { echo "run: packaging/option-list >docs/option-list.md" && false; }
}

test_a_jar_runs_by_its_manifest_or_through_a_wildcard() {
    mkdir lib
    "$host/bin/jar" --create --file lib/report.jar --main-class Report -C classes .
    ends 0 "$cupper" -jar lib/report.jar java.class.path
    has out java.class.path=lib/report.jar
    ends 0 "$cupper" -cp 'lib/*' Report java.class.path
    has out java.class.path=lib/report.jar
}

test_a_module_runs_from_the_module_path() {
    echo 'module shop {}' >module-info.java
    echo 'package shop; class Main { public static void main(String[] a) {
        System.out.println(Main.class.getModule()); } }' >Main.java
    "$host/bin/javac" -d modules/shop module-info.java Main.java
    ends 0 "$cupper" -p modules -m shop/shop.Main
    has out "module shop"
}

test_a_source_file_runs() {
    ends 0 "$cupper" -Dbean=arabica "$root/tests/cli/java/Report.java" bean
    has out bean=arabica
}

test_options_come_from_argument_files_and_the_environment() {
    printf '%s\n' '# A comment.' '"-Dfile=two words"' '-cp classes Report' >arguments
    JAVA_TOOL_OPTIONS="-Dtool=1 -Dfile=overridden" JDK_JAVA_OPTIONS=-Dlauncher=2 \
        ends 0 "$cupper" @arguments file tool launcher
    has out "file=two words" tool=1 launcher=2
    has err "Picked up JAVA_TOOL_OPTIONS" "Picked up JDK_JAVA_OPTIONS"
}

test_the_class_path_comes_from_the_environment() {
    CLASSPATH=classes ends 0 "$cupper" Report java.class.path
    has out java.class.path=classes
}

test_arguments_after_the_main_class_belong_to_the_program() {
    java_ends 0 Report -zero -server -XXaltjvm=x @file x
    same "$(<out)" "$(printf '%s=null\n' -zero -server -XXaltjvm=x @file x)"
}

test_the_exit_code_is_the_program_s() {
    java_ends 0 Ending exit 0
    java_ends 42 Ending exit 42
    java_ends 255 Ending exit -1
}

# signal_ends SIGNAL STATUS
signal_ends() {
    local line status=0
    mkfifo "$1.pipe"
    # A shell's background jobs start with SIGINT ignored, and a JVM respects that.
    timeout -s KILL 60 env --default-signal bash -c 'echo $$ && exec "$@"' - \
        "$cupper" -cp classes -XX:StatsFile="$1.json" Ending wait >"$1.pipe" &
    {
        read -r pid && read -r line
        same "$line" waiting
        kill "-$1" "$pid"
        same "$(cat)" "hook ran"
    } <"$1.pipe"
    wait $! || status=$?
    same "$status" "$2"
    jq --exit-status .wall_ms "$1.json"
}

test_a_signal_runs_the_shutdown_hooks_and_leaves_the_stats() {
    signal_ends TERM 143
    signal_ends INT 130
    signal_ends HUP 129
}
