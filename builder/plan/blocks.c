#include "builder/plan/blocks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "format/base/error.h"

enum {
    /* Smaller blocks, on average, would make short frames and keep the scheduler busy. */
    LEAST_AVERAGE = 1 << 16,
    /* Blocks of a single slab cannot overlap with their successors, so they must be worth more. */
    LEAST_SLAB_AVERAGE = 1 << 20,
    /* More blocks would take too long to count: a fraction of a second for one rank, and a few
     * seconds for many. Rays are counted step by step, but more quickly. */
    MOST_A_RANK = 1 << 25,
    MOST_IN_ALL = 1 << 28,
    RAYS_FOR_A_BLOCK = 4,
    /* One level less balances the ranks worse, and one more takes more memory. */
    TILT_LEVELS = 2,
};

static zeck_status number_blocks(struct blocks *blocks, int level, uint64_t *count,
                                 zeck_error *error) {
    const struct layout *layout = blocks->layout;
    blocks->level = level;
    index_free(&blocks->numbers);
    TRY(index_init_blocks(&blocks->numbers, layout->game, layout->n, level, layout->bins, NULL,
                          error));
    *count = index_positions(&blocks->numbers, layout->n);
    return ZECK_OK;
}

static bool few_enough(const struct layout *layout, uint64_t count, struct division division) {
    uint64_t most = division.level_is_saved
                        ? MOST_IN_ALL
                        : MIN((uint64_t)division.ranks * MOST_A_RANK, MOST_IN_ALL);
    return count <= most && (!layout->game->variant.accelerated ||
                             count * (uint64_t)layout->steps <= most * RAYS_FOR_A_BLOCK);
}

/* The lowest level has the smallest window, so take the first whose blocks are not too many. */
static zeck_status choose_level(struct blocks *blocks, struct division division, uint64_t *count,
                                zeck_error *error) {
    const struct layout *layout = blocks->layout;
    uint64_t positions = index_positions(blocks->index, layout->n);
    for (int level = SLAB_LEVEL;; level++) {
        TRY(number_blocks(blocks, level, count, error));
        uint64_t least = level == SLAB_LEVEL ? LEAST_SLAB_AVERAGE : LEAST_AVERAGE;
        if (*count == 1 || (positions / *count >= least && few_enough(layout, *count, division)))
            return ZECK_OK;
    }
}

/* Those blocks are as many as the rest of n has, and each stack has just one other. */
static uint64_t with_lowest_piece(const struct blocks *blocks) {
    uint32_t n = blocks->layout->n;
    uint32_t value = blocks->layout->game->value[blocks->level + 1];
    return n < value ? 0 : index_positions(&blocks->numbers, n - value);
}

/* Plain layers would follow the columns, and so keep only one rank at work at a time. The weights
 * of higher bins tilt them, until each runs across many columns. */
static void weigh_bins(struct blocks *blocks, int ranks) {
    const struct layout *layout = blocks->layout;
    stripes_init(&blocks->stripes, layout, blocks->level, ranks);
    weights_init(&blocks->layers, layout, blocks->level, BASE_WEIGHT, 1);
    if (ranks == 1)
        return;
    struct weights tilt;
    weights_init(&tilt, layout,
                 MAX(MIN(blocks->level + TILT_LEVELS, layout->bins - 1), blocks->level + 1), 1, 0);
    weights_add(&blocks->layers, &tilt, BASE_WEIGHT);
}

zeck_status blocks_init(struct blocks *blocks, const struct layout *layout,
                        const struct index *index, struct division division, zeck_error *error) {
    *blocks = (struct blocks){.layout = layout, .index = index};
    int level = division.level;
    uint64_t count = 0;
    if (level == 0)
        TRY(choose_level(blocks, division, &count, error));
    else
        TRY(number_blocks(blocks, level < layout->bins ? level : layout->bins, &count, error));
    if (!few_enough(layout, count, division))
        return FAIL(error, ZECK_BAD_INPUT,
                    "level %d cuts %s n=%" PRIu32 " into %" PRIu64 " blocks, which is too many",
                    level, layout->game->name, layout->n, count);
    blocks->count = (uint32_t)count;
    blocks->stacks = blocks->count - (uint32_t)with_lowest_piece(blocks);
    weigh_bins(blocks, division.ranks);
    return ZECK_OK;
}

void blocks_free(struct blocks *blocks) {
    index_free(&blocks->numbers);
}

void block_from_number(const struct blocks *blocks, uint32_t number, struct block *block) {
    const struct layout *layout = blocks->layout;
    *block = (struct block){.number = number};
    block->total = index_unrank_block(&blocks->numbers, layout->n, number, block->height);
    block->layer = weights_place_of(&blocks->layers, block->height);
    block->column = weights_place_of(&blocks->stripes.columns, block->height);
}

static int by_number(const void *left, const void *right) {
    return (int)*(const uint32_t *)left - (int)*(const uint32_t *)right;
}

void sort_by_block(void *items, size_t count, size_t size) {
    if (count > 0)
        qsort(items, count, size, by_number);
}

void *find_by_block(void *items, size_t count, size_t size, uint32_t number, size_t *found) {
    char *first = count > 0 ? bsearch(&number, items, count, size, by_number) : NULL;
    while (first && first != items && by_number(&number, first - size) == 0)
        first -= size;
    size_t left = first ? count - (size_t)(first - (char *)items) / size : 0;
    for (*found = 0; *found < left && by_number(&number, first + *found * size) == 0;)
        ++*found;
    return first;
}

uint64_t block_positions(const struct blocks *blocks, uint32_t total) {
    const struct index *index = blocks->index;
    return index_count(index, blocks->level < index->bins ? blocks->level : index->bins, total);
}

struct solved_block block_values(const struct blocks *blocks, const struct block *block,
                                 uint8_t *bytes) {
    return (struct solved_block){.layout = blocks->layout,
                                 .level = blocks->level,
                                 .total = block->total,
                                 .first = block_first(blocks, block),
                                 .count = block_positions(blocks, block->total),
                                 .bytes = bytes};
}

/* A height is the gap between two running totals, so none is negative if the totals never fall. */
uint32_t block_along(const struct blocks *blocks, const struct block *block,
                     const struct step *step, int times) {
    uint64_t number = 0;
    int64_t ours = block->total;
    int64_t below = ours + (int64_t)times * step->shift[blocks->level];
    for (int bin = blocks->level + 1; bin <= blocks->layout->bins; bin++) {
        ours += (int64_t)block->height[bin] * blocks->layout->game->value[bin];
        int64_t theirs = ours + (int64_t)times * step->shift[bin];
        if (below < 0 || theirs < below || theirs > blocks->layout->n)
            return NO_BLOCK;
        number += index_before(&blocks->numbers, bin, (uint32_t)below);
        below = theirs;
    }
    return (uint32_t)number;
}
