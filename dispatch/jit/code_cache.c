#include "dispatch/jit/code_cache.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "core/base/log.h"
#include "core/base/vector.h"

#define GRAIN ((size_t)32)
#define PLACEMENT_STEP (16 * MB)
#define UNMAP_STEP (256 * KB)
#define REACH (2 * GB - 64 * MB)

// A free stretch of the cache.
typedef struct Gap {
    size_t start;
    size_t end;
} Gap;

static const uint8_t *base;
static uint8_t *writable; // The same memory at another address.
static size_t capacity;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Gap) gaps; // In order, and never touching.
static _Atomic size_t used_bytes;

static bool try_to_map(uintptr_t address) {
    void *place =
        mmap((void *)address, capacity, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (place != MAP_FAILED && (uintptr_t)place != address) munmap(place, capacity);
    if ((uintptr_t)place != address) return false;
    if (!memory_show_as_code(writable, capacity, place))
        refuse("cannot make the JIT's code cache executable: %s; -Xint needs none", strerror(errno));
    base = place;
    return true;
}

// The memory is anonymous, because `perf` looks for a map of its methods only then.
void code_cache_start(size_t bytes) {
    if (capacity != 0) return;
    capacity = align_up(bytes, memory_page_size());
    writable = memory_map_shared(capacity);
    // UBSan reads the bytes before a function that is called through a pointer.
    vector_push(&gaps, (Gap){GRAIN, capacity});
    uintptr_t own = (uintptr_t)code_cache_start / PLACEMENT_STEP * PLACEMENT_STEP;
    for (size_t distance = PLACEMENT_STEP; writable != NULL && distance + capacity < REACH;
         distance += PLACEMENT_STEP) {
        if (try_to_map(own - distance - capacity) || try_to_map(own + distance)) return;
    }
    refuse("cannot map a code cache of %zu MB within 2 GB of the VM; lower -XX:ReservedCodeCacheSize",
           capacity / MB);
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
        // The kernel counts a page once for each view that has touched it. Its contents stay.
        if (used_bytes % UNMAP_STEP + bytes >= UNMAP_STEP) madvise(writable, capacity, MADV_DONTNEED);
        used_bytes += bytes;
        break;
    }
    pthread_mutex_unlock(&lock);
    return start;
}

uint8_t *code_cache_writable(const uint8_t *address) {
    return writable + (address - base);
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
