/* The limits that Slurm, systemd and containers set through control groups, of version 1 or 2. */
#ifndef FORMAT_CLI_CGROUP_H
#define FORMAT_CLI_CGROUP_H

#include <stdint.h>

/* Each is UINT64_MAX where nothing limits it. */
struct cgroup_limits {
    uint64_t memory;     /* the bytes that may still be taken */
    uint64_t processors; /* the quota of time, rounded up */
};

/* The tightest among a process's groups and their ancestors. `groups` is its /proc/PID/cgroup, and
 * `mount` is /sys/fs/cgroup. */
struct cgroup_limits cgroup_limits(const char *groups, const char *mount);

/* The number after `key` in folder/name, on the first line that has one, or else `absent`. */
uint64_t read_figure(const char *folder, const char *name, const char *key, uint64_t absent);

#endif
