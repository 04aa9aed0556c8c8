// An overlay is a folder that looks like a JDK and in which the only VM is Cupper. It is every program's
// java.home, so the tools and child JVMs that a program starts run on Cupper too.
//
//     bin/*                  copies of the launcher, which tells from its name which tool it is
//     lib/server/libjvm.so   a link to Cupper's VM
//     .cupper/               links that name the host and the original launcher, and the stamp
//     all else               links into the host, leaving out its VMs
//
// The VM takes java.home from the path by which it was loaded, and the host from where lib/libjava.so leads.
#pragma once

#include "core/launcher/path.h"

typedef struct Overlay {
    Path home;
    Path host;
    Path launcher; // The original, beside which the VM lies in ../lib/cupper.
} Overlay;

// Returns false if `home` is not an overlay.
bool overlay_read(const char *home, Overlay *overlay);

// Whether the overlay is complete, and neither its launcher nor its host has changed since it was written.
bool overlay_is_current(const Overlay *overlay);

// Makes the overlay, or brings it up to date in place. Each file is replaced atomically, so programs that
// run from it meanwhile are not disturbed. Returns false, with errno set, if the folder cannot be written.
bool overlay_write(const Overlay *overlay);

// Whether the overlay's launcher or host is gone, so that nothing can run from it again.
bool overlay_is_abandoned(const char *home);
