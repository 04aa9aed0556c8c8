// Finding a method's loops, the ones to invert, and the blocks whose counts make up a profile.
#pragma once

#include "dispatch/translate/flow.h"

// Fills in each block's part that is marked as coming from here.
void loops_find(Flow *flow, bool inverts);
