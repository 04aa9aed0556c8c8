#include "experiments/lab/run/pinning.h"

#include "experiments/lab/base/error.h"

#include <hwloc.h>
#include <hwloc/glibc-sched.h>
#include <stdlib.h>

// The usable CPUs of the NUMA node that has most of them.
static hwloc_bitmap_t richest_node(hwloc_topology_t topology, hwloc_const_bitmap_t usable) {
    hwloc_bitmap_t best = hwloc_bitmap_alloc();
    hwloc_bitmap_t share = hwloc_bitmap_alloc();
    for (hwloc_obj_t node = NULL; (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));) {
        hwloc_bitmap_and(share, node->cpuset, usable);
        if (hwloc_bitmap_weight(share) >= hwloc_bitmap_weight(best)) hwloc_bitmap_copy(best, share);
    }
    if (hwloc_bitmap_iszero(best)) hwloc_bitmap_copy(best, usable);
    hwloc_bitmap_free(share);
    return best;
}

// Takes from `pool` until `cpus` holds `count`.
static void take(hwloc_topology_t topology, hwloc_const_bitmap_t pool, bool whole_cores, size_t count,
                 cpu_set_t *cpus) {
    hwloc_bitmap_t wanted = hwloc_bitmap_dup(pool);
    if (whole_cores) hwloc_bitmap_singlify_per_core(topology, wanted, 0);
    for (int cpu = hwloc_bitmap_last(wanted); cpu >= 0 && (size_t)CPU_COUNT(cpus) < count; cpu--) {
        if (hwloc_bitmap_isset(wanted, (unsigned)cpu)) CPU_SET(cpu, cpus);
    }
    hwloc_bitmap_free(wanted);
}

static void choose(hwloc_topology_t topology, const cpu_set_t *allowed, size_t count, cpu_set_t *cpus) {
    hwloc_bitmap_t usable = hwloc_bitmap_alloc();
    hwloc_cpuset_from_glibc_sched_affinity(topology, usable, allowed, sizeof *allowed);
    hwloc_bitmap_t node = richest_node(topology, usable);
    if (count == 0) count = (size_t)hwloc_bitmap_weight(node);
    CPU_ZERO(cpus);
    take(topology, node, true, count, cpus);
    take(topology, node, false, count, cpus);
    take(topology, usable, true, count, cpus);
    take(topology, usable, false, count, cpus);
    hwloc_bitmap_free(node);
    hwloc_bitmap_free(usable);
}

bool pinning_choose(size_t count, cpu_set_t *cpus, GError **error) {
    // hwloc's own count of CPUs ignores the affinity mask.
    cpu_set_t allowed;
    hwloc_topology_t topology = NULL;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || hwloc_topology_init(&topology) != 0) {
        return lab_fail(error, "cannot tell which CPUs the lab may use");
    }
    bool loaded = hwloc_topology_load(topology) == 0;
    if (loaded) choose(topology, &allowed, count, cpus);
    hwloc_topology_destroy(topology);
    if (!loaded) return lab_fail(error, "hwloc cannot read this machine's topology");
    return count <= (size_t)CPU_COUNT(&allowed) ||
           lab_fail(error, "the spec asks for %zu CPUs, and the lab may use only %d here", count,
                    CPU_COUNT(&allowed));
}

const char *pinning_format(const cpu_set_t *cpus) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    for (unsigned cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, cpus)) hwloc_bitmap_set(set, cpu);
    }
    char *list = NULL;
    hwloc_bitmap_list_asprintf(&list, set);
    hwloc_bitmap_free(set);
    const char *interned = g_intern_string(list);
    free(list);
    return interned;
}

bool pinning_parse(const char *list, cpu_set_t *cpus) {
    cpu_set_t allowed;
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    bool parsed =
        hwloc_bitmap_list_sscanf(set, list) == 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    CPU_ZERO(cpus);
    for (unsigned cpu = 0; parsed && cpu < CPU_SETSIZE; cpu++) {
        if (hwloc_bitmap_isset(set, cpu) && CPU_ISSET(cpu, &allowed)) CPU_SET(cpu, cpus);
    }
    bool is_whole = CPU_COUNT(cpus) > 0 && CPU_COUNT(cpus) == hwloc_bitmap_weight(set);
    hwloc_bitmap_free(set);
    return is_whole;
}
