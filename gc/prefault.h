// Having the kernel supply memory before it is needed.
//
// The first touch of a page takes longer than filling it with objects, and in a virtual machine many times as
// long. So a thread does that a little ahead of the program, and of the next pause.
#pragma once

#include "core/base/util.h"

// Memory that comes into use from one end.
typedef struct Frontier {
    char *start;
    ptrdiff_t step; // How much is touched at once. If it is negative, the memory lies below `start`.
    _Atomic size_t touched;
    _Atomic size_t wanted;
    struct Frontier *next;
} Frontier;

// Call it during start-up or a pause. The frontier lasts for good.
void prefault_register(Frontier *frontier);
// Says that `used` bytes have been reached already, that a pause is about to need `needed`, and that no more
// than `most` may be touched. If the pause is not provided for yet, the caller does a step of the work.
void prefault_expect(Frontier *frontier, size_t used, size_t needed, size_t most);
// Touches so many bytes before it returns.
void prefault_now(Frontier *frontier, size_t bytes);
// Says that memory from this offset on has gone back to the kernel.
void prefault_forget(Frontier *frontier, size_t offset);
// In a pause, the collector's workers need every processor.
void prefault_suspend(bool suspends);
