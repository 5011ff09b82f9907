/* Facts about all the positions of n that follow without visiting them all. */
#ifndef TOOLS_STUDY_COMPUTE_GRAPH_COUNTS_H
#define TOOLS_STUDY_COMPUTE_GRAPH_COUNTS_H

#include "format/game/index.h"

/* The edges of the game graph: the legal turns, summed over every position. A count that
 * is too large comes back as UINT64_MAX. */
uint64_t count_edges(const struct index *index, uint32_t n);

/* The positions in which no rule applies, a last resort apart. */
struct dead_ends {
    uint64_t finals;       /* where the game is over */
    uint64_t last_resorts; /* where it is not */
    zeck_position final;   /* one of the former */
};

void count_dead_ends(const struct game *game, uint32_t n, struct dead_ends *ends);

#endif
