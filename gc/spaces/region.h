// The mark-region space, after Blackburn and McKinley's Immix.
//
// Blocks are divided into lines, and each run of lines that no marked object lies on is a hole, to be filled
// by bumping. Nothing is swept, and lines have no marks of their own: whoever looks for a hole reads the
// objects' mark bits. Objects stay where they are, except that a collection may empty the sparsest blocks as
// it traces, or slide objects together afterwards.
#pragma once

#include "gc/evacuate.h"

enum { LINE_WORDS = 16 };

// Gives the allocator a hole, or a block if `reserve` bytes stay free. Returns the bytes added, or 0.
size_t region_refill(Allocator *allocator, size_t bytes, size_t reserve);
// The free bytes in the blocks whose holes have not been handed out. Some lie on lines that are in use.
size_t region_recyclable_bytes(void);

Ref region_find_room(Tracer *tracer, uint32_t words);

// A Placer. Under a generational collector the copy is old.
ALWAYS_INLINE Destination region_place(Tracer *tracer, uint32_t words, uint32_t state) {
    Ref copy = buffer_take(&tracer->hole, words);
    return (Destination){likely(copy != 0) ? copy : region_find_room(tracer, words), state | STATE_WATCHED,
                         true};
}

// For `evacuate_end`.
void region_adopt(Ref block);
// After a young trace. It keeps what is left of the workers' blocks for the next.
void region_keep_buffers(void);

// A full trace of this space and the large objects, which also evacuates blocks that are condemned already.
// It empties the sparsest blocks too, as far as their objects fit in `room` bytes.
void region_trace(Collection *collection, size_t room);
// After a full trace. It frees the empty blocks and the dead large objects, and finds the blocks with holes.
// It compacts the space if the collection's effort asks for that, or if much free memory is in pieces.
void region_reclaim(Collection *collection);

// For marking while the program runs: `region_begin_marking` switches to a table of clear mark bits, and
// returns the old one, in which holes are still looked for until `region_reclaim`. Meanwhile, all that is
// allocated counts as marked.
uint64_t *region_begin_marking(uint64_t *clear_bits);

// For a collector's `check_edge`: after a collection, whatever is reachable here must be marked.
const char *region_check_edge(Ref holder, const Ref *slot, bool collected);
