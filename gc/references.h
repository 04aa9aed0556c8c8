// The collector's part of java.lang.ref.
//
// References whose referents have died are linked through their `discovered` fields into the pending list.
// The class library's Reference Handler thread takes the list, and enqueues them.
#pragma once

#include "core/model/thread.h"
#include "gc/trace.h"

void references_start(void);

// Steps of the trace. Any worker may discover; the other steps are for the collecting thread, which stores
// through the barrier, as the program would.
void references_begin(bool clear_soft);
void references_discover(Tracer *tracer, Ref reference, Shape shape);
void references_clear_dead(Shape shape);
void references_revive_finalizable(void);
// Called once the world runs again.
void references_announce(void);

// The root that holds the list.
const Ref *references_pending_root(void);
bool references_are_pending(void);
Ref references_take_pending(void);
// It may collect.
void references_await_pending(Thread *thread);
