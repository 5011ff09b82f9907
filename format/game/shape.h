/* How the rules of a game lead from row to row. The builder's kernels and the codec both walk rows
 * by this description.
 *
 * A row is a block of level 2, in which only the number of twos varies; a plane (level 3) is a
 * stack of rows, and a slab (level 4) a stack of planes. "Two", "three" and "four" stand for the
 * values of bins 2, 3 and 4, whatever those are. docs/architecture.md has a picture. */
#ifndef FORMAT_GAME_SHAPE_H
#define FORMAT_GAME_SHAPE_H

#include "format/game/game.h"

enum { ROW_LEVEL = 2, PLANE_LEVEL = 3, SLAB_LEVEL = 4, MAX_NEAR_STEPS = 2, MAX_ROW_STEPS = 32 };

/* A step is a rule that leaves its row: any but the first, and never a last resort. One that
 * touches bins 1 to 3 takes a row to another row. The rest take a slab to another, value for value.
 */
static inline bool rule_is_step(const struct game *game, const struct rule *rule, uint32_t n) {
    return rule->top > ROW_LEVEL && game->value[rule->top] <= n && !rule->last_resort;
}

static inline bool rule_changes_rows(const struct rule *rule) {
    return rule->low <= PLANE_LEVEL;
}

struct row_step {
    int shift; /* what it adds to the total of the row */
    int twos;  /* what it adds to the number of twos */
    int ones_taken, threes_taken;
};

struct row_shape {
    int two, three;
    int reach; /* the most twos that a step adds */
    int near;  /* the first steps lead to the row just solved, in the same plane */
    int steps; /* in the order of the rules, so those that stay in the slab come next */
    struct row_step step[MAX_ROW_STEPS];
};

void row_shape_init(struct row_shape *shape, const struct game *game, uint32_t n);

/* The blocks of the next lower level within a block, by the total that each leaves below. They
 * come in the order of solving: with the index in a forward game, against it in a reversed one. */
struct subblocks {
    int32_t below, stride, left;
};

static inline struct subblocks subblocks_of(uint32_t total, uint32_t value, bool reversed) {
    return (struct subblocks){.below = (int32_t)(reversed ? total : total % value),
                              .stride = reversed ? -(int32_t)value : (int32_t)value,
                              .left = (int32_t)(total / value) + 1};
}

static inline void subblocks_next(struct subblocks *subblocks) {
    subblocks->below += subblocks->stride;
    subblocks->left--;
}

#endif
