// What happens to a graph after parsing, in this order.
#pragma once

#include "dispatch/optimize/graph.h"
#include "dispatch/translate/builder.h"

// Removes phis that have one value, and instructions whose values nothing uses.
void graph_clean(Graph *graph);
// Marks the accesses to elements that need no check of their index.
void graph_prove_bounds(Graph *graph);
// Moves arithmetic out of loops, and adds instructions that put constants in slots where others need them.
// For machine code a small number is cheaper to make again than to keep.
void graph_place(Graph *graph, bool is_for_machine_code);
// Gives each value a slot, and lists the live references at each site.
void graph_allocate_slots(Graph *graph);
// Orders the blocks and emits their instructions.
Builder graph_emit(Graph *graph);
