/* What all the tables of one command have in common. */
#ifndef BUILDER_TABLE_CONFIG_H
#define BUILDER_TABLE_CONFIG_H

#include "builder/sweep/sweep.h"
#include "format/base/folders.h"

struct build_config {
    const struct folders *folders; /* new tables go into the first */
    const struct index *index;     /* of the game, up to the largest n */
    enum store store;
    const char *simd; /* as kernel_choose was given it */
    const struct kernel_set *kernels;
    struct ranks ranks;
    int threads;               /* of each rank */
    int level;                 /* or 0, to pick one for each table */
    double checkpoint_seconds; /* between a summary's checkpoints; or 0, to pick that */
};

static inline struct table_id config_table(const struct build_config *config, uint32_t n) {
    return (struct table_id){config->index->game, n, config->store};
}

static inline const char *config_folder(const struct build_config *config) {
    return config->folders->name[0];
}

static inline struct division config_division(const struct build_config *config) {
    return (struct division){config->level, config->threads, config->ranks.count,
                             .rank = config->ranks.rank};
}

/* One rank's work on one table. */
struct table_work {
    const struct build_config *config;
    struct sweep_request request; /* with no store */
    struct summary *summary;
    bool finished; /* so the summary is known */
};

#endif
