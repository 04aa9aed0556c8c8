// A generational write barrier. experiments/course/5-barrier/given/barrier.h says when each function is
// called.

#include "experiments/course/5-barrier/given/barrier.h"

void on_store(Ref holder, Ref *place, Ref value) {
    (void)holder, (void)place, (void)value;
}

void on_copy(Ref holder, Ref *to, const Ref *from, size_t count) {
    (void)holder, (void)to, (void)from, (void)count;
}

void on_forget(Ref holder) {
    (void)holder;
}
