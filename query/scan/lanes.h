/* The vector loops. Each works on arrays with a 32-bit lane for each position of a batch.
 *
 * They take whole groups of lanes, so each array has a spare group at its end. The lanes after the
 * last position repeat its heights, which keeps them within the batch's bounds. */
#ifndef QUERY_SCAN_LANES_H
#define QUERY_SCAN_LANES_H

#include "format/game/store.h"
#include "query/expression/expression.h"

/* A few dozen arrays of this length fit in the first-level cache. */
enum { BATCH_POSITIONS = 512, LANE_GROUP = 32 };

typedef struct {
    _Alignas(64) int32_t lane[BATCH_POSITIONS + LANE_GROUP];
} lanes;

/* A variable that depends on the heights. */
struct column {
    int variable;
    lanes *to;
};

/* One node's work. The result must fit in a lane. A divisor of 0 is taken for 1. */
struct instruction {
    enum operation operation;
    bool by_power_of_2; /* it divides by one, the same in every lane */
    lanes *to;
    const lanes *left, *right;
};

/* A counter for each class within some bounds on the keys: wins at its even cell, losses after. */
struct grid {
    int keys;
    int32_t low[ZECK_MAX_KEYS];
    uint32_t stride[ZECK_MAX_KEYS];
    uint32_t cells;
    uint64_t *count; /* and one more, for the positions that do not match */
};

/* Consecutive positions, and what the question comes to at each. */
struct lane_batch {
    uint64_t first;
    int count;
    const lanes *match, *loss, *depth, *key[ZECK_MAX_KEYS];
    const int64_t (
        *wide_key)[ZECK_MAX_KEYS]; /* by lane; NULL if the keys are sure to fit in lanes */
};

struct lane_loops {
    const char *name;
    void (*repeat)(lanes *to, int32_t value);
    /* Moves the position past those that it fills in. */
    void (*fill_columns)(const struct column *column, int columns, const struct game *game,
                         zeck_position *position, int count);
    /* From value `at` of a decoded frame, of which it may read a group too many. */
    void (*fill_values)(const struct game *game, enum store store, const void *values, size_t at,
                        lanes *loss, lanes *depth, int count);
    void (*run)(const struct instruction *instruction, int instructions, int count);
    void (*count)(const struct lane_batch *batch, struct grid *grid);
};

/* The loops that this processor runs, from the widest at 0, and NULL after the last. */
const struct lane_loops *lane_loops_available(int rank);

#endif
