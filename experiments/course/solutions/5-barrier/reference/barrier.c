// A generational write barrier, which remembers an old object at the first store of a young one into it.

#include "experiments/course/5-barrier/given/barrier.h"

static bool is_young(Ref ref) {
    return ref != 0 && !is_old(ref);
}

// The plain load spares most stores the atomic operation.
static void remember_once(Ref holder) {
    _Atomic uint32_t *state = &object_at(holder)->state;
    if ((load_relaxed(state) & STATE_REMEMBERED) != 0) return;
    if ((atomic_fetch_or(state, STATE_REMEMBERED) & STATE_REMEMBERED) == 0) remember(holder);
}

void on_store(Ref holder, Ref *place, Ref value) {
    (void)place;
    if (is_old(holder) && is_young(value)) remember_once(holder);
}

void on_copy(Ref holder, Ref *to, const Ref *from, size_t count) {
    for (size_t i = 0; i < count; i++) on_store(holder, &to[i], from[i]);
}

void on_forget(Ref holder) {
    atomic_fetch_and(&object_at(holder)->state, ~(uint32_t)STATE_REMEMBERED);
}
