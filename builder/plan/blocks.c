#include "builder/plan/blocks.h"

#include <inttypes.h>
#include <stdlib.h>

#include "format/base/error.h"

enum {
    /* Smaller blocks, on average, would make short frames and keep the scheduler busy. */
    LEAST_AVERAGE = 1 << 16,
    /* Blocks of a single slab cannot overlap with their successors, so they must be worth more. */
    LEAST_SLAB_AVERAGE = 1 << 20,
    /* More blocks could not be counted within a second. Rays are counted step by step. */
    MOST_BLOCKS = 1 << 24,
    MOST_RAYS = 1 << 26,
    /* The weight of the lowest bin above the level. The steps that touch that bin reach this many
     * layers back, and the higher ones only a few more, so a large weight makes the longest reach,
     * which sizes the window, close to the shortest. */
    BASE_WEIGHT = 64,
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

static bool few_enough(const struct layout *layout, uint64_t count) {
    return count <= MOST_BLOCKS &&
           (!layout->game->variant.accelerated || count * (uint64_t)layout->steps <= MOST_RAYS);
}

/* The lowest level has the smallest window, so take the first whose blocks are not too many. */
static zeck_status choose_level(struct blocks *blocks, uint64_t *count, zeck_error *error) {
    const struct layout *layout = blocks->layout;
    uint64_t positions = index_positions(blocks->index, layout->n);
    for (int level = SLAB_LEVEL;; level++) {
        TRY(number_blocks(blocks, level, count, error));
        uint64_t least = level == SLAB_LEVEL ? LEAST_SLAB_AVERAGE : LEAST_AVERAGE;
        if (*count == 1 || (positions / *count >= least && few_enough(layout, *count)))
            return ZECK_OK;
    }
}

static int64_t weight_change(const struct blocks *blocks, const struct rule *rule) {
    int64_t change = 0;
    for (int bin = rule->low; bin <= rule->top; bin++)
        change += (int64_t)rule_change(rule, bin) * blocks->weight[bin];
    return blocks->layout->game->variant.reversed ? -change : change;
}

/* Played forward, a step puts one piece in its top bin, so it gains weight if that piece is heavy
 * enough. Each bin takes the least weight that does this for all the steps that end in it. */
static void weigh_bins(struct blocks *blocks) {
    const struct layout *layout = blocks->layout;
    uint64_t heaviest = 0;
    for (int bin = blocks->level + 1; bin <= layout->bins; bin++) {
        blocks->weight[bin] = BASE_WEIGHT;
        for (int s = 0; s < layout->steps; s++) {
            const struct rule *rule = layout->step[s].rule;
            if (rule->top == bin && weight_change(blocks, rule) < 1)
                blocks->weight[bin] += (uint32_t)(1 - weight_change(blocks, rule));
        }
        uint64_t bound = (uint64_t)blocks->weight[bin] * layout->n / layout->game->value[bin];
        heaviest = bound > heaviest ? bound : heaviest;
    }
    blocks->layers = (uint32_t)heaviest + 1;
}

zeck_status blocks_init(struct blocks *blocks, const struct layout *layout,
                        const struct index *index, int level, zeck_error *error) {
    *blocks = (struct blocks){.layout = layout, .index = index};
    uint64_t count = 0;
    if (level == 0)
        TRY(choose_level(blocks, &count, error));
    else
        TRY(number_blocks(blocks, level < layout->bins ? level : layout->bins, &count, error));
    if (!few_enough(layout, count))
        return FAIL(error, ZECK_BAD_INPUT,
                    "level %d cuts %s n=%" PRIu32 " into %" PRIu64 " blocks, which is too many",
                    level, layout->game->name, layout->n, count);
    blocks->count = (uint32_t)count;
    weigh_bins(blocks);
    return ZECK_OK;
}

void blocks_free(struct blocks *blocks) {
    index_free(&blocks->numbers);
}

uint32_t blocks_reach(const struct blocks *blocks, const struct step *step) {
    return (uint32_t)weight_change(blocks, step->rule);
}

/* A forward game is solved from its heaviest blocks, where it ends. */
static uint32_t layer_of(const struct blocks *blocks, uint32_t weight) {
    return blocks->layout->game->variant.reversed ? weight : blocks->layers - 1 - weight;
}

struct visitor {
    const struct blocks *blocks;
    void (*visit)(void *, const struct block *);
    void *context;
    struct block block;
};

static void visit_from(struct visitor *visitor, int bin, uint32_t total, uint32_t weight) {
    const struct blocks *blocks = visitor->blocks;
    struct block *block = &visitor->block;
    if (bin == blocks->level) {
        block->total = total;
        block->layer = layer_of(blocks, weight);
        visitor->visit(visitor->context, block);
        block->number++;
        return;
    }
    uint32_t value = blocks->layout->game->value[bin];
    for (uint32_t height = total / value + 1; height-- > 0;) {
        block->height[bin] = height;
        visit_from(visitor, bin - 1, total - height * value, weight + height * blocks->weight[bin]);
    }
}

void blocks_visit(const struct blocks *blocks, void (*visit)(void *, const struct block *),
                  void *context) {
    struct visitor visitor = {.blocks = blocks, .visit = visit, .context = context};
    visit_from(&visitor, blocks->layout->bins, blocks->layout->n, 0);
}

void block_from_number(const struct blocks *blocks, uint32_t number, struct block *block) {
    const struct layout *layout = blocks->layout;
    *block = (struct block){.number = number};
    block->total = index_unrank_block(&blocks->numbers, layout->n, number, block->height);
    uint32_t weight = 0;
    for (int bin = layout->bins; bin > blocks->level; bin--)
        weight += block->height[bin] * blocks->weight[bin];
    block->layer = layer_of(blocks, weight);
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
