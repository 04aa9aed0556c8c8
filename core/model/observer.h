// How the VM tells core/inspect what it does. Every hook is NULL unless an option asks for it, is set before
// any Java code runs, and stands off the fast paths. None collects or throws.
#pragma once

#include "core/model/thread.h"

typedef enum ClassEvent {
    CLASS_WAS_LOADED,
    CLASS_WAS_VERIFIED,
    CLASS_WAS_TRUSTED, // It was linked without being verified.
    CLASS_WAS_REJECTED,
    CLASS_BEGINS_INITIALIZING,
    CLASS_WAS_INITIALIZED,
    CLASS_FAILED_TO_INITIALIZE,
} ClassEvent;

struct Step;

typedef struct Observer {
    // The translator asks these two, for dispatch/trace/notes.h.
    bool (*traces)(const Method *method);
    bool (*lists)(const Method *method);
    void (*step)(Thread *thread, const struct Step *step);
    // The instruction at `word` has just been resolved and rewritten.
    void (*site_rewritten)(const Code *code, uint32_t word);
    void (*class_event)(const Class *class, ClassEvent event);
    // An outcome has been settled for good. `place` may be the cache of an entry of the constant pool.
    void (*resolved)(const Class *from, const void *place, bool succeeded);
    // Just before and just after a collector's work, with the world stopped.
    void (*pause)(const Collection *collection, bool is_over);
    // The world is stopped for good, unless the scheme never polls.
    void (*finish)(void);
} Observer;

extern Observer observer INTERNAL;

#define OBSERVE(hook, ...) (unlikely(observer.hook != NULL) ? observer.hook(__VA_ARGS__) : (void)0)
