// The host's launcher library, libjli, which parses the command line, loads the VM and calls `main`.
#pragma once

#include "core/launcher/host.h"
#include "core/launcher/tools.h"

// Runs a tool of the host on the VM in the overlay at `java_home`. Returns the exit status.
int jli_launch(const Host *host, const char *java_home, const Tool *tool, int argc, char **argv);
