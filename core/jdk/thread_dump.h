// The list of all threads and their stacks that SIGQUIT prints.
#pragma once

#include "core/model/thread.h"

// It stops the world, and writes to standard output.
void thread_dump_print(Thread *self);
