// Running Java methods: the way in from C, and the choice of engine and translation level.
#pragma once

#include "core/model/engine.h"
#include "core/model/thread.h"

// The engines, ending in NULL. The first is the default, and the first interpreter is the fastest.
extern const Engine *const engines[] INTERNAL;
extern const Engine *engine INTERNAL;

// Each level includes the one before. The last is the default.
typedef enum Translation {
    TRANSLATE_PLAIN,
    TRANSLATE_FOLD,
    TRANSLATE_FUSE,
    TRANSLATE_INLINE,
    TRANSLATION_COUNT,
} Translation;

extern const char *const translation_names[TRANSLATION_COUNT] INTERNAL;
extern const char *const translation_summaries[TRANSLATION_COUNT] INTERNAL;
extern Translation translation INTERNAL;

// The entry of every method that has not been translated.
extern Instruction untranslated_entry INTERNAL;

// The collector and the polling scheme must have been chosen already.
void dispatch_start(const Engine *chosen, Translation level);

// Calls exactly this method, whose class is initialised or being so, with one slot for each argument. The
// arguments are copied before anything can collect. If it throws, the result is 0 and the exception pending.
Slot dispatch_call(Thread *thread, Method *method, const Slot *arguments);

// Calls a class's <clinit>, which is never called again, so that its code need not be kept.
void dispatch_call_initializer(Thread *thread, Method *initializer);

// Whether the C stack has room for the VM to recurse further. If not, it throws StackOverflowError.
bool dispatch_check_c_stack(Thread *thread);

// The runtime calls this for each method that a new class overrides, before the class can have an instance.
void dispatch_note_override(Method *method);

// For a signal handler. Returns false unless the fault was in a load that is meant to fault at times.
bool dispatch_resume_after_fault(ucontext_t *context);
