// Keeps libjli from choosing any VM but Cupper.
#pragma once

#include "core/base/options.h"
#include "core/launcher/host.h"
#include "core/launcher/tools.h"

// Returns `arguments` with `choice`, an -XXaltjvm option, after the program's name, and no other choice of
// a VM. -server and -client are dropped; any other ends the process with a message. The result ends in NULL.
StringList vm_choice_impose(const StringList *arguments, const char *choice, const Tool *tool,
                            const Host *host);
