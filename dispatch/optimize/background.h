// The compiler thread, which makes better code while the program goes on in the baseline code.
//
// It is no Java thread, and safepoints do not know of it. It looks at the heap only in the first stage of a
// compilation, which a collection makes it give up and start again.
#pragma once

#include "core/model/thread.h"

// Whether there is such a thread. Without it, whichever thread finds code hot compiles it.
bool background_is_used(void);

// Queues the compilation of baseline code, for which the caller has set `History.is_being_optimized`.
void background_request(const Code *baseline, uint32_t entry);
// If that request has waited too long for its turn, takes it off the queue for the caller to carry out.
bool background_take_back(const Code *baseline, uint32_t entry);

// Between `background_pause` and `background_resume`, waits until the thread has no code in hand.
void background_await_idle(void);
// The same, and then drops the requests for a loader's methods.
void background_forget(const Loader *loader);
