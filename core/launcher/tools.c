#include "core/launcher/tools.h"

#include <string.h>

#define ALL_MODULES "-J--add-modules=ALL-DEFAULT"

static const Tool tools[] = {
    {"java", NULL, {NULL}},
    {"jar", "jdk.jartool/sun.tools.jar.Main", {NULL}},
    {"jarsigner", "jdk.jartool/sun.security.tools.jarsigner.Main", {NULL}},
    {"javac", "jdk.compiler/com.sun.tools.javac.Main", {ALL_MODULES}},
    {"javadoc", "jdk.javadoc/jdk.javadoc.internal.tool.Main", {ALL_MODULES}},
    {"javap", "jdk.jdeps/com.sun.tools.javap.Main", {NULL}},
    {"jcmd", "jdk.jcmd/sun.tools.jcmd.JCmd", {NULL}},
    {"jconsole",
     "jdk.jconsole/sun.tools.jconsole.JConsole",
     {ALL_MODULES, "-J--add-opens=java.base/java.io=jdk.jconsole", "-J-Djconsole.showOutputViewer",
      "-J-Djdk.attach.allowAttachSelf=true"}},
    {"jdb", "jdk.jdi/com.sun.tools.example.debug.tty.TTY", {NULL}},
    {"jdeprscan", "jdk.jdeps/com.sun.tools.jdeprscan.Main", {NULL}},
    {"jdeps", "jdk.jdeps/com.sun.tools.jdeps.Main", {NULL}},
    {"jfr", "jdk.jfr/jdk.jfr.internal.tool.Main", {NULL}},
    {"jhsdb", "jdk.hotspot.agent/sun.jvm.hotspot.SALauncher", {NULL}},
    {"jimage", "jdk.jlink/jdk.tools.jimage.Main", {NULL}},
    {"jinfo", "jdk.jcmd/sun.tools.jinfo.JInfo", {NULL}},
    {"jlink", "jdk.jlink/jdk.tools.jlink.internal.Main", {ALL_MODULES}},
    {"jmap", "jdk.jcmd/sun.tools.jmap.JMap", {NULL}},
    {"jmod", "jdk.jlink/jdk.tools.jmod.Main", {NULL}},
    {"jnativescan", "jdk.jdeps/com.sun.tools.jnativescan.Main", {NULL}},
    {"jpackage", "jdk.jpackage/jdk.jpackage.main.Main", {NULL}},
    {"jps", "jdk.jcmd/sun.tools.jps.Jps", {NULL}},
    {"jrunscript", "java.scripting/com.sun.tools.script.shell.Main", {ALL_MODULES}},
    {"jshell", "jdk.jshell/jdk.internal.jshell.tool.JShellToolProvider", {NULL}},
    {"jstack", "jdk.jcmd/sun.tools.jstack.JStack", {NULL}},
    {"jstat", "jdk.jcmd/sun.tools.jstat.Jstat", {NULL}},
    {"jstatd", "jdk.jstatd/sun.tools.jstatd.Jstatd", {NULL}},
    {"jwebserver", "jdk.httpserver/sun.net.httpserver.simpleserver.JWebServer", {NULL}},
    {"keytool", "java.base/sun.security.tools.keytool.Main", {NULL}},
    {"rmiregistry", "java.rmi/sun.rmi.registry.RegistryImpl", {NULL}},
    {"serialver", "jdk.compiler/sun.tools.serialver.SerialVer", {NULL}},
};

const Tool *tool_named(const char *name) {
    for (const Tool *tool = tools; tool < tools + COUNT_OF(tools); tool++) {
        if (strcmp(tool->name, name) == 0) return tool;
    }
    return NULL;
}
