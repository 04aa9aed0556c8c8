// The bytecode and the source of the methods in a recording. Only one thread at a time may be in here.
#pragma once

#include "core/model/class.h"

// Methods are numbered from 0 as they are first seen. All about them is copied then, as they may be unloaded.
uint32_t program_text_number(const Method *method);
// Appends the members `methods` and `sources` of the page's data.
void program_text_add_all(Text *out);
