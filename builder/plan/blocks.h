/* The blocks that a table is cut into: the unit of scheduling, of memory and of storing.
 * They are numbered in index order. */
#ifndef BUILDER_PLAN_BLOCKS_H
#define BUILDER_PLAN_BLOCKS_H

#include "builder/plan/stripes.h"

#define NO_BLOCK UINT32_MAX

/* The weight in layers of the lowest bin above the level. The steps that touch that bin reach this
 * many layers back, and the higher ones only a few more, so a large weight makes the longest reach,
 * which sizes the window, close to the shortest. */
enum { BASE_WEIGHT = 64 };

struct blocks {
    const struct layout *layout;
    const struct index *index;
    int level;
    uint32_t count, stacks;
    struct index numbers;
    struct weights layers; /* each step between blocks leads to an earlier one */
    struct stripes stripes;
};

struct block {
    uint32_t number;
    uint32_t total;                    /* left for bins 1..level */
    uint32_t layer, column;            /* counted in the order of solving */
    uint32_t height[ZECK_MAX_BIN + 1]; /* above the level */
};

/* How a table is shared out. */
struct division {
    int level;   /* or 0, to pick one */
    int threads; /* of each rank */
    int ranks;
    int rank;            /* whose share this is */
    bool level_is_saved; /* by earlier builders, who may have had more ranks */
};

/* blocks_free is safe after a failure. */
zeck_status blocks_init(struct blocks *blocks, const struct layout *layout,
                        const struct index *index, struct division division, zeck_error *error);
void blocks_free(struct blocks *blocks);

static inline bool step_leaves_block(const struct blocks *blocks, const struct step *step) {
    return step->rule->top > blocks->level;
}

void block_from_number(const struct blocks *blocks, uint32_t number, struct block *block);

static inline uint32_t block_of(const struct blocks *blocks, const zeck_position *position) {
    return (uint32_t)index_rank(&blocks->numbers, position);
}

/* For arrays of structs that start with a block's number. The second returns the first of the
 * *found items of one block, or NULL. */
void sort_by_block(void *items, size_t count, size_t size);
void *find_by_block(void *items, size_t count, size_t size, uint32_t number, size_t *found);

/* The index of a block's first position, and how many it has. */
static inline uint64_t block_first(const struct blocks *blocks, const struct block *block) {
    return index_rank_block(blocks->index, blocks->level, block->total, block->height);
}

uint64_t block_positions(const struct blocks *blocks, uint32_t total);

/* Describes the block's values, which lie at `bytes`. */
struct solved_block block_values(const struct blocks *blocks, const struct block *block,
                                 uint8_t *bytes);

/* The block that a step leads to when played `times` over, or for negative `times` the block that
 * it comes from. NO_BLOCK if there is none. */
uint32_t block_along(const struct blocks *blocks, const struct block *block,
                     const struct step *step, int times);

/* The same as block_along(..., -1) != NO_BLOCK, for when millions of blocks are only counted. */
static inline bool block_has_predecessor(const struct blocks *blocks, const struct block *block,
                                         const struct step *step) {
    const struct pieces *gives = &step->rule->gives;
    for (int t = gives->terms - 1; t >= 0 && gives->term[t].bin > blocks->level; t--)
        if (block->height[gives->term[t].bin] < gives->term[t].count)
            return false;
    return (int32_t)block->total >= step->shift[blocks->level];
}

#endif
