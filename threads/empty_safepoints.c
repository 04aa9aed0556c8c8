#include "threads/empty_safepoints.h"

#include <string.h>
#include <sys/prctl.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "threads/placement.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

// Beyond this the stopped threads would not wake between one safepoint and the next.
enum { HIGHEST_RATE = 20000 };

// The requests keep to a grid, so that the time that they take does not lower the rate. A point of the grid
// that passes during a safepoint is left out.
static void *request_forever(void *unused) {
    int64_t period = NANOS_PER_SECOND / (int64_t)options.safepoint_rate;
    placement_leave();
    prctl(PR_SET_TIMERSLACK, 1);
    for (;;) {
        int64_t due = (clock_now() / period + 1) * period;
        _Atomic uint32_t never = 0;
        while (clock_now() < due) futex_wait(&never, 0, due);
        world_lock(NULL);
        world_stop(NULL, "Empty");
        world_resume();
        world_unlock();
    }
    return unused;
}

void empty_safepoints_start(void) {
    if (options.safepoint_rate == 0) return;
    if (options.safepoint_rate > HIGHEST_RATE) refuse("-XX:SafepointRate may be at most %d", HIGHEST_RATE);
    if (scheme_never_polls(polling_scheme))
        refuse("-XX:SafepointRate needs threads that poll; choose another scheme than -XX:Safepoint=none");
    os_spawn("Safepoint timer", request_forever, NULL);
}
