/* The part of a game graph that lies within some turns of a position. */
#ifndef TOOLS_STUDY_COMPUTE_REGION_H
#define TOOLS_STUDY_COMPUTE_REGION_H

#include "format/cli/progress.h"
#include "format/game/index.h"
#include "query/zeck.h"

struct region {
    size_t positions;
    struct node {
        uint64_t rank;
        uint32_t turns; /* the fewest that reach it */
    } * node;           /* nearest first */
    uint64_t moves;     /* from the positions that are short of the last turn */
    bool cut;           /* there are more than these */
};

struct exploration {
    const struct index *index;
    const zeck_position *from;
    uint32_t turns;
    uint64_t most_moves; /* after which it gives up */
    struct progress *progress;
    zeck_reader *best_only; /* unless NULL, a winner makes only the move that this finds best */
};

/* The caller frees `node`, even after a failure. */
zeck_status region_explore(struct region *region, const struct exploration *job, zeck_error *error);

#endif
