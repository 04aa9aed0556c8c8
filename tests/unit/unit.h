// What the unit tests of the VM's layers share. Those layers keep their state in globals, as a VM does, so
// each test gets a process of its own.
#pragma once

// cmocka needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/base/util.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

// Returns the number of tests that failed.
int run_each_alone(const struct CMUnitTest *tests, size_t count);

// Fails the test unless `action(argument)` ends the process with status 1 and `words` in its message.
void assert_refused(void (*action)(const char *), const char *argument, const char *words);
// The same, for a fault that aborts the process.
void assert_aborts(void (*action)(const char *), const char *argument, const char *words);
