/* Tables that are built together: one large one on all the threads, or many small ones side by
 * side, since those have too few blocks to share and are quicker synced as a batch. Several ranks
 * share every table, so their groups are of one. */
#ifndef BUILDER_COMMAND_TABLE_GROUP_H
#define BUILDER_COMMAND_TABLE_GROUP_H

#include "builder/table/fit.h"
#include "format/cli/ranges.h"

enum { GROUP_MAX_TABLES = 64 };

struct table_group {
    int count;
    struct build build[GROUP_MAX_TABLES]; /* by n */
};

/* Takes the next n above `after`. Returns false if there is none. */
bool group_gather(struct table_group *group, const struct build_config *config,
                  const struct ranges *ns, uint32_t after);

/* All that the process may take while it builds n afresh, as one of `tables`, and how it would
 * build n alone. */
zeck_status group_memory(const struct build_config *config, uint32_t n, uint64_t tables,
                         struct limits limits, struct fit *fit, uint64_t *bytes, zeck_error *error);

/* Builds and publishes the tables, within the limits. Each succeeds or fails by itself. */
void group_build(struct table_group *group, const struct build_config *config, struct limits limits,
                 const struct progress_hooks *hooks);

#endif
