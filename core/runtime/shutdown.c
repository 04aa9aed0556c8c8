#include "core/runtime/shutdown.h"

#include "core/model/observer.h"
#include "core/runtime/stats.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

void vm_finish(Thread *thread) {
    world_lock(thread);
    stats_write(thread);
    // Otherwise a daemon thread could call into a native library whose destructors have run.
    if (!scheme_never_polls(polling_scheme)) world_stop(thread, "Exit");
    OBSERVE(finish);
}

void vm_halt(Thread *thread, int status) {
    vm_finish(thread);
    if (host_hooks.exit != NULL) host_hooks.exit(status);
    exit(status);
}
