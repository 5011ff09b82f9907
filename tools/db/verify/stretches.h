/* Where one move leads from a range of positions, worked out from the index alone.
 *
 * A position that allows a move is the pieces that the move takes, plus any partition of the rest,
 * and its successor is the pieces given, plus the same partition. So walking the partitions of the
 * rest in index order walks the positions and their successors side by side, and nothing has to be
 * tested for legality. The walk stops at the lowest bin that the move touches, or at rows, since
 * below that both indices just count up. */
#ifndef TOOLS_DB_VERIFY_STRETCHES_H
#define TOOLS_DB_VERIFY_STRETCHES_H

#include "format/game/index.h"

/* Consecutive positions of one total. */
struct index_range {
    const struct index *index;
    uint32_t n;
    uint64_t first;
    uint32_t count;
};

/* Consecutive positions, which a move takes to consecutive positions. */
struct stretch {
    uint32_t from; /* counted from the start of the range */
    uint32_t count;
    uint64_t to; /* an index */
};

typedef void stretch_sink(void *context, const struct stretch *stretch, size_t stretches);

/* Passes on, in order and some at a time, the stretches of the range that have the pieces for a
 * move. Returns whether there were any. */
bool stretches_of_move(struct index_range range, zeck_move move, stretch_sink *sink, void *context);

#endif
