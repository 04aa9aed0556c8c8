// The host: the installed JDK that supplies the class library, its native libraries and the tools.
#pragma once

#include "core/launcher/path.h"

typedef struct Host {
    Path home;        // With no symbolic link in it.
    char version[64]; // As the JDK's `release` file gives it: "21.0.10".
} Host;

// Chooses $CUPPER_JDK, else $JAVA_HOME, else the JDK of `java` on the PATH. An overlay stands for its host.
// `launcher` is the running program, which is passed over if the PATH offers it as `java`.
Host host_find(const char *launcher);

// Ends the process with a message if the folder is not a JDK that Cupper supports. `source` says, for
// that message, what named the folder.
Host host_at(const char *home, const char *source);

// Whether an option such as "-zero" names one of the host's own VMs.
bool host_has_vm(const Host *host, const char *option);
