#include "dispatch/jit/code_cache.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/log.h"
#include "core/base/vector.h"

#define GRAIN ((size_t)32)
#define PLACEMENT_STEP (16 * MB)
#define REACH (2 * GB - 64 * MB)

// A free stretch of the cache.
typedef struct Gap {
    size_t start;
    size_t end;
} Gap;

static int descriptor;
static const uint8_t *base;
static size_t capacity;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Gap) gaps; // In order, and never touching.
static _Atomic size_t used_bytes;

static bool try_to_map(uintptr_t address) {
    void *mapped = mmap((void *)address, capacity, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED_NOREPLACE,
                        descriptor, 0);
    if (mapped != MAP_FAILED && (uintptr_t)mapped != address) munmap(mapped, capacity);
    base = (const uint8_t *)address;
    return (uintptr_t)mapped == address;
}

void code_cache_start(size_t bytes) {
    if (capacity != 0) return;
    capacity = align_up(bytes, memory_page_size());
    descriptor = memfd_create("cupper-code", MFD_CLOEXEC);
    if (descriptor < 0 || ftruncate(descriptor, (off_t)capacity) != 0)
        refuse("cannot make the JIT's code cache: %s; -Xint needs none", strerror(errno));
    vector_push(&gaps, (Gap){0, capacity});
    uintptr_t own = (uintptr_t)code_cache_start / PLACEMENT_STEP * PLACEMENT_STEP;
    for (size_t distance = PLACEMENT_STEP; distance + capacity < REACH; distance += PLACEMENT_STEP) {
        if (try_to_map(own - distance - capacity) || try_to_map(own + distance)) return;
    }
    refuse("cannot map a code cache of %zu MB near the VM: %s; -Xint needs none", capacity / MB,
           strerror(errno));
}

static void remove_gap(Gap *gap) {
    memmove(gap, gap + 1, (size_t)(&gaps.items[--gaps.count] - gap) * sizeof(Gap));
}

const uint8_t *code_cache_take(size_t bytes) {
    bytes = align_up(bytes, GRAIN);
    const uint8_t *start = NULL;
    pthread_mutex_lock(&lock);
    vector_each(gap, &gaps) {
        if (gap->end - gap->start < bytes) continue;
        start = base + gap->start;
        gap->start += bytes;
        if (gap->start == gap->end) remove_gap(gap);
        used_bytes += bytes;
        break;
    }
    pthread_mutex_unlock(&lock);
    return start;
}

void code_cache_write(const uint8_t *start, const uint8_t *code, size_t bytes) {
    if (pwrite(descriptor, code, bytes, start - base) != (ssize_t)bytes)
        fatal("cannot write to the code cache: %s", strerror(errno));
}

void code_cache_give_back(const uint8_t *start, size_t bytes) {
    Gap freed = {(size_t)(start - base), (size_t)(start - base) + align_up(bytes, GRAIN)};
    pthread_mutex_lock(&lock);
    used_bytes -= freed.end - freed.start;
    vector_reserve(&gaps, 1);
    Gap *at = gaps.items + gaps.count++;
    for (; at > gaps.items && at[-1].start > freed.start; at--) *at = at[-1];
    *at = freed;
    if (at + 1 < gaps.items + gaps.count && at[1].start == at->end) {
        at->end = at[1].end;
        remove_gap(at + 1);
    }
    if (at > gaps.items && at[-1].end == at->start) {
        at[-1].end = at->end;
        remove_gap(at);
    }
    pthread_mutex_unlock(&lock);
}

bool code_cache_contains(uintptr_t address) {
    return address - (uintptr_t)base < capacity;
}

size_t code_cache_used_bytes(void) {
    return used_bytes;
}
