// Choosing classes and methods by name. A list has commas between its patterns, in which `*` stands for any
// text and `?` for any character. A pattern that starts with `*` matches only the program's own classes.
#pragma once

#include "core/model/class.h"

// Whether a class is neither the JDK's nor one that the JDK has generated.
bool class_is_programs(const Class *class);

bool patterns_match_class(const char *list, const Class *class);
// Matches "package.Class.method".
bool patterns_match_method(const char *list, const Method *method);
void patterns_warn_unmatched(const char *option, const char *list);
