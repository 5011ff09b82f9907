/* Which rank solves a block.
 *
 * A block's column is a sum of weights, like its layer. A stripe is a few columns side by side, and
 * the ranks take the stripes in turn. No step reaches across a whole stripe, so a block is read
 * only by its own rank and the next. */
#ifndef BUILDER_PLAN_STRIPES_H
#define BUILDER_PLAN_STRIPES_H

#include "builder/plan/weights.h"

struct stripes {
    int ranks;
    struct weights columns; /* one rank has only one */
    uint32_t width;
};

void stripes_init(struct stripes *stripes, const struct layout *layout, int level, int ranks);

static inline int stripes_owner(const struct stripes *stripes, uint32_t column) {
    return (int)(column / stripes->width % (uint32_t)stripes->ranks);
}

/* Whether a step of this reach leads to the column from the next stripe. */
static inline bool stripes_crossed(const struct stripes *stripes, uint32_t column, uint32_t reach) {
    return reach > 0 && column % stripes->width + reach >= stripes->width;
}

/* How many columns on from this one lies the first that a rank solves or is sent. Those are its
 * stripes, and the columns just before them. */
static inline uint32_t stripes_gap(const struct stripes *stripes, int rank, uint32_t column) {
    if (stripes->ranks == 1)
        return 0;
    uint32_t period = (uint32_t)stripes->ranks * stripes->width;
    uint32_t edge = stripes->columns.longest;
    uint32_t phase = (column + edge + period - (uint32_t)rank * stripes->width) % period;
    return phase < edge + stripes->width ? 0 : period - phase;
}

#endif
