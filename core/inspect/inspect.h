// Seeing inside the VM: traces, listings, logs, the stepping page and the profiler. docs/inspecting.md is the
// manual.
//
// This layer is above the runtime. The layers below know it only as the hooks of core/model/observer.h.
#pragma once

// Sets the hooks that the options ask for, and opens their files. It comes before any class is loaded.
void inspect_start(void);
