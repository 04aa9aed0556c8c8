// The limits of control groups, read from copies of /proc and /sys that the tests make up.
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/control_group.h"
#include "tests/unit/unit.h"

static char root[] = "/tmp/cupper-groups-XXXXXX";

static void put(const char *name, const char *contents) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *file = fopen(path, "we");
    if (file == NULL) abort();
    fputs(contents, file);
    fclose(file);
}

static void belong_to(const char *groups) {
    assert_non_null(mkdtemp(root));
    put("proc/self/cgroup", groups);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    return remove(path);
}

static void assert_limits(double cpus, double memory) {
    double found_cpus = control_group_cpus(root);
    double found_memory = control_group_memory_bytes(root);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    assert_true(found_cpus == cpus);
    assert_true(found_memory == memory);
}

TEST(the_tightest_limit_on_the_way_up_counts) {
    belong_to("0::/job/step\n");
    put("sys/fs/cgroup/job/cpu.max", "150000 100000\n");
    put("sys/fs/cgroup/job/memory.max", "8000\n");
    put("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/job/step/memory.max", "4000\n");
    assert_limits(1.5, 4000);
}

TEST(version_1_has_a_tree_for_each_controller) {
    belong_to("5:cpuset:/other\n4:memory:/job\n3:cpuacct,cpu:/task\n0::/\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
    put("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000\n");
    put("sys/fs/cgroup/cpu/task/cpu.cfs_quota_us", "150000\n");
    put("sys/fs/cgroup/cpu/task/cpu.cfs_period_us", "50000\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "6000\n");
    assert_limits(3, 6000);
}

TEST(a_container_finds_its_limit_at_the_top) {
    belong_to("4:memory:/docker/0123\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    assert_limits(INFINITY, 5000);
}

TEST(what_cannot_be_read_sets_no_limit) {
    belong_to("nonsense\n0::/job\n");
    put("sys/fs/cgroup/job/cpu.max", "");
    put("sys/fs/cgroup/job/memory.max", "max\n");
    assert_limits(INFINITY, INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_limit_on_the_way_up_counts),
        cmocka_unit_test(version_1_has_a_tree_for_each_controller),
        cmocka_unit_test(a_container_finds_its_limit_at_the_top),
        cmocka_unit_test(what_cannot_be_read_sets_no_limit),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
