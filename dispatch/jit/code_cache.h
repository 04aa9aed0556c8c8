// The memory that compiled code runs in. It is mapped twice, once to be executed and once to be written, so
// no address is ever both.
#pragma once

#include "core/base/util.h"

// It is placed within 2 GB of the VM's own code, which compiled code reaches by 32-bit distances. If that
// cannot be done, the process ends with a message.
void code_cache_start(size_t bytes);

// NULL if the cache is full. Any thread may call these.
const uint8_t *code_cache_take(size_t bytes);
// Where to write what is to be at an address.
uint8_t *code_cache_writable(const uint8_t *address);
// `bytes` is what was asked for.
void code_cache_give_back(const uint8_t *start, size_t bytes);

bool code_cache_contains(uintptr_t address);
size_t code_cache_used_bytes(void);
