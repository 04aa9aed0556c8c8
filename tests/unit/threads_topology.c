// Describing machines and placing threads on them. hwloc makes up the larger machines from a description.
#include <sched.h>
#include <stdlib.h>

#include "tests/unit/unit.h"
#include "threads/topology.h"

// Hardware threads 0 to 7 are in the first package, and 2n and 2n + 1 share a core.
#define TWO_PACKAGES "package:2 [numa] l3:1(size=33554432) l2:4(size=1048576) core:1 pu:2"

static void pretend(const char *description) {
    setenv("HWLOC_SYNTHETIC", description, 1);
}

static void assert_placement(PinPolicy policy, const uint32_t *cpus, uint32_t count) {
    for (uint32_t number = 0; number < count; number++)
        assert_int_equal(topology_cpu_for(policy, number), cpus[number]);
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
    assert_placement(PIN_COMPACT, cpus, COUNT_OF(cpus));
    assert_placement(PIN_SPREAD, cpus, COUNT_OF(cpus));
}

TEST(only_a_policy_binds_the_thread) {
    cpu_set_t before = affinity();
    topology_place_current_thread();
    cpu_set_t after = affinity();
    assert_true(CPU_EQUAL(&before, &after));

    pin_policy = PIN_COMPACT;
    topology_place_current_thread();
    after = affinity();
    assert_int_equal(CPU_COUNT(&after), 1);
    assert_true(CPU_ISSET(topology_cpu_for(PIN_COMPACT, 0), &after));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_description_counts_every_level),
        cmocka_unit_test(what_the_machine_lacks_is_zero),
        cmocka_unit_test(spread_takes_packages_then_cores_then_siblings),
        cmocka_unit_test(compact_fills_a_core_first_however_the_kernel_numbers_it),
        cmocka_unit_test(placement_stays_inside_the_affinity_mask),
        cmocka_unit_test(only_a_policy_binds_the_thread),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
