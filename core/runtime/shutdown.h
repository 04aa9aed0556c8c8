// The end of the VM.
#pragma once

#include "core/model/thread.h"

// Writes the stats file, and stops every other thread for good. The caller is left holding the world lock.
void vm_finish(Thread *thread);
// That, and ends the process.
_Noreturn void vm_halt(Thread *thread, int status);
