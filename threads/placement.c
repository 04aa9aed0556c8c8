#include "threads/placement.h"

#include <errno.h>
#include <string.h>

#include "core/base/log.h"
#include "core/base/os.h"
#include "core/base/vector.h"
#include "threads/topology.h"

const char *const pin_policy_names[PIN_POLICY_COUNT] = {"none", "compact", "spread"};
const char *const pin_policy_summaries[PIN_POLICY_COUNT] = {
    "the kernel places threads and memory",
    "threads fill one core, cache and package before the next; the heap is on the first nodes",
    "threads share as little as they can; the heap is interleaved over the nodes",
};
PinPolicy pin_policy;

typedef struct Place {
    hwloc_obj_t processor;
    uint32_t threads; // Guarded by `lock`.
} Place;

typedef VECTOR(Place) Places;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Places places;
static _Thread_local Place *own_place;
static char *heap_nodes;

// The processors below an object. Compact lists one child's after another's; spread deals one from each in
// turn.
static Places places_below(hwloc_obj_t object) {
    Places all = {0};
    if (object->type == HWLOC_OBJ_PU) vector_push(&all, (Place){.processor = object});
    VECTOR(Places) parts = {0};
    size_t longest = 0;
    for (hwloc_obj_t child = object->first_child; child != NULL; child = child->next_sibling) {
        Places part = places_below(child);
        longest = MAX(longest, part.count);
        vector_push(&parts, part);
    }
    size_t share = pin_policy == PIN_SPREAD ? 1 : longest;
    for (size_t first = 0; first < longest; first += share) {
        vector_each(part, &parts) {
            for (size_t i = first; i < MIN(first + share, part->count); i++)
                vector_push(&all, part->items[i]);
        }
    }
    vector_each(part, &parts) vector_free(part);
    vector_free(&parts);
    return all;
}

void placement_start(PinPolicy policy) {
    pin_policy = policy;
    if (policy == PIN_NONE) return;
    os_usable_cpus(); // It has to see the affinity mask as the process got it.
    places = places_below(hwloc_get_root_obj(topology_usable()));
    CHECK(places.count > 0);
    if (!hwloc_topology_is_thissystem(topology_usable())) {
        warn("-XX:Pin=%s binds nothing, because hwloc was given a description of a machine; if it is of this "
             "one, set HWLOC_THISSYSTEM=1",
             pin_policy_names[policy]);
    }
}

static void bind_thread(pthread_t thread, hwloc_const_cpuset_t processors) {
    if (hwloc_set_thread_cpubind(topology_usable(), thread, processors, 0) != 0)
        refuse("-XX:Pin=%s: cannot bind a thread: %s", pin_policy_names[pin_policy], strerror(errno));
}

int32_t placement_take(void) {
    if (pin_policy == PIN_NONE) return -1;
    pthread_mutex_lock(&lock);
    Place *best = places.items;
    vector_each(place, &places) best = place->threads < best->threads ? place : best;
    best->threads++;
    pthread_mutex_unlock(&lock);
    own_place = best;
    bind_thread(pthread_self(), best->processor->cpuset);
    return (int32_t)best->processor->os_index;
}

void placement_leave(void) {
    if (pin_policy == PIN_NONE) return;
    pthread_mutex_lock(&lock);
    if (own_place != NULL) own_place->threads--;
    pthread_mutex_unlock(&lock);
    own_place = NULL;
    bind_thread(pthread_self(), hwloc_get_root_obj(topology_usable())->cpuset);
}

// The caller counts as being at the first place if it has none.
static size_t leader_index(void) {
    return own_place != NULL ? (size_t)(own_place - places.items) : 0;
}

// In the order of the places with the leader's moved to the front, the helpers come from second on.
static hwloc_obj_t helper_processor(uint32_t number) {
    size_t rank = (number + 1) % places.count;
    size_t leader = leader_index();
    return places.items[rank == 0 ? leader : rank <= leader ? rank - 1 : rank].processor;
}

uint32_t placement_helper_cpu(uint32_t number) {
    return helper_processor(number)->os_index;
}

void placement_arrange_helpers(const pthread_t *helpers, uint32_t count) {
    static size_t arranged_for = SIZE_MAX;
    if (pin_policy == PIN_NONE || arranged_for == leader_index()) return;
    arranged_for = leader_index();
    for (uint32_t number = 0; number < count; number++)
        bind_thread(helpers[number], helper_processor(number)->cpuset);
}

// Compact takes the nodes of the first places until they can hold the heap. Spread takes those of all.
static hwloc_nodeset_t choose_nodes(size_t max_bytes) {
    hwloc_nodeset_t nodes = hwloc_bitmap_alloc();
    uint64_t room = 0;
    vector_each(place, &places) {
        if (pin_policy == PIN_COMPACT && room >= max_bytes) break;
        for (hwloc_obj_t node = NULL;
             (node = hwloc_get_next_obj_by_type(topology_usable(), HWLOC_OBJ_NUMANODE, node)) != NULL;) {
            if (!hwloc_bitmap_intersects(node->cpuset, place->processor->cpuset)) continue;
            if (!hwloc_bitmap_isset(nodes, node->os_index)) room += node->attr->numanode.local_memory;
            hwloc_bitmap_set(nodes, node->os_index);
        }
    }
    return nodes;
}

void placement_bind_heap(void *start, size_t bytes, size_t max_bytes) {
    if (pin_policy == PIN_NONE) return;
    hwloc_nodeset_t nodes = choose_nodes(max_bytes);
    hwloc_membind_policy_t policy = pin_policy == PIN_SPREAD ? HWLOC_MEMBIND_INTERLEAVE : HWLOC_MEMBIND_BIND;
    // Unless it is strict, binding is only a preference, and before Linux 5.15 one for the first node alone.
    int flags = HWLOC_MEMBIND_BYNODESET | HWLOC_MEMBIND_STRICT;
    if (hwloc_set_area_membind(topology_usable(), start, bytes, nodes, policy, flags) == 0) {
        hwloc_bitmap_list_asprintf(&heap_nodes, nodes);
    } else if (topology_describe().numa_nodes > 1) {
        // Containers often forbid the call, which does not matter where there is only one node.
        refuse("-XX:Pin=%s: cannot bind the heap to its NUMA nodes: %s", pin_policy_names[pin_policy],
               strerror(errno));
    }
    hwloc_bitmap_free(nodes);
}

const char *placement_heap_nodes(void) {
    return heap_nodes;
}
