// -XX:+CountOps. Every instruction then has the head `tally`, which counts it and goes on to its real handler
// in the same engine. So the code is laid out, optimised and fused just as it is without the option.
#pragma once

#include <jansson.h>

// The counts so far, over all threads, as the stats file has them.
json_t *counting_describe(void);
