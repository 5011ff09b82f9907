/* Walks the slabs of a block in the order of solving, following every step along. */
#ifndef BUILDER_SWEEP_SLABS_H
#define BUILDER_SWEEP_SLABS_H

#include "builder/plan/blocks.h"

/* A subblock, within its block. */
struct place {
    uint64_t anchor; /* in bytes: its start in a forward game, its end in a reversed one */
    int32_t total;   /* negative if there is no such subblock */
};

/* The steps to follow from a block, in the layout's order. */
struct block_steps {
    int count;
    int number[GAME_MAX_RULES];
    uint32_t successor[GAME_MAX_RULES];
};

/* Where a step leads from a block: the block itself, another one or NO_BLOCK. */
uint32_t block_successor(const struct blocks *blocks, const struct block *block,
                         const struct step *step);

/* Is given a slab, and for each of those steps the slab that it leads to. Returns false to end the
 * walk. */
typedef bool slab_visitor(void *context, struct place slab, const struct place *source);

/* Returns false if the visitor ended the walk. */
bool slabs_visit(const struct blocks *blocks, const struct block *block,
                 const struct block_steps *steps, slab_visitor *visit, void *context);

/* How much of its block must be solved before a slab can be read, in bytes. */
static inline uint64_t slab_end(const struct layout *layout, struct place slab) {
    return slab.anchor + (layout->game->variant.reversed
                              ? 0
                              : layout_bytes(layout, SLAB_LEVEL, (uint32_t)slab.total));
}

#endif
