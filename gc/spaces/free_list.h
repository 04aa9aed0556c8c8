// The segregated free-list space. Each block holds cells of one size class, and objects never move.
//
// Sweeping is lazy. A collection only marks, and frees the blocks in which it marked nothing. The other
// blocks are swept a piece at a time, as threads need cells: each unmarked cell is free.
//
// A few survivors can tie every block to a size that is no longer wanted. Then a size class that has run out
// cuts cells from the gaps in the blocks of others.
#pragma once

#include "core/model/collector.h"

void free_list_start(void);
// Fills the allocator's list for objects of this size. Returns the bytes added, or 0 if there is no room.
size_t free_list_refill(Allocator *allocator, size_t bytes);
// Before and after marking.
void free_list_prepare(void);
void free_list_reclaim(void);
// Whether an object lies where the space has a cell in use. For the heap verifier.
bool free_list_holds(Ref ref);
