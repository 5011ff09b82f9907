/* Steps through the index a row at a time. Along a row, each step trades a piece of bin 2 for ones.
 */
#ifndef QUERY_SCAN_ADVANCE_H
#define QUERY_SCAN_ADVANCE_H

#include "format/game/index.h"

static inline void position_next_row(const struct game *game, zeck_position *position) {
    uint32_t *height = position->height;
    height[1] += height[2] * game->value[2];
    if (height[3] == 0) {
        height[2] = 0;
        position_next(game, position);
        return;
    }
    height[3]--;
    uint32_t total = height[1] + game->value[3];
    height[2] = total / game->value[2];
    height[1] = total % game->value[2];
}

/* It stops at the last position. */
static inline void position_advance(const struct game *game, zeck_position *position,
                                    uint32_t steps) {
    while (steps > position->height[2]) {
        steps -= position->height[2] + 1;
        position_next_row(game, position);
    }
    position->height[2] -= steps;
    position->height[1] += steps * game->value[2];
}

#endif
