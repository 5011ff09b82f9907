/* Takes one table from opening its part to publishing it: the sweep, joined to the file. */
#ifndef BUILDER_TABLE_BUILD_H
#define BUILDER_TABLE_BUILD_H

#include "builder/sweep/sweep.h"
#include "format/part/part.h"
#include "format/table/folder.h"

/* What all the tables of one command have in common. */
struct build_config {
    const struct folders *folders; /* new tables go into the first */
    const struct index *index;     /* of the game, up to the largest n */
    enum store store;
    const struct kernel_set *kernels;
    int threads;
    int level; /* or 0, to pick one for each table */
};

static inline struct table_id config_table(const struct build_config *config, uint32_t n) {
    return (struct table_id){config->index->game, n, config->store};
}

static inline const char *config_folder(const struct build_config *config) {
    return config->folders->name[0];
}

/* A block must be wholly stored or not at all, so a later builder may cut finer than the earlier
 * ones but never coarser. `coarsest` is their level, or 0. plan_free is safe after a failure. */
zeck_status build_plan(const struct build_config *config, uint32_t n, int coarsest,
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
