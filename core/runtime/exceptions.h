// Throwing exceptions from C, and wording their messages. upcalls.h declares the rest.
// Each `throw_` function may collect, and replaces any exception that is pending.
#pragma once

#include "core/runtime/library.h"

// Makes the errors that must be at hand when nothing more can be allocated or loaded.
void exceptions_start(Thread *thread);

// Whether an exception is pending that is of this boot class.
bool exception_is(const Thread *thread, const char *class_name);
// Clears the pending exception, and returns it.
Handle exception_take(Thread *thread);

// `message` may be NULL.
void throw_of_class(Thread *thread, Class *class, const char *message);
// The pending exception, if there is one, becomes the cause.
void throw_caused(Thread *thread, const char *class_name, const char *message);
// The message is the name of `subject`.
void throw_about_class(Thread *thread, const char *class_name, const Class *subject);
// Throws a new exception with the class, message and cause of an earlier one.
void throw_again(Thread *thread, Handle earlier);
// UnsupportedOperationException, for a feature of HotSpot's that Cupper does not have.
void throw_unsupported(Thread *thread, const char *feature);
// Frees the rejection's message.
void throw_rejection(Thread *thread, Rejection *rejection);

// These append to a message, in HotSpot's words, and do not collect.

// 'app'
void describe_loader(Text *text, const Loader *loader);
// A and B are in unnamed module of loader 'app'. `second` may be NULL.
void describe_class_home(Text *text, const Class *first, const Class *second, bool with_parent);
// 'void A.f(int)'. `holder` may be NULL.
void describe_method(Text *text, const Class *holder, const Symbol *name, const Symbol *descriptor);
// java.lang.Error: message
void describe_exception(Text *text, Ref exception);
