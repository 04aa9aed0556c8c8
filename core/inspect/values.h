// Showing the values of a traced frame. Only one thread at a time may be in here.
#pragma once

#include "dispatch/trace/probes.h"

// Objects are numbered from 1 as they are first shown, and keep their numbers when they move. Numbering
// changes nothing that the program can see, not even an identity hash.
uint32_t object_number(Ref ref);

// As in Java source: 6, 6L, 1.5f, 1.5, null. An object is "Node@3", and a string its first characters in
// quotes.
void value_print(Text *out, Value value);
// Numbers are JSON numbers, where JSON has them. Everything but null is a string otherwise.
void value_print_json(Text *out, Value value);
// Without its package, and with brackets for an array.
void class_print_simple_name(Text *out, const Class *class);
