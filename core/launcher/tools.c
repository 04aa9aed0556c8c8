#include "core/launcher/tools.h"

#include <string.h>

#define ALL_MODULES "-J--add-modules=ALL-DEFAULT"

static const Tool tools[] = {
    {"java", .main = NULL},
    {"jar", .main = "jdk.jartool/sun.tools.jar.Main"},
    {"jarsigner", .main = "jdk.jartool/sun.security.tools.jarsigner.Main"},
    {"javac", "jdk.compiler/com.sun.tools.javac.Main", .options = {ALL_MODULES}},
    {"javadoc", "jdk.javadoc/jdk.javadoc.internal.tool.Main", .options = {ALL_MODULES}},
    {"javap", .main = "jdk.jdeps/com.sun.tools.javap.Main"},
    {"jcmd", .main = "jdk.jcmd/sun.tools.jcmd.JCmd"},
    {"jconsole", "jdk.jconsole/sun.tools.jconsole.JConsole",
     .options = {ALL_MODULES, "-J--add-opens=java.base/java.io=jdk.jconsole", "-J-Djconsole.showOutputViewer",
                 "-J-Djdk.attach.allowAttachSelf=true"}},
    {"jdb", .main = "jdk.jdi/com.sun.tools.example.debug.tty.TTY"},
    {"jdeprscan", .main = "jdk.jdeps/com.sun.tools.jdeprscan.Main"},
    {"jdeps", .main = "jdk.jdeps/com.sun.tools.jdeps.Main"},
    {"jfr", .main = "jdk.jfr/jdk.jfr.internal.tool.Main"},
    {"jhsdb", .main = "jdk.hotspot.agent/sun.jvm.hotspot.SALauncher"},
    {"jimage", .main = "jdk.jlink/jdk.tools.jimage.Main"},
    {"jinfo", .main = "jdk.jcmd/sun.tools.jinfo.JInfo"},
    {"jlink", "jdk.jlink/jdk.tools.jlink.internal.Main", .options = {ALL_MODULES}},
    {"jmap", .main = "jdk.jcmd/sun.tools.jmap.JMap"},
    {"jmod", .main = "jdk.jlink/jdk.tools.jmod.Main"},
    {"jnativescan", .main = "jdk.jdeps/com.sun.tools.jnativescan.Main"},
    {"jpackage", .main = "jdk.jpackage/jdk.jpackage.main.Main"},
    {"jps", .main = "jdk.jcmd/sun.tools.jps.Jps"},
    {"jrunscript", "java.scripting/com.sun.tools.script.shell.Main", .options = {ALL_MODULES}},
    // By default it would run snippets in a second VM, through the debugger interface.
    {"jshell", "jdk.jshell/jdk.internal.jshell.tool.JShellToolProvider",
     .default_argument = "--execution=local"},
    {"jstack", .main = "jdk.jcmd/sun.tools.jstack.JStack"},
    {"jstat", .main = "jdk.jcmd/sun.tools.jstat.Jstat"},
    {"jstatd", .main = "jdk.jstatd/sun.tools.jstatd.Jstatd"},
    {"jwebserver", .main = "jdk.httpserver/sun.net.httpserver.simpleserver.JWebServer"},
    {"keytool", .main = "java.base/sun.security.tools.keytool.Main"},
    {"rmiregistry", .main = "java.rmi/sun.rmi.registry.RegistryImpl"},
    {"serialver", .main = "jdk.compiler/sun.tools.serialver.SerialVer"},
};

const Tool *tool_named(const char *name) {
    for (const Tool *tool = tools; tool < tools + COUNT_OF(tools); tool++) {
        if (strcmp(tool->name, name) == 0) return tool;
    }
    return NULL;
}
