# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# The choice of the host, the overlay, and that nothing started from it reaches HotSpot.

# Checks what Identify printed.
was_cupper_with_jemalloc() {
    has out Cupper libjemalloc
    same "$(grep libjvm out | sort -u)" "$(realpath "$root/build/lib/cupper/libjvm.so")"
}

# Makes a build of its own, which a test may change or remove.
copy_build() {
    mkdir -p "$1/bin" "$1/lib/cupper"
    cp "$cupper" "$1/bin"
    ln -s "$root/build/lib/cupper/libjvm.so" "$1/lib/cupper"
}

pretend_jdk() {
    mkdir -p "$1/bin" "$1/lib"
    echo "JAVA_VERSION=\"$2\"" >"$1/release"
    install /dev/null "$1/bin/java"
}

test_the_host_is_cupper_jdk_then_java_home_then_the_path() {
    local name here
    here=$(pwd -P)
    for name in first second third; do pretend_jdk $name 21.0.1; done
    export PATH=$here/third/bin:$PATH
    same "$(CUPPER_JDK=first JAVA_HOME=second "$cupper" --host-jdk)" "$here/first"
    same "$(CUPPER_JDK='' JAVA_HOME=second "$cupper" --host-jdk)" "$here/second"
    same "$(CUPPER_JDK='' JAVA_HOME='' "$cupper" --host-jdk)" "$here/third"
}

test_an_overlay_stands_for_its_host() {
    same "$(CUPPER_JDK='' JAVA_HOME=$overlay "$cupper" --host-jdk)" "$host"
    same "$(CUPPER_JDK='' JAVA_HOME='' PATH=$overlay/bin "$cupper" --java-home)" "$overlay"
    same "$(CUPPER_JDK=/absent "$overlay/bin/java" --host-jdk)" "$host"
}

test_an_unsupported_or_missing_host_is_refused_by_name() {
    pretend_jdk old 11.0.2
    ends 1 env CUPPER_JDK=old "$cupper" -version
    has err "Java 11.0.2" "17, 21 or 25"
    ends 1 env CUPPER_JDK=absent "$cupper" -version
    has err "CUPPER_JDK is absent"
    ends 1 env CUPPER_JDK=classes "$cupper" -version
    has err "not a JDK"
    ends 1 env -i PATH=/absent "$cupper" -version
    has err "no 'java' on the PATH"
}

test_the_overlay_is_java_home_and_holds_no_other_vm() {
    java_ends 0 Report java.home
    has out "java.home=$overlay"
    same "$(find -L "$overlay/lib" -name libjvm.so)" "$overlay/lib/server/libjvm.so"
    same "$(find "$overlay/bin" -type l)" ""
}

test_a_child_runs_on_cupper() {
    java_ends 0 Identify in-a-child
    was_cupper_with_jemalloc
}

test_the_environment_cannot_lead_to_hotspot() {
    local java
    for java in "$cupper" "$overlay/bin/java"; do
        JDK_ALTERNATE_VM=$host/lib/server ends 0 "$java" -server -client -cp classes Identify
        was_cupper_with_jemalloc
        LD_LIBRARY_PATH=$host/lib/server ends 0 "$java" -cp classes Identify
        was_cupper_with_jemalloc
    done
}

test_asking_for_another_vm_is_refused() {
    java_ends 1 -zero Identify
    has err -zero
    echo "-XXaltjvm=$host/lib/server" >arguments
    java_ends 1 @arguments Identify
    has err "a VM other than Cupper"
    ends 1 "$overlay/bin/javac" Absent.java "-J-XXaltjvm=$host/lib/server"
    has err "a VM other than Cupper"
}

test_every_tool_of_the_host_is_there_and_starts_cupper() {
    local tool
    for tool in "$host"/bin/*; do
        JAVA_TOOL_OPTIONS=-XX:Modules ends 0 "$overlay/bin/${tool##*/}"
        has out '"safepoint"'
    done
}

test_javac_jar_and_javap_work_together() {
    ends 0 "$overlay/bin/javac" -J-XX:StatsFile=javac.json -d built "$root/tests/cli/java/Report.java"
    jq --exit-status .config.dispatch javac.json
    ends 0 "$overlay/bin/jar" --create --file report.jar --main-class Report -C built .
    ends 0 "$overlay/bin/javap" -cp report.jar Report
    has out "public static void main(java.lang.String[])"
    ends 0 "$overlay/bin/java" -jar report.jar java.vm.name
    has out Cupper
}

test_jshell_evaluates_on_cupper() {
    printf '%s\n' 'System.out.println(6 * 7 + " " + System.getProperty("java.vm.name"))' /exit >script
    ends 0 "$overlay/bin/jshell" "-J-Djava.util.prefs.userRoot=$PWD" script
    has out "42 " Cupper
}

test_racing_launchers_make_one_whole_overlay() {
    local racer racers=()
    export XDG_CACHE_HOME=$PWD/cache
    for racer in {1..8}; do
        "$cupper" -cp classes Report java.home >"racer.$racer" &
        racers+=($!)
    done
    for racer in "${racers[@]}"; do wait "$racer"; done
    same "$(sort -u racer.*)" "java.home=$(echo "$PWD"/cache/cupper/*)"
}

test_a_rebuild_replaces_the_launcher_in_the_overlay() {
    local home
    copy_build build
    home=$(XDG_CACHE_HOME=$PWD/cache build/bin/cupper --java-home)
    echo rebuilt >>build/bin/cupper
    ends 0 "$home/bin/java" -cp classes Identify
    was_cupper_with_jemalloc
    cmp build/bin/cupper "$home/bin/javac"
}

test_an_overlay_is_removed_a_day_after_its_build_and_the_host_is_untouched() {
    local gone kept
    pretend_jdk jdk 21.0.1
    mkdir jdk/conf && touch jdk/conf/settings
    export XDG_CACHE_HOME=$PWD/cache CUPPER_JDK=$PWD/jdk
    copy_build gone && copy_build kept
    gone=$(gone/bin/cupper --java-home)
    kept=$(kept/bin/cupper --java-home)
    rm -r gone
    touch --date '2 days ago' "$gone/.cupper" "$kept/.cupper"
    ends 0 "$cupper" --java-home
    [[ ! -e $gone && -x $kept/bin/java && -f jdk/conf/settings ]]
}

test_without_a_cache_the_overlay_goes_in_a_private_temporary_folder() {
    touch not-a-folder
    export XDG_CACHE_HOME=$PWD/not-a-folder TMPDIR=$PWD
    java_ends 0 Report java.home
    has out "java.home=$PWD/cupper-$EUID/"
    chmod go+w "cupper-$EUID"
    java_ends 1 Report java.home
    has err "not a private folder"
}
