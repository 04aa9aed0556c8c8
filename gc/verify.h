// -XX:+VerifyHeap: a second, simple trace that shares nothing with the collectors but the list of roots.
#pragma once

// Checks every reference that the roots reach. At the first that is wrong it aborts, naming the object
// and field that hold it. The world is stopped. `when` is "before" or "after".
void verify_heap(const char *when);
