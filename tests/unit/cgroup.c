/* Limits read from folders laid out as the kernel lays out control groups. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "format/cli/cgroup.h"
#include "format/cli/machine.h"
#include "format/table/folder.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static void put(const char *name, const char *text) {
    char path[PATH_MAX];
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));) {
        snprintf(path, sizeof path, "%.*s", (int)(slash - name), name);
        mkdir(path, 0700);
    }
    FILE *file = fopen(name, "we");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "%s\n", text);
    ck_assert_int_eq(fclose(file), 0);
}

static void limits_are(uint64_t memory, uint64_t processors) {
    struct cgroup_limits limits = cgroup_limits("groups", ".");
    ck_assert_uint_eq(limits.memory, memory);
    ck_assert_uint_eq(limits.processors, processors);
}

START_TEST(version_2_takes_the_tightest_of_all_ancestors) {
    limits_are(UINT64_MAX, UINT64_MAX);
    put("groups", "0::/job/step");
    put("job/step/cpu.max", "max 100000");
    put("job/step/memory.max", "max");
    put("job/step/memory.high", "max");
    put("job/step/memory.current", "50");
    limits_are(UINT64_MAX, UINT64_MAX);
    put("job/cpu.max", "125000 50000");
    put("job/memory.max", "1000");
    put("job/memory.current", "300");
    put("job/memory.stat", "anon 100\ninactive_file 150\nactive_file 50");
    limits_are(900, 3);
    put("job/step/memory.high", "500");
    put("cpu.max", "1000 100000");
    limits_are(450, 1);
    put("job/step/memory.current", "600");
    limits_are(0, 1);
}
END_TEST

START_TEST(version_1_has_a_tree_for_each_controller) {
    put("groups", "5:cpuset:/other\n4:cpuacct,cpu:/job\n3:memory:/a:b\n0::/");
    put("cpu/job/cpu.cfs_quota_us", "-1");
    put("cpu/job/cpu.cfs_period_us", "100000");
    put("cpu/other/cpu.cfs_quota_us", "100000");
    put("cpu/other/cpu.cfs_period_us", "100000");
    limits_are(UINT64_MAX, UINT64_MAX);
    put("cpu/job/cpu.cfs_quota_us", "400000");
    put("memory/a:b/memory.limit_in_bytes", "1000");
    put("memory/a:b/memory.usage_in_bytes", "300");
    put("memory/a:b/memory.stat", "inactive_file 1\ntotal_inactive_file 20\ntotal_active_file 5");
    limits_are(725, 4);
}
END_TEST

/* /proc reports no size, as ramfs does, and needs no mounting. */
START_TEST(a_file_system_without_a_size_is_not_full) {
    uint64_t bytes = 0;
    ck_assert_int_eq(folder_room("/proc", &bytes, NULL), ZECK_OK);
    ck_assert_uint_eq(bytes, UINT64_MAX);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("limits");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_add_test(tests, version_2_takes_the_tightest_of_all_ancestors);
    tcase_add_test(tests, version_1_has_a_tree_for_each_controller);
    tcase_add_test(tests, a_file_system_without_a_size_is_not_full);
    Suite *suite = suite_create("cgroup");
    suite_add_tcase(suite, tests);
    return suite;
}
