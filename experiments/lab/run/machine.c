#include "experiments/lab/run/machine.h"

#include "experiments/lab/base/units.h"
#include "experiments/lab/run/pinning.h"

#include <hwloc.h>
#include <math.h>

#include <stdlib.h>
#include <sys/utsname.h>

// Only named variables are recorded: the whole environment would put secrets into a published file.
static const char *const recorded_variables[] = {"CUPPER_JDK",    "JAVA_HOME",   "HWLOC_SYNTHETIC",
                                                 "HWLOC_XMLFILE", "LANG",        "LC_ALL",
                                                 "LD_PRELOAD",    "MALLOC_CONF", "TZ"};

static void add(Plan *plan, const char *name, const char *value) {
    plan_add_fact(plan, "machine", name, value);
}

// The cores of one processor may have caches of different sizes, so each run of one size is a term.
static void add_cache(Plan *plan, hwloc_topology_t topology, const char *name, hwloc_obj_type_t type) {
    g_autoptr(GString) terms = g_string_new("");
    size_t count = 0;
    for (hwloc_obj_t cache = hwloc_get_obj_by_type(topology, type, 0); cache; cache = cache->next_cousin) {
        uint64_t bytes = cache->attr->cache.size;
        count++;
        if (cache->next_cousin && cache->next_cousin->attr->cache.size == bytes) continue;
        if (bytes > 0)
            g_string_append_printf(terms, "%s%zu × %s", terms->len > 0 ? " + " : "", count,
                                   units_format_size(bytes));
        count = 0;
    }
    if (terms->len > 0) add(plan, name, g_intern_string(terms->str));
}

// A level that hwloc does not know is left out.
static const char *count_of(hwloc_topology_t topology, hwloc_obj_type_t type, const char *noun) {
    int count = hwloc_get_nbobjs_by_type(topology, type);
    return count > 0 ? text_format("%s, ", text_count((size_t)count, noun)) : "";
}

static const char *add_topology(Plan *plan, hwloc_topology_t topology) {
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    const char *model = package ? g_intern_string(hwloc_obj_get_info_by_name(package, "CPUModel")) : NULL;
    if (model) add(plan, "processor", model);
    add(plan, "topology",
        text_format("%s%s%s%s", count_of(topology, HWLOC_OBJ_PACKAGE, "package"),
                    count_of(topology, HWLOC_OBJ_CORE, "core"),
                    count_of(topology, HWLOC_OBJ_PU, "hardware thread"),
                    text_count((size_t)hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE), "NUMA node")));
    add_cache(plan, topology, "L2 cache", HWLOC_OBJ_L2CACHE);
    add_cache(plan, topology, "L3 cache", HWLOC_OBJ_L3CACHE);
    add(plan, "memory",
        text_format("%.1f GB", (double)hwloc_get_root_obj(topology)->total_memory / (double)GIGABYTE));
    return model;
}

static const char *add_hardware(Plan *plan) {
    hwloc_topology_t topology = NULL;
    if (hwloc_topology_init(&topology) != 0) return NULL;
    // Otherwise a container or a Slurm job would see only its own share of the machine.
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    const char *model = hwloc_topology_load(topology) == 0 ? add_topology(plan, topology) : NULL;
    hwloc_topology_destroy(topology);
    return model;
}

static void add_kernel_setting(Plan *plan, const char *name, const char *path) {
    g_autofree char *value = NULL;
    add(plan, name, g_file_get_contents(path, &value, NULL, NULL) ? g_strchomp(value) : "not reported");
}

const char *machine_describe(Plan *plan, const cpu_set_t *cpus) {
    struct utsname system = {0};
    uname(&system);
    const char *model = add_hardware(plan);
    add(plan, "CPUs of each run", pinning_format(cpus));
    add(plan, "kernel", text_format("%s %s %s", system.sysname, system.release, system.machine));
    add_kernel_setting(plan, "frequency governor", "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    add_kernel_setting(plan, "transparent huge pages", "/sys/kernel/mm/transparent_hugepage/enabled");
    for (size_t i = 0; i < G_N_ELEMENTS(recorded_variables); i++) {
        const char *value = g_getenv(recorded_variables[i]);
        if (value) plan_add_fact(plan, "environment", recorded_variables[i], value);
    }
    return text_format("%s with %s", model ? model : system.machine,
                       text_count((size_t)CPU_COUNT(cpus), "usable CPU"));
}

double machine_load(void) {
    double load = 0;
    return getloadavg(&load, 1) == 1 ? load : NAN;
}
