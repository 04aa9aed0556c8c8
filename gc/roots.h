// The roots: the references outside the heap that the collector knows of. They are exact.
#pragma once

#include "core/model/loader.h"
#include "core/model/thread.h"

typedef enum Strength { HANDLE_STRONG, HANDLE_WEAK } Strength;

// A handle that lasts until it is freed. A weak one holds null once its object has died, and never keeps it
// alive. Any thread may make and free them; neither collects.
Handle global_handle_new(Strength strength, Ref ref);
void global_handle_free(Handle handle);
bool global_handle_is(Strength strength, Handle handle);

// For all of these the world is stopped. The visitor may be given places that hold null.
void roots_visit_thread(Thread *thread, RootVisitor *visit, void *context);
void roots_visit_loader(const Loader *loader, RootVisitor *visit, void *context);
void roots_visit_global_handles(Strength strength, RootVisitor *visit, void *context);
