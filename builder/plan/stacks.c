#include "builder/plan/stacks.h"

struct stack_walk {
    const struct blocks *blocks;
    int rank;
    void (*visit_stack)(void *, struct stack); /* one of these two */
    void (*visit_block)(void *, const struct block *);
    void *context;
    uint32_t passed; /* blocks */
    struct block block;
};

/* What the bins above some level add up to. */
struct sums {
    uint32_t layer, column;
};

static struct sums add_pieces(const struct blocks *blocks, struct sums sums, int bin,
                              uint32_t count) {
    return (struct sums){sums.layer + count * blocks->layers.of[bin],
                         sums.column + count * blocks->stripes.columns.of[bin]};
}

static void visit_blocks(struct stack_walk *walk, struct stack stack, uint32_t total,
                         uint32_t tallest) {
    const struct blocks *blocks = walk->blocks;
    const struct game *game = blocks->layout->game;
    struct block *block = &walk->block;
    for (uint32_t place = 0;; place++) {
        place += stripes_gap(&blocks->stripes, walk->rank, stack_column(blocks, stack, place));
        if (place > tallest)
            return;
        uint32_t height = game->variant.reversed ? place : tallest - place;
        block->number = stack_number(blocks, stack, place);
        block->total = total - height * game->value[blocks->level + 1];
        block->layer = stack.layer + place * BASE_WEIGHT;
        block->column = stack_column(blocks, stack, place);
        block->height[blocks->level + 1] = height;
        walk->visit_block(walk->context, block);
    }
}

/* Blocks are numbered tallest first, which is how a forward game solves them. */
static void visit_stack(struct stack_walk *walk, uint32_t total, struct sums sums) {
    const struct blocks *blocks = walk->blocks;
    const struct game *game = blocks->layout->game;
    uint32_t tallest = total / game->value[blocks->level + 1];
    uint32_t earliest = game->variant.reversed ? 0 : tallest;
    sums = add_pieces(blocks, sums, blocks->level + 1, earliest);
    struct stack stack = {
        walk->passed + tallest - earliest, weights_place(&blocks->layers, sums.layer),
        weights_place(&blocks->stripes.columns, sums.column), (tallest + 1) * BASE_WEIGHT};
    walk->passed += tallest + 1;
    if (walk->visit_stack)
        walk->visit_stack(walk->context, stack);
    if (walk->visit_block)
        visit_blocks(walk, stack, total, tallest);
}

static void visit_from(struct stack_walk *walk, int bin, uint32_t total, struct sums sums) {
    const struct blocks *blocks = walk->blocks;
    if (bin <= blocks->level + 1) {
        visit_stack(walk, total, sums);
        return;
    }
    uint32_t value = blocks->layout->game->value[bin];
    for (uint32_t height = total / value + 1; height-- > 0;) {
        walk->block.height[bin] = height;
        visit_from(walk, bin - 1, total - height * value, add_pieces(blocks, sums, bin, height));
    }
}

void stacks_visit(const struct blocks *blocks, void (*visit)(void *, struct stack), void *context) {
    struct stack_walk walk = {blocks, .visit_stack = visit, .context = context};
    visit_from(&walk, blocks->layout->bins, blocks->layout->n, (struct sums){0});
}

void stacks_visit_blocks(const struct blocks *blocks, int rank,
                         void (*visit)(void *, const struct block *), void *context) {
    struct stack_walk walk = {blocks, rank, .visit_block = visit, .context = context};
    visit_from(&walk, blocks->layout->bins, blocks->layout->n, (struct sums){0});
}
