// Guard page: every poll is a bare load from one page, with no test and no branch. Arming takes away the
// right to read the page, and the handler of the fault sends the thread to the poll's slow path.
// So polls are cheapest here, and stopping is dearest.

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "core/model/polling.h"

static void guard_page_set_armed(Thread *threads, bool armed) {
    (void)threads;
    if (mprotect(heap_base - GUARD_BELOW_HEAP, memory_page_size(), armed ? PROT_NONE : PROT_READ) != 0) {
        fatal("cannot change the protection of the guard page: %s", strerror(errno));
    }
}

const PollingScheme guard_page_polling = {
    .name = "guard-page",
    .summary = "a bare load, which faults when its page is protected",
    .poll = POLL_GUARD_PAGE,
    .set_armed = guard_page_set_armed,
};
