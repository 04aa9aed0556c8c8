// Telling people and profilers about machine code.
#pragma once

#include "core/model/code.h"

// Appends a disassembly. Capstone is loaded for that, the first time.
void listing_disassemble(Text *text, const uint8_t *start, size_t bytes);
// Adds a line to /tmp/perf-PID.map, where `perf` looks for the names of compiled code.
void listing_tell_perf(const Code *code, const uint8_t *start, size_t bytes);
