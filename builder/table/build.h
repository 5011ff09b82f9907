/* Takes one table from opening its part to publishing it: the sweep, joined to the file. Only
 * rank 0 does this. */
#ifndef BUILDER_TABLE_BUILD_H
#define BUILDER_TABLE_BUILD_H

#include "builder/table/config.h"
#include "format/part/part.h"

/* The level at which earlier builders began the table, if these ranks can resume it, or else 0. */
int build_saved_level(const struct build_config *config, uint32_t n);

/* Plans the share of config->ranks.rank. A summary resumes only at its saved level. A block of
 * values must be wholly stored or not at all, so those may be cut finer but never coarser.
 * plan_free is safe after a failure. */
zeck_status build_plan(const struct build_config *config, uint32_t n, int saved_level,
                       struct plan *plan, zeck_error *error);

struct build {
    uint32_t n;
    zeck_status status;
    bool finished;     /* the summary is known; with ZECK_OK, false only after a stop */
    struct part *part; /* a new table, for build_publish */
    struct summary summary;
    zeck_error error;
};

/* Solves, or resumes, the table of build->n unless it exists. A build that is stopped or fails
 * saves what it can for the next. */
void build_table(const struct build_config *config, struct arena *arena,
                 const struct progress_hooks *hooks, struct build *build);

/* Gives new tables of one folder their final names, and closes their parts. They wait for the disk
 * together, but each succeeds or fails by itself. */
void build_publish(struct build *const *build, size_t count);

#endif
