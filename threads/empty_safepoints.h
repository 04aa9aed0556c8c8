// -XX:SafepointRate: safepoints in which nothing is done, so that stopping can be studied by itself.
#pragma once

// Starts the thread that requests them, if the option is given.
void empty_safepoints_start(void);
