// How much more a program can allocate in a mark-region space where nothing moves, going by what it has
// lately.
//
// That is less than the free memory. Many gaps are too small to be used. And small objects leave a survivor
// in every block that they are given, so that a large one would soon find no pages.
#pragma once

#include "gc/collection.h"

// Call these in the pause that ends a collection: the first before it frees anything, and the second last.
void forecast_learn(const Collection *collection);
void forecast_restart(const Collection *collection);

// The free pages that small objects should leave alone.
size_t forecast_kept_for_large(void);
// The bytes until either kind of object finds no room.
size_t forecast_room(void);
