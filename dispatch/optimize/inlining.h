// Which calls to inline.
#pragma once

#include "dispatch/optimize/parser.h"

// For a call on the parser's path, a share of which goes to the method. If the answer is yes, it fills in the
// estimates for the method's baseline code.
bool inlining_accepts(Parser *p, const Method *method, float share, Estimates *estimates);
