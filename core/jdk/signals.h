// Signals that Java code handles, through jdk.internal.misc.Signal.
#pragma once

#include "core/model/thread.h"

// Starts the thread that passes them on. It may collect and throw.
void signals_start(Thread *thread);
