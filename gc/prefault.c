#include "gc/prefault.h"

#include <stdlib.h>

#include "core/base/memory.h"
#include "core/base/os.h"
#include "threads/placement.h"

// It keeps half as much again as is in use ahead of the program, up to so many steps.
enum { MOST_STEPS_AHEAD = 8 };

static Frontier *_Atomic frontiers;
static bool has_own_processor;
static _Atomic bool is_suspended;
static _Atomic uint32_t requests; // A futex.

void prefault_register(Frontier *frontier) {
    if (frontiers == NULL) has_own_processor = os_usable_cpus() > 1;
    frontier->next = frontiers;
    frontiers = frontier;
}

// It changes nothing, even in a page that has come into use meanwhile. Asking the kernel with madvise() would
// hold a lock that arming a guard page needs.
__attribute__((disable_sanitizer_instrumentation)) static void touch(char *start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += memory_page_size())
        __atomic_fetch_or((volatile char *)start + offset, 0, __ATOMIC_RELAXED);
}

static bool touch_next(Frontier *frontier) {
    size_t bytes = (size_t)labs(frontier->step);
    size_t offset = frontier->touched;
    do {
        if (offset + bytes > frontier->wanted) return false;
    } while (!atomic_compare_exchange_weak(&frontier->touched, &offset, offset + bytes));
    touch(frontier->step > 0 ? frontier->start + offset : frontier->start - offset - bytes, bytes);
    return true;
}

static void *touch_forever(void *unused) {
    placement_leave();
    for (;;) {
        uint32_t seen = requests;
        bool has_touched = false;
        for (Frontier *frontier = frontiers; frontier != NULL && !is_suspended; frontier = frontier->next)
            has_touched |= touch_next(frontier);
        if (!has_touched) futex_wait(&requests, seen, NO_DEADLINE);
    }
    return unused;
}

void prefault_expect(Frontier *frontier, size_t used, size_t needed, size_t most) {
    if (is_suspended) return;
    size_t step = (size_t)labs(frontier->step);
    size_t ahead = has_own_processor ? MIN(used / 2, MOST_STEPS_AHEAD * step) : 0;
    size_t wanted = MIN(MAX(used, needed) + ahead, most) / step * step;
    if (frontier->touched < used) frontier->touched = align_up(used, step);
    if (wanted <= frontier->touched) return;
    bool is_news = wanted > frontier->wanted;
    frontier->wanted = wanted;
    if (is_news && has_own_processor) {
        if (requests++ == 0) os_spawn("Prefault", touch_forever, NULL);
        futex_wake_all(&requests);
    }
    // What a pause needs is better waited for by one thread now than by all of them then.
    if (needed > used && frontier->touched < needed) touch_next(frontier);
}

void prefault_now(Frontier *frontier, size_t bytes) {
    frontier->wanted = align_up(bytes, (size_t)labs(frontier->step));
    while (touch_next(frontier)) continue;
}

void prefault_forget(Frontier *frontier, size_t offset) {
    size_t step = (size_t)labs(frontier->step);
    frontier->touched = MIN(frontier->touched, offset / step * step);
}

void prefault_suspend(bool suspends) {
    is_suspended = suspends;
    // What was left undone is asked for again.
    for (Frontier *frontier = frontiers; frontier != NULL; frontier = frontier->next) frontier->wanted = 0;
}
