# shellcheck shell=bash disable=SC2154 # tests/cli/run sets the variables.
# Ant and Maven, with Cupper as their JAVA_HOME.

test_ant_builds_a_jar_and_forks_a_vm() {
    cat >build.xml <<END
<project default="all">
  <target name="all">
    <echo message="Ant is on \${java.vm.name}"/>
    <javac srcdir="src" destdir="src" includeantruntime="false"/>
    <jar destfile="report.jar" basedir="src"/>
    <java classname="Report" classpath="report.jar" fork="true" failonerror="true" output="child">
      <arg value="java.vm.name"/>
    </java>
  </target>
</project>
END
    mkdir src && cp "$root/tests/cli/java/Report.java" src
    local ant=(env "JAVA_HOME=$overlay" ant)
    # Debian 12's script asks for a security manager, which JDK 25 refuses on HotSpot too.
    JAVA_HOME=$host ant -version >/dev/null 2>&1 ||
        ant=("$overlay/bin/java" -Dant.home=/usr/share/ant -jar /usr/share/ant/lib/ant-launcher.jar)
    ends 0 "${ant[@]}"
    has out "Ant is on Cupper" "BUILD SUCCESSFUL"
    has child Cupper
}

# Offline, Maven takes its plug-ins from Debian's repository, in the versions that are there.
test_maven_builds_a_jar_offline() {
    local plugins=/usr/share/maven-repo/org/apache/maven/plugins goals=() plugin
    for plugin in maven-compiler-plugin:compile maven-jar-plugin:jar; do
        goals+=("org.apache.maven.plugins:${plugin%:*}:$(find "$plugins/${plugin%:*}" -mindepth 1 -maxdepth 1 \
            -printf '%f\n' | sort -V | tail -n 1):${plugin#*:}")
    done
    echo '<project><modelVersion>4.0.0</modelVersion>
        <groupId>test</groupId><artifactId>report</artifactId><version>1</version></project>' >pom.xml
    mkdir -p src/main/java && cp "$root/tests/cli/java/Report.java" src/main/java
    ends 0 env "JAVA_HOME=$overlay" "MAVEN_OPTS=-XX:StatsFile=maven.json" mvn --offline --batch-mode \
        -Dmaven.repo.local=/usr/share/maven-repo -Dmaven.compiler.source=17 -Dmaven.compiler.target=17 "${goals[@]}"
    jq --exit-status .config.dispatch maven.json
    ends 0 "$overlay/bin/java" -cp target/report-1.jar Report java.vm.name
    has out Cupper
}
