/* What this machine can give. */
#ifndef FORMAT_CLI_MACHINE_H
#define FORMAT_CLI_MACHINE_H

#include <stdint.h>

/* The processors that this process may use, within its affinity and any cgroup's quota. At most
 * COMMAND_MAX_THREADS. */
int machine_processors(void);

/* The bytes that it can take without swapping, or passing a cgroup's limit or the next one. */
uint64_t machine_memory(void);

/* The bytes that it may still map, used or not, under `ulimit -v` and `ulimit -d`. */
uint64_t machine_address_space(void);

#endif
