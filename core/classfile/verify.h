// The bytecode verifier (JVMS 4.9 and 4.10). Code that passes cannot crash the translator or an engine.
#pragma once

#include "core/classfile/classfile.h"

// What the verifier needs to know of another class. It never asks about an array class.
typedef struct ClassFacts {
    const ClassFile *file;
    const struct ClassFacts *super; // NULL for java.lang.Object.
} ClassFacts;

typedef struct Hierarchy {
    void *context;
    // The class being verified. Its own name means itself, and is never passed to `load`.
    const ClassFacts *self;
    // Loads a class as the verified class's loader sees it. On failure it returns NULL, with a Java
    // exception pending that the verifier leaves alone.
    const ClassFacts *(*load)(void *context, const Symbol *name);
    // Whether a class is in the run-time package of the verified class.
    bool (*same_package)(void *context, const ClassFacts *other);
} Hierarchy;

// Verifies every method. On failure it returns false, and fills `rejection` unless `load` failed, in which
// case `rejection->error_class` is NULL.
bool verify_class(const Hierarchy *hierarchy, Rejection *rejection);
