#include "format/cli/cgroup.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* No limit is written as "max" or -1, so only digits count as a number. */
uint64_t read_figure(const char *folder, const char *name, const char *key, uint64_t absent) {
    char line[PATH_MAX + NAME_MAX];
    snprintf(line, sizeof line, "%s/%s", folder, name);
    FILE *file = fopen(line, "re");
    if (!file)
        return absent;
    uint64_t figure = absent;
    while (figure == absent && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *rest = line + strlen(key) + strspn(line + strlen(key), " \t");
        figure = isdigit((unsigned char)*rest) ? strtoull(rest, NULL, 10) : absent;
    }
    fclose(file);
    return figure;
}

/* Cached files count as usage, but give way when memory is wanted. */
static void limit_memory(struct cgroup_limits *limits, uint64_t most, uint64_t usage,
                         uint64_t cache) {
    uint64_t taken = usage > cache ? usage - cache : 0;
    if (most != UINT64_MAX)
        limits->memory = MIN(limits->memory, most > taken ? most - taken : 0);
}

static void limit_processors(struct cgroup_limits *limits, uint64_t quota, uint64_t period) {
    if (quota && period)
        limits->processors = MIN(limits->processors, howmany(quota, period));
}

/* Past memory.high a process is not killed, but it is slowed until it all but stops. */
static void read_version_2(const char *group, struct cgroup_limits *limits) {
    uint64_t most = read_figure(group, "memory.max", "", UINT64_MAX);
    uint64_t high = read_figure(group, "memory.high", "", UINT64_MAX);
    limit_memory(limits, MIN(most, high), read_figure(group, "memory.current", "", 0),
                 read_figure(group, "memory.stat", "inactive_file ", 0) +
                     read_figure(group, "memory.stat", "active_file ", 0));
    uint64_t quota = read_figure(group, "cpu.max", "", 0); /* the line is "QUOTA PERIOD" */
    char key[32];
    snprintf(key, sizeof key, "%ju ", (uintmax_t)quota);
    limit_processors(limits, quota, read_figure(group, "cpu.max", key, 0));
}

static void read_version_1_memory(const char *group, struct cgroup_limits *limits) {
    limit_memory(limits, read_figure(group, "memory.limit_in_bytes", "", UINT64_MAX),
                 read_figure(group, "memory.usage_in_bytes", "", 0),
                 read_figure(group, "memory.stat", "total_inactive_file ", 0) +
                     read_figure(group, "memory.stat", "total_active_file ", 0));
}

static void read_version_1_cpu(const char *group, struct cgroup_limits *limits) {
    limit_processors(limits, read_figure(group, "cpu.cfs_quota_us", "", 0),
                     read_figure(group, "cpu.cfs_period_us", "", 0));
}

static const struct controller {
    const char *name, *folder;
    void (*read)(const char *group, struct cgroup_limits *limits);
} controllers[] = {{"", "", read_version_2},
                   {"memory", "/memory", read_version_1_memory},
                   {"cpu", "/cpu", read_version_1_cpu}};

static void read_ancestors(const struct controller *controller, const char *mount, const char *path,
                           struct cgroup_limits *limits) {
    for (const char *end = path + strlen(path); end; end = memrchr(path, '/', end - path)) {
        char group[PATH_MAX];
        snprintf(group, sizeof group, "%s%s%.*s", mount, controller->folder, (int)(end - path),
                 path);
        controller->read(group, limits);
    }
}

/* A line is "NUMBER:CONTROLLER,CONTROLLER:PATH", with no controller in version 2. */
static void read_line(char *line, const char *mount, struct cgroup_limits *limits) {
    strsep(&line, ":");
    char *names = strsep(&line, ":");
    const char *path = strsep(&line, "\n");
    for (const char *name; path && (name = strsep(&names, ","));)
        for (size_t c = 0; c < sizeof controllers / sizeof *controllers; c++)
            if (strcmp(name, controllers[c].name) == 0)
                read_ancestors(&controllers[c], mount, path, limits);
}

struct cgroup_limits cgroup_limits(const char *groups, const char *mount) {
    struct cgroup_limits limits = {UINT64_MAX, UINT64_MAX};
    FILE *file = fopen(groups, "re");
    if (!file)
        return limits;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);)
        read_line(line, mount, &limits);
    fclose(file);
    return limits;
}
