// Describing machines and placing threads on them. hwloc makes up the larger machines from a description.
#include <linux/mempolicy.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/memory.h"
#include "tests/unit/unit.h"
#include "threads/placement.h"
#include "threads/topology.h"

// Hardware threads 0 to 7 are in the first package, and 2n and 2n + 1 share a core.
#define TWO_PACKAGES "package:2 [numa] l3:1(size=33554432) l2:4(size=1048576) core:1 pu:2"

static void pretend(const char *description) {
    setenv("HWLOC_SYNTHETIC", description, 1);
}

// Nothing gives a place up here, so each call stands for one more live thread.
static void assert_placement(PinPolicy policy, const uint32_t *cpus, uint32_t count) {
    placement_start(policy);
    for (uint32_t number = 0; number < count; number++) assert_int_equal(placement_take(), cpus[number]);
}

static void assert_heap_nodes(PinPolicy policy, size_t max_bytes, const char *nodes) {
    pretend("package:4 [numa(memory=1GB)] core:2 pu:1");
    placement_start(policy);
    placement_bind_heap(memory_reserve(MB, 0), MB, max_bytes);
    assert_string_equal(placement_heap_nodes(), nodes);
}

static cpu_set_t affinity(void) {
    cpu_set_t set;
    assert_int_equal(sched_getaffinity(0, sizeof set, &set), 0);
    return set;
}

TEST(the_description_counts_every_level) {
    pretend(TWO_PACKAGES);
    Topology topology = topology_describe();
    assert_int_equal(topology.packages, 2);
    assert_int_equal(topology.numa_nodes, 2);
    assert_int_equal(topology.cores, 8);
    assert_int_equal(topology.hardware_threads, 16);
    assert_int_equal(topology.l2_bytes, MB);
    assert_int_equal(topology.l3_bytes, 32 * MB);
}

TEST(what_the_machine_lacks_is_zero) {
    pretend("pu:3");
    Topology topology = topology_describe();
    assert_int_equal(topology.hardware_threads, 3);
    assert_int_equal(topology.packages + topology.cores + topology.l2_bytes + topology.l3_bytes, 0);
    assert_null(topology.cpu_model);
}

TEST(spread_takes_packages_then_cores_then_siblings) {
    pretend(TWO_PACKAGES);
    const uint32_t cpus[] = {0, 8, 2, 10, 4, 12, 6, 14, 1, 9, 3, 11, 5, 13, 7, 15, 0};
    assert_placement(PIN_SPREAD, cpus, COUNT_OF(cpus));
}

TEST(compact_fills_a_core_first_however_the_kernel_numbers_it) {
    pretend("package:1 core:3 pu:2(indexes=0,3,1,4,2,5)");
    const uint32_t cpus[] = {0, 3, 1, 4, 2, 5, 0};
    assert_placement(PIN_COMPACT, cpus, COUNT_OF(cpus));
}

TEST(placement_stays_inside_the_affinity_mask) {
    cpu_set_t set = affinity();
    uint32_t last = CPU_SETSIZE - 1;
    while (!CPU_ISSET(last, &set)) last--;
    CPU_ZERO(&set);
    CPU_SET(last, &set);
    assert_int_equal(sched_setaffinity(0, sizeof set, &set), 0);
    const uint32_t cpus[] = {last, last, last};
    assert_placement(PIN_SPREAD, cpus, COUNT_OF(cpus));
}

TEST(spread_uses_every_processor_of_an_uneven_machine_before_it_doubles_up) {
    pretend("package:2 core:3 pu:1");
    hwloc_cpuset_t allowed = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(allowed, "0-3");
    assert_int_equal(hwloc_topology_restrict(topology_usable(), allowed, 0), 0);
    hwloc_bitmap_free(allowed);
    const uint32_t cpus[] = {0, 3, 1, 2, 0};
    assert_placement(PIN_SPREAD, cpus, COUNT_OF(cpus));
}

TEST(a_place_that_is_given_up_is_the_next_to_be_taken) {
    pretend(TWO_PACKAGES);
    assert_placement(PIN_SPREAD, (const uint32_t[]){0, 8}, 2);
    placement_leave();
    assert_int_equal(placement_take(), 8);
    assert_int_equal(placement_take(), 2);
}

TEST(helpers_take_the_first_places_but_that_of_the_thread_that_collects) {
    pretend("core:4 pu:1");
    assert_placement(PIN_COMPACT, (const uint32_t[]){0, 1, 2}, 3);
    const uint32_t cpus[] = {0, 1, 3, 2, 0};
    for (uint32_t number = 0; number < COUNT_OF(cpus); number++)
        assert_int_equal(placement_helper_cpu(number), cpus[number]);
}

TEST(compact_keeps_a_small_heap_on_the_first_node) {
    assert_heap_nodes(PIN_COMPACT, 512 * MB, "0");
}

TEST(compact_adds_nodes_until_the_heap_fits) {
    assert_heap_nodes(PIN_COMPACT, 2500 * MB, "0-2");
}

TEST(spread_interleaves_the_heap_over_all_nodes) {
    assert_heap_nodes(PIN_SPREAD, MB, "0-3");
}

// A kernel or container may refuse to bind memory, and then the VM must not say that it did.
TEST(the_kernel_agrees_on_whether_the_heap_is_bound) {
    placement_start(PIN_SPREAD);
    void *heap = memory_reserve(MB, 0);
    placement_bind_heap(heap, MB, MB);
    hwloc_nodeset_t nodes = hwloc_bitmap_alloc();
    hwloc_membind_policy_t policy = HWLOC_MEMBIND_DEFAULT;
    hwloc_get_area_membind(topology_usable(), heap, MB, nodes, &policy, HWLOC_MEMBIND_BYNODESET);
    hwloc_bitmap_free(nodes);
    assert_int_equal(policy == HWLOC_MEMBIND_INTERLEAVE, placement_heap_nodes() != NULL);
}

TEST(compact_binds_the_heap_and_does_not_merely_prefer_its_nodes) {
    placement_start(PIN_COMPACT);
    void *heap = memory_reserve(MB, 0);
    placement_bind_heap(heap, MB, MB);
    int mode = MPOL_DEFAULT;
    syscall(SYS_get_mempolicy, &mode, NULL, 0UL, heap, (unsigned long)MPOL_F_ADDR);
    assert_int_equal(mode == MPOL_BIND, placement_heap_nodes() != NULL);
}

// As if a control group allowed only these processors and the memory of the second package.
static void pretend_confined(const char *processors) {
    hwloc_topology_t topology = NULL;
    hwloc_topology_init(&topology);
    hwloc_topology_set_synthetic(topology, TWO_PACKAGES);
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    hwloc_topology_load(topology);
    hwloc_cpuset_t allowed = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(allowed, processors);
    hwloc_const_nodeset_t nodes = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 1)->nodeset;
    assert_int_equal(hwloc_topology_allow(topology, allowed, nodes, HWLOC_ALLOW_FLAG_CUSTOM), 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", memfd_create("topology", 0));
    assert_int_equal(hwloc_topology_export_xml(topology, path, 0), 0);
    setenv("HWLOC_XMLFILE", path, 1);
    hwloc_bitmap_free(allowed);
    hwloc_topology_destroy(topology);
}

TEST(a_control_group_narrows_the_places_but_not_the_description) {
    pretend_confined("7-8");
    assert_int_equal(topology_describe().hardware_threads, 16);
    assert_placement(PIN_SPREAD, (const uint32_t[]){7, 8, 7}, 3);
    placement_bind_heap(memory_reserve(MB, 0), MB, MB);
    assert_string_equal(placement_heap_nodes(), "1");
}

TEST(only_a_policy_binds_the_thread) {
    cpu_set_t before = affinity();
    assert_int_equal(placement_take(), -1);
    cpu_set_t after = affinity();
    assert_true(CPU_EQUAL(&before, &after));

    placement_start(PIN_COMPACT);
    int32_t cpu = placement_take();
    after = affinity();
    assert_int_equal(CPU_COUNT(&after), 1);
    assert_true(CPU_ISSET(cpu, &after));

    placement_leave();
    after = affinity();
    assert_true(CPU_EQUAL(&before, &after));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_description_counts_every_level),
        cmocka_unit_test(what_the_machine_lacks_is_zero),
        cmocka_unit_test(spread_takes_packages_then_cores_then_siblings),
        cmocka_unit_test(compact_fills_a_core_first_however_the_kernel_numbers_it),
        cmocka_unit_test(placement_stays_inside_the_affinity_mask),
        cmocka_unit_test(spread_uses_every_processor_of_an_uneven_machine_before_it_doubles_up),
        cmocka_unit_test(a_place_that_is_given_up_is_the_next_to_be_taken),
        cmocka_unit_test(helpers_take_the_first_places_but_that_of_the_thread_that_collects),
        cmocka_unit_test(compact_keeps_a_small_heap_on_the_first_node),
        cmocka_unit_test(compact_adds_nodes_until_the_heap_fits),
        cmocka_unit_test(spread_interleaves_the_heap_over_all_nodes),
        cmocka_unit_test(the_kernel_agrees_on_whether_the_heap_is_bound),
        cmocka_unit_test(compact_binds_the_heap_and_does_not_merely_prefer_its_nodes),
        cmocka_unit_test(a_control_group_narrows_the_places_but_not_the_description),
        cmocka_unit_test(only_a_policy_binds_the_thread),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
