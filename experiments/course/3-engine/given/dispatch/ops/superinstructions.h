// The engine of this assignment has no superinstructions, so that it compiles quickly.
#pragma once

#define SUPERINSTRUCTIONS(X)
