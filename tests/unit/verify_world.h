// Verifies a built class among a few others:
//
//     java/lang/Object, with a protected clone     java/lang/Throwable     java/lang/String
//     Animal, and its subclasses Cat and Dog       the interface Pet
//     far/Base, with a protected field `secret` and a protected constructor
//
// Any other class fails to load.
#pragma once

#include "tests/unit/classfile_builder.h"

// Adds a method, and verifies the class, which must be well formed. A failure is left in its `rejection`.
bool world_verify_method(Builder *builder, MethodPlan plan);
// The classes that the last verification loaded, in order, each followed by a space.
const char *world_loaded(void);

// The remaining arguments initialise a MethodPlan.
#define assert_verifies(builder, ...) assert_true(world_accepts(builder, (MethodPlan){__VA_ARGS__}))
#define assert_unverifiable(builder, words, ...) \
    assert_true(world_rejects(builder, "VerifyError", words, (MethodPlan){__VA_ARGS__}))

// These print the rejection when it is not what was expected.
bool world_accepts(Builder *builder, MethodPlan plan);
bool world_rejects(Builder *builder, const char *error, const char *words, MethodPlan plan);
