// What the collector of assignment 5 gives its barrier, and what it needs from it.
#pragma once

#include "gc/marks.h"

// A bit of an object's `state` that is the barrier's own. It is clear in a new object. The other bits hold
// the lock and the identity hash, and other threads may change them at any time.
enum { STATE_REMEMBERED = 1 << 3 };

// `ref` is not null. An object is old once it has survived a collection.
ALWAYS_INLINE bool is_old(Ref ref) {
    return is_marked(ref);
}

// Adds an object to the remembered set, which the next collection scans and empties. It is slow.
void remember(Ref holder);

// The barrier. Many threads call the first two at once.

// The program has just stored `value`, which may be null, at `place` in `holder`.
void on_store(Ref holder, Ref *place, Ref value);
// The program is about to copy references into the array `holder`. `on_store` is not called for them.
void on_copy(Ref holder, Ref *to, const Ref *from, size_t count);
// A collection has taken the object out of the remembered set. The world is stopped.
void on_forget(Ref holder);
