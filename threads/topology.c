#include "threads/topology.h"

#include <errno.h>
#include <hwloc.h>
#include <pthread.h>
#include <string.h>

#include "core/base/log.h"
#include "core/base/memory.h"

const char *const pin_policy_names[PIN_POLICY_COUNT] = {"none", "compact", "spread"};
const char *const pin_policy_summaries[PIN_POLICY_COUNT] = {
    "the kernel places threads",
    "each new thread gets the next hardware thread, so neighbours share caches",
    "each new thread gets the hardware thread that shares least with the last",
};
PinPolicy pin_policy;

static hwloc_topology_t machine;
// The part of it that the process may run on. hwloc itself takes no notice of `taskset`.
static hwloc_topology_t usable;

static void load(void) {
    hwloc_cpuset_t allowed = hwloc_bitmap_alloc();
    if (hwloc_topology_init(&machine) != 0 || hwloc_topology_load(machine) != 0 ||
        hwloc_topology_dup(&usable, machine) != 0) {
        refuse("hwloc cannot read the machine's topology: %s", strerror(errno));
    }
    if (hwloc_get_cpubind(machine, allowed, HWLOC_CPUBIND_PROCESS) == 0) {
        hwloc_topology_restrict(usable, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
    }
    hwloc_bitmap_free(allowed);
}

static void load_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
}

static uint32_t count_of(hwloc_topology_t topology, hwloc_obj_type_t type) {
    return (uint32_t)MAX(hwloc_get_nbobjs_by_type(topology, type), 0);
}

static uint64_t cache_bytes(hwloc_obj_type_t type) {
    hwloc_obj_t cache = hwloc_get_obj_by_type(machine, type, 0);
    return cache != NULL ? cache->attr->cache.size : 0;
}

Topology topology_describe(void) {
    load_once();
    hwloc_obj_t package = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PACKAGE, 0);
    return (Topology){
        .cpu_model = package != NULL ? hwloc_obj_get_info_by_name(package, "CPUModel") : NULL,
        .packages = count_of(machine, HWLOC_OBJ_PACKAGE),
        .cores = count_of(machine, HWLOC_OBJ_CORE),
        .hardware_threads = count_of(machine, HWLOC_OBJ_PU),
        .numa_nodes = count_of(machine, HWLOC_OBJ_NUMANODE),
        .l2_bytes = cache_bytes(HWLOC_OBJ_L2CACHE),
        .l3_bytes = cache_bytes(HWLOC_OBJ_L3CACHE),
    };
}

// Counting with the digits reversed: successive numbers part ways as high in the tree as they can.
static hwloc_obj_t spread(uint32_t number) {
    hwloc_obj_t object = hwloc_get_root_obj(usable);
    while (object->arity > 0) {
        uint32_t arity = object->arity;
        object = object->children[number % arity];
        number /= arity;
    }
    return object;
}

uint32_t topology_cpu_for(PinPolicy policy, uint32_t number) {
    load_once();
    if (policy == PIN_SPREAD) return spread(number)->os_index;
    uint32_t count = count_of(usable, HWLOC_OBJ_PU);
    CHECK(count > 0);
    return hwloc_get_obj_by_type(usable, HWLOC_OBJ_PU, number % count)->os_index;
}

void topology_place_current_thread(void) {
    static _Atomic uint32_t placed;
    if (pin_policy == PIN_NONE) return;
    hwloc_cpuset_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_only(set, topology_cpu_for(pin_policy, placed++));
    if (hwloc_set_cpubind(usable, set, HWLOC_CPUBIND_THREAD) != 0) {
        refuse("-XX:Pin=%s: cannot bind a thread: %s", pin_policy_names[pin_policy], strerror(errno));
    }
    hwloc_bitmap_free(set);
}
