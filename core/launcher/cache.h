// Where overlays are kept: one for each pair of a launcher and a host, at a path that survives rebuilds.
#pragma once

#include "core/launcher/host.h"
#include "core/launcher/overlay.h"

// Returns a current overlay, in the user's cache folder or else in a private temporary one. Making a new
// one also removes those that are abandoned. Ends the process with a message if nothing can be written.
Overlay cache_overlay(const char *launcher, const Host *host);
