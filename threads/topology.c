#include "threads/topology.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "core/base/log.h"

static hwloc_topology_t machine;
static hwloc_topology_t usable;

// The control group and the affinity mask narrow `usable` alone. By default hwloc would hide what the first
// forbids, and take no notice of the second.
static void load(void) {
    if (hwloc_topology_init(&machine) != 0 ||
        hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) != 0 ||
        hwloc_topology_load(machine) != 0 || hwloc_topology_dup(&usable, machine) != 0) {
        refuse("hwloc cannot read the machine's topology: %s", strerror(errno));
    }
    hwloc_cpuset_t allowed = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(machine, allowed, HWLOC_CPUBIND_PROCESS) != 0) hwloc_bitmap_fill(allowed);
    hwloc_bitmap_and(allowed, allowed, hwloc_topology_get_allowed_cpuset(machine));
    hwloc_topology_restrict(usable, hwloc_topology_get_allowed_nodeset(machine),
                            HWLOC_RESTRICT_FLAG_BYNODESET);
    hwloc_topology_restrict(usable, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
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

hwloc_topology_t topology_usable(void) {
    load_once();
    return usable;
}
