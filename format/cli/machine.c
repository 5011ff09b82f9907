#include "format/cli/machine.h"

#include <sched.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "format/cli/cgroup.h"
#include "format/cli/command.h"

static struct cgroup_limits own_limits(void) {
    return cgroup_limits("/proc/self/cgroup", "/sys/fs/cgroup");
}

int machine_processors(void) {
    cpu_set_t allowed[8192 / CPU_SETSIZE]; /* as many as Linux can be built for */
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
        return 1;
    uint64_t count = (uint64_t)CPU_COUNT_S(sizeof allowed, allowed);
    uint64_t quota = own_limits().processors;
    return (int)MIN(MIN(count, quota), COMMAND_MAX_THREADS);
}

uint64_t machine_memory(void) {
    uint64_t available = read_figure("/proc", "meminfo", "MemAvailable:", UINT64_MAX / 1024) * 1024;
    uint64_t allowed = own_limits().memory;
    uint64_t addresses = machine_address_space();
    return MIN(available, MIN(allowed, addresses));
}

static uint64_t room_under(int resource, const char *usage) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    uint64_t taken = read_figure("/proc/self", "status", usage, 0) * 1024;
    return limit.rlim_cur > taken ? limit.rlim_cur - taken : 0;
}

uint64_t machine_address_space(void) {
    uint64_t all = room_under(RLIMIT_AS, "VmSize:");
    uint64_t data = room_under(RLIMIT_DATA, "VmData:");
    return MIN(all, data);
}
