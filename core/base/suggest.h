// Guessing what a mistyped name was meant to be.
#pragma once

#include "core/base/text.h"

// Appends " did you mean 'x'?" if one of the choices is close to the first `length` bytes of `typed`.
void suggest(Text *message, const char *typed, size_t length, const char *const *choices, size_t count);
