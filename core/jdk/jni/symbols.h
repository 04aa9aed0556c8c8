// Finding the C function of a native method by its name, as the JNI specification lays down.
#pragma once

#include "core/runtime/library.h"

// Searches the libraries of the method's loader. It may collect, and if there is no such function it throws
// UnsatisfiedLinkError and returns NULL.
void *native_symbol_find(Thread *thread, const Method *method);
