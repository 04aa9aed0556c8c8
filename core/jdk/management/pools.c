// The memory pools and their usage.

#include "core/jdk/management/memory.h"
#include "core/jdk/management/table.h"
#include "core/runtime/strings.h"
#include "gc/roots.h"
#include "threads/thread_list.h"

enum { UNDEFINED = -1 };

static const char *const names[POOL_COUNT] = {"Heap", "Metadata"};
static Handle _Atomic beans[POOL_COUNT];

static pthread_mutex_t peak_lock = PTHREAD_MUTEX_INITIALIZER;
static Usage peaks[POOL_COUNT];

Handle bean_keep(Handle _Atomic *place, Ref bean) {
    if (bean == 0) return NULL;
    Handle kept = NULL;
    Handle fresh = global_handle_new(HANDLE_STRONG, bean);
    if (atomic_compare_exchange_strong(place, &kept, fresh)) return fresh;
    global_handle_free(fresh);
    return kept;
}

static Handle pool_bean(Thread *thread, Pool pool) {
    if (beans[pool] != NULL) return beans[pool];
    HANDLE_SCOPE(thread);
    Handle name = handle_new(thread, string_from_utf8(thread, names[pool]));
    // A threshold of 0 is supported and switched off.
    jlong threshold = pool == POOL_HEAP ? 0 : UNDEFINED;
    return bean_keep(&beans[pool],
                     construct(thread, "sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V", name,
                               pool == POOL_HEAP, threshold, threshold));
}

Pool pool_of_bean(Ref bean) {
    return bean == deref(beans[POOL_HEAP]) ? POOL_HEAP : POOL_METADATA;
}

// The arenas count only whole chunks, so for metadata what is used and what is committed are the same.
static Usage usage_of(Pool pool, size_t heap_used, Footprint footprint) {
    if (pool == POOL_METADATA) return (Usage){footprint.metadata_bytes, footprint.metadata_bytes};
    return (Usage){heap_used, MAX(heap_used, footprint.heap_bytes)};
}

static Usage usage_now(const Thread *thread, Pool pool) {
    return usage_of(pool, heap_used_bytes(thread), (Footprint){heap_current_bytes(), arena_total_bytes()});
}

Usage pool_usage_around(Pool pool, const Collection *collection, bool after) {
    return after ? usage_of(pool, collection->bytes_after, collection->footprint_after)
                 : usage_of(pool, collection->bytes_before, collection->footprint_before);
}

Ref pool_usage_object(Thread *thread, Pool pool, Usage usage) {
    jlong initial = pool == POOL_HEAP ? (jlong)heap_min_bytes() : 0;
    jlong most = pool == POOL_HEAP ? (jlong)heap_max_bytes() : UNDEFINED;
    return construct(thread, "java/lang/management/MemoryUsage", "(JJJJ)V", initial, usage.used,
                     usage.committed, most);
}

static Usage raise_peak(Pool pool, Usage usage) {
    pthread_mutex_lock(&peak_lock);
    Usage peak = {MAX(peaks[pool].used, usage.used), MAX(peaks[pool].committed, usage.committed)};
    peaks[pool] = peak;
    pthread_mutex_unlock(&peak_lock);
    return peak;
}

void pools_note_peaks(const Collection *collection) {
    for (Pool pool = 0; pool < POOL_COUNT; pool++)
        raise_peak(pool, pool_usage_around(pool, collection, false));
}

void pool_reset_peak(const Thread *thread, Pool pool) {
    pthread_mutex_lock(&peak_lock);
    peaks[pool] = usage_now(thread, pool);
    pthread_mutex_unlock(&peak_lock);
}

// Those of one manager, or all if that is null.
static jobjectArray get_memory_pools(JNIEnv *env, jobject manager) {
    ENTER_VM(env);
    Pool first = manager == NULL ? POOL_HEAP : manager_pool(manager_of_bean(ref_of(manager)));
    size_t count = manager == NULL ? POOL_COUNT : 1;
    Class *class = library_load(thread, "java/lang/management/MemoryPoolMXBean");
    Handle array = handle_new(thread, array_new_of(thread, class, count));
    for (size_t i = 0; i < count; i++) array_put(thread, array, i, deref(pool_bean(thread, first + i)));
    return LOCAL(deref(array));
}

static jobject get_memory_usage(JNIEnv *env, jboolean of_heap) {
    ENTER_VM(env);
    Pool pool = of_heap ? POOL_HEAP : POOL_METADATA;
    return LOCAL(pool_usage_object(thread, pool, usage_now(thread, pool)));
}

static jobject get_pool_usage(JNIEnv *env, jobject bean) {
    ENTER_VM(env);
    Pool pool = pool_of_bean(ref_of(bean));
    return LOCAL(pool_usage_object(thread, pool, usage_now(thread, pool)));
}

static jobject get_peak_pool_usage(JNIEnv *env, jobject bean) {
    ENTER_VM(env);
    Pool pool = pool_of_bean(ref_of(bean));
    return LOCAL(pool_usage_object(thread, pool, raise_peak(pool, usage_now(thread, pool))));
}

static jobject get_pool_collection_usage(JNIEnv *env, jobject bean) {
    ENTER_VM(env);
    if (pool_of_bean(ref_of(bean)) != POOL_HEAP) return NULL;
    const Collection *young = &manager_totals(MANAGER_YOUNG)->last;
    const Collection *full = &manager_totals(MANAGER_FULL)->last;
    const Collection *last = young->start > full->start ? young : full;
    return LOCAL(pool_usage_object(thread, POOL_HEAP, pool_usage_around(POOL_HEAP, last, true)));
}

void management_add_pools(ManagementTable *table) {
    // The heap has kept its own peak until now. The caller is in native code, so a collection could run.
    world_lock(thread_current());
    raise_peak(POOL_HEAP, usage_of(POOL_HEAP, heap_peak_used_bytes(NULL), (Footprint){0}));
    world_unlock();
    table->get_memory_pools = get_memory_pools;
    table->get_memory_usage = get_memory_usage;
    table->get_pool_usage = get_pool_usage;
    table->get_peak_pool_usage = get_peak_pool_usage;
    table->get_pool_collection_usage = get_pool_collection_usage;
}
