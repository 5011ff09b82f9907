/* Random games, played one by one, for n past any exact computation. */
#ifndef TOOLS_STUDY_COMPUTE_PLAYOUT_H
#define TOOLS_STUDY_COMPUTE_PLAYOUT_H

#include "tools/study/fold/random_length.h"

struct playouts {
    const struct game *game;
    uint64_t games, seed;
    int threads;               /* which make no difference to the result */
    struct progress *progress; /* counts games; may be NULL */
};

/* Counts the games of each length. The caller frees the histogram, even after a failure. */
zeck_status playouts_run(const struct playouts *playouts, uint32_t n, struct histogram *histogram,
                         zeck_error *error);

#endif
