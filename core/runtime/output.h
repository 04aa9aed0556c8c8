// Where the VM's reports and its tools write.
#pragma once

#include <stdio.h>

#include "core/base/text.h"

// Opens a file at start-up, so that a long run is not lost at its end. `what` names it in a message.
FILE *output_open(const char *path, const char *what);
// Warns if anything that was written to it is lost.
void output_close(FILE *file, const char *path, const char *what);

// Writes to standard output at once, so that it falls in place among the program's own lines. A class file's
// names may hold control characters, and these do not reach the terminal.
void output_print(const Text *text);
