// The collector's part of java.lang.ref.
//
// References whose referents have died are linked through their `discovered` fields into the pending list.
// The class library's Reference Handler thread takes the list, and enqueues them.
#pragma once

#include "core/model/thread.h"
#include "gc/trace.h"

void references_start(void);

// Steps of the trace.
void references_discover(Tracer *tracer, Ref reference, Shape shape);
void references_clear_dead(Tracer *tracer, Shape shape);
void references_revive_finalizable(Tracer *tracer);
// Called once the world runs again.
void references_announce(void);

bool references_are_pending(void);
Ref references_take_pending(void);
// It may collect.
void references_await_pending(Thread *thread);
