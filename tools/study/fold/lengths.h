/* The shortest and the longest game, in turns, and what the papers prove about them. */
#ifndef TOOLS_STUDY_FOLD_LENGTHS_H
#define TOOLS_STUDY_FOLD_LENGTHS_H

#include "tools/study/fold/fold.h"

struct lengths {
    uint32_t shortest, longest;
};

/* Its values are the size of a struct lengths. */
extern const struct fold lengths_fold;

zeck_status lengths_measure(struct fold_job job, struct lengths *lengths, zeck_error *error);

/* A little more than the longest game, at once: for sizing memory before any long work. */
uint32_t lengths_estimate(const struct game *game, uint32_t n);

/* A game from the opening to the end. The caller frees `move`. */
struct whole_game {
    uint32_t turns;
    zeck_move *move;
};

/* Beyond the fold's memory, this keeps a value for every position. */
zeck_status lengths_attain(struct fold_job job, bool longest, struct whole_game *line,
                           zeck_error *error);

/* Z counts the Zeckendorf terms of n, and IZ is the sum of their indices i. */
struct published_lengths {
    uint64_t shortest;   /* n - Z, or in an accelerated game the top index less one */
    uint64_t bound;      /* on the longest: the sum of F_(i+2) - i - 2 */
    double golden_bound; /* on that bound: phi^2 n - IZ - phi Z */
};

/* They are for the Fibonacci games. A reversed game is a forward one read backwards, so the same
 * formulas hold. */
static inline bool lengths_are_published(const struct game *game) {
    return game->variant.c == 1 && game->variant.k == 1 && !game->variant.bins;
}

struct published_lengths lengths_published(const struct game *game, uint32_t n);

static inline bool shortest_is_constructed(const struct game *game) {
    return lengths_are_published(game) && game->variant.accelerated && !game->variant.reversed;
}

/* The published shortest game of such a game, for any n. Returns how many turns it has. */
int lengths_construct_shortest(const struct game *game, uint32_t n, zeck_move move[ZECK_MAX_BIN]);

#endif
