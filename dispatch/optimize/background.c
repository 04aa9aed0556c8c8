#include "dispatch/optimize/background.h"

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/model/upcalls.h"
#include "dispatch/dispatch.h"
#include "dispatch/optimize/compilation.h"
#include "threads/placement.h"

// When the program keeps every processor busy, the compiler thread falls behind.
#define LONGEST_WAIT (50 * NANOS_PER_MILLI)

typedef struct Request {
    const Code *baseline; // NULL once it has been taken back.
    uint32_t entry;
    int64_t made_at;
} Request;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // Guards all of these.
static pthread_cond_t has_work = PTHREAD_COND_INITIALIZER;
static pthread_cond_t has_moved_on = PTHREAD_COND_INITIALIZER;
static VECTOR(Request) queue;
static size_t served; // The requests before this one are done with.
static enum { IDLE, READING_HEAP, FINISHING } stage;
static _Atomic bool is_paused;
static bool has_started;

// The handlers that fold constants want one, and nothing in it.
static Thread stand_in;

bool background_is_used(void) {
    static _Atomic uint32_t cpus;
    if (cpus == 0) cpus = os_usable_cpus();
    bool is_repeatable = options.batch || options.compile_all || options.count_ops;
    return engine->compiler != NULL && !is_repeatable && cpus > 1;
}

static bool has_request(void) {
    while (served < queue.count && queue.items[served].baseline == NULL) served++;
    if (served == queue.count) served = queue.count = 0;
    return served < queue.count;
}

// It holds the lock before and after, and not meanwhile.
static void serve(Request request) {
    stage = READING_HEAP;
    pthread_mutex_unlock(&lock);
    Compilation *compilation = compilation_begin(&stand_in, request.baseline, request.entry, &is_paused);
    pthread_mutex_lock(&lock);
    stage = FINISHING;
    pthread_cond_broadcast(&has_moved_on);
    if (compilation != NULL) {
        pthread_mutex_unlock(&lock);
        compilation_finish(compilation);
        pthread_mutex_lock(&lock);
    } else {
        queue.items[--served] = request;
    }
    stage = IDLE;
    pthread_cond_broadcast(&has_moved_on);
}

static void *serve_forever(void *unused) {
    placement_leave();
    pthread_mutex_lock(&lock);
    for (;;) {
        while (is_paused || !has_request()) pthread_cond_wait(&has_work, &lock);
        serve(queue.items[served++]);
    }
    return unused;
}

void background_request(const Code *baseline, uint32_t entry) {
    pthread_mutex_lock(&lock);
    if (!has_started) os_spawn("Compiler", serve_forever, NULL);
    has_started = true;
    vector_push(&queue, (Request){baseline, entry, clock_now()});
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&has_work);
}

bool background_take_back(const Code *baseline, uint32_t entry) {
    int64_t overdue = clock_now() - LONGEST_WAIT;
    bool is_taken = false;
    pthread_mutex_lock(&lock);
    for (size_t i = served; !is_taken && i < queue.count && queue.items[i].made_at < overdue; i++) {
        is_taken = queue.items[i].baseline == baseline && queue.items[i].entry == entry;
        if (is_taken) queue.items[i].baseline = NULL;
    }
    pthread_mutex_unlock(&lock);
    return is_taken;
}

void background_pause(void) {
    pthread_mutex_lock(&lock);
    is_paused = true;
    while (stage == READING_HEAP) pthread_cond_wait(&has_moved_on, &lock);
    pthread_mutex_unlock(&lock);
}

void background_resume(void) {
    pthread_mutex_lock(&lock);
    is_paused = false;
    if (served < queue.count) pthread_cond_signal(&has_work);
    pthread_mutex_unlock(&lock);
}

void background_await_idle(void) {
    pthread_mutex_lock(&lock);
    while (stage != IDLE) pthread_cond_wait(&has_moved_on, &lock);
    pthread_mutex_unlock(&lock);
}

void background_forget(const Loader *loader) {
    background_await_idle();
    pthread_mutex_lock(&lock);
    for (size_t i = served; i < queue.count; i++) {
        const Code *baseline = queue.items[i].baseline;
        if (baseline != NULL && baseline->method->holder->owner == loader) queue.items[i].baseline = NULL;
    }
    pthread_mutex_unlock(&lock);
}
