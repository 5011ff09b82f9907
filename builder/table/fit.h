/* Picks a table's level, and its threads, so that whatever can fit in the memory is built. */
#ifndef BUILDER_TABLE_FIT_H
#define BUILDER_TABLE_FIT_H

#include "builder/table/build.h"

struct limits {
    uint64_t memory;    /* resident bytes */
    uint64_t addresses; /* bytes that may be mapped, used or not */
    bool keep_threads;  /* the user chose them */
};

/* What a table asks of the machines, besides solving. */
struct load {
    double memory_bytes, link_bytes; /* that all the ranks move, in all */
    double share;                    /* of the work that falls to the busiest, stage by stage */
};

/* One way to build a table, and a bound on its memory that is counted, not measured. */
struct fit {
    int level, threads;
    bool exchanges; /* with other ranks, on one more thread */
    uint64_t bytes; /* for the table, with its threads, on the fullest rank */
    uint64_t spare; /* what a smaller table may take beyond that, for the sake of larger blocks */
    struct load load;
};

/* The fastest way that is within the limits, or if there is none, the one that takes least. The
 * level is chosen only if `config` has none. `saved_level` is as for build_plan. */
zeck_status fit_table(const struct build_config *config, uint32_t n, int saved_level,
                      struct limits limits, struct fit *fit, zeck_error *error);

/* All that the process takes while it builds so many such tables at once, and what it may take. */
uint64_t fit_needs(struct fit fit, int tables);
uint64_t fit_available(struct fit fit, int tables, struct limits limits);

static inline bool fit_is_within(struct fit fit, int tables, struct limits limits) {
    return fit_needs(fit, tables) <= fit_available(fit, tables, limits);
}

#endif
