// The collector's workers, and how they share work.
//
// Each worker keeps its work on a private stack, which takes no atomic operation to use. While another worker
// is idle, it offers a part of that stack to be stolen. The first worker is whichever thread collects. The
// others wake only once there has proved to be enough to do, and until then the first uses no atomics at all.
#pragma once

#include "core/model/loader.h"
#include "gc/collection.h"

typedef VECTOR(Ref) RefList;
// An item of work. Its meaning is up to the function that drains the stacks.
typedef uint64_t Work;

// One worker's state.
typedef struct Tracer {
    Work *top;
    Work *bottom;
    bool is_shared;    // Other workers may be running.
    uint16_t owner_id; // For ownership.h, like the last three.

    size_t words;                          // The size of the objects that it has kept.
    uint32_t *live_words;                  // Its part of `block_live_words`.
    Buffer bump;                           // Where its copies go in the bump space,
    Buffer hole;                           // and in the mark-region space,
    Buffer overflow;                       // or if they do not fit that.
    RefList references[SHAPE_PHANTOM + 1]; // By shape, Reference objects whose referents it did not follow.
    VECTOR(Ref *) remembered;              // Slots of old objects that still refer to young ones.
    size_t tallies[2];                     // For the collector to count in. They start each trace at 0.

    uint32_t claims;
    uint32_t waits;
    _Alignas(64) _Atomic uint32_t passes;
} Tracer;

// Empties a worker's stack. It calls `workers_share` every few microseconds.
typedef void Drain(Tracer *tracer);

// Sets the number of workers from the options.
void workers_start(void);
uint32_t workers_count(void);
// Worker 0 is the caller's.
Tracer *worker_tracer(uint32_t number);
// Lets only so many workers run at once, which leaves processors to the program. 0 lifts the limit.
void workers_set_limit(uint32_t wanted);
// Starts a new job, on which the first worker is alone until it has done enough to justify waking the others.
void workers_begin(void);
// Returns how many workers have had a part in the job, and gives back the memory of deep stacks.
uint32_t workers_end(void);

// Runs `drain` until no worker has any work left.
void workers_drain(Drain *drain);
// Offers work if a worker is idle. That may set `is_shared`, and changes `bottom`.
void workers_share(Tracer *tracer);
// One turn of a loop that waits for another worker.
void workers_idle(uint32_t tries);
// Calls `task` with each number below `count`, in parallel and in no order.
void workers_for_each(size_t count, void (*task)(size_t number));

// Runs the following statement for each worker's Tracer.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define each_tracer(tracer)                                          \
    for (uint32_t number_ = 0; number_ < workers_count(); number_++) \
        for (Tracer *tracer = worker_tracer(number_); tracer != NULL; tracer = NULL)
// NOLINTEND(bugprone-macro-parentheses)

// Starts a thread for the collector's own use, placed as -XX:Pin says.
void workers_spawn(const char *name, void *(*run)(void *argument), void *argument);
