// The limits that Linux's control groups, of version 1 or 2, set on the process. A limit of a group holds for
// all the groups below it, so these return the tightest on the way to the top, or INFINITY if there is none.
//
// `root` stands before /proc and /sys. It is "" except in tests.
#pragma once

// A quota of CPU time, in processors.
double control_group_cpus(const char *root);
double control_group_memory_bytes(const char *root);
