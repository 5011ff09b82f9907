/* Weights for the bins above a level, such that no step changes a block's sum by much, and all
 * change it the same way. Such sums put blocks in order of time, and share them among ranks. */
#ifndef BUILDER_PLAN_WEIGHTS_H
#define BUILDER_PLAN_WEIGHTS_H

#include "format/game/layout.h"

struct weights {
    const struct layout *layout;
    uint32_t of[ZECK_MAX_BIN + 1];
    uint32_t reach[GAME_MAX_RULES]; /* how far back each step leads, in the order of solving */
    uint32_t longest;               /* of those */
    uint32_t sums;                  /* more than any block's sum */
};

/* Each step that ends above `level` reaches at least `least_reach` back, and the longest of each
 * bin as near to `usual_reach` as that allows. So the lowest of those bins weighs `usual_reach`. */
void weights_init(struct weights *weights, const struct layout *layout, int level, int usual_reach,
                  int least_reach);

void weights_add(struct weights *weights, const struct weights *other, uint32_t times);

/* A sum's place in the order of solving. A forward game is solved from its heaviest blocks, where
 * it ends. */
static inline uint32_t weights_place(const struct weights *weights, uint32_t sum) {
    return weights->layout->game->variant.reversed ? sum : weights->sums - 1 - sum;
}

uint32_t weights_place_of(const struct weights *weights, const uint32_t *height);

#endif
