// Compaction: sliding marked objects together, in their order, without any free memory to work in.
//
// One pass works out where the objects will go, and a second moves them and updates their references. In
// between, the new address of any object comes from a small side table and a count of bits, as in Kermany and
// Petrank's Compressor. Objects slide only within a stretch of blocks, so workers can take a stretch each.
#pragma once

#include "gc/collection.h"
#include "gc/pages.h"

// Compacts the blocks of one kind, just after a full trace that has marked every live object in the heap.
// Blocks that are more than `occupancy` percent full stay as they are, and so do those with a pinned array.
// It frees the blocks that it empties. The marks and `block_live_words` follow the objects.
void compact(Collection *collection, BlockKind kind, uint32_t occupancy);
