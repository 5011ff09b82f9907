/* Walks the slabs of a block in the order of solving, following every step along. */
#ifndef BUILDER_SWEEP_SLABS_H
#define BUILDER_SWEEP_SLABS_H

#include "builder/plan/blocks.h"

/* A subblock, within its block. */
struct place {
    uint64_t offset; /* in bytes */
    int32_t total;   /* negative if there is no such subblock */
};

/* Is given a slab, and for each step the slab that it leads to. Returns false to end the walk. */
typedef bool slab_visitor(void *context, struct place slab, const struct place *source);

/* successor[s] is where step s leads from the block: the block itself, another one or NO_BLOCK.
 * Returns false if the visitor ended the walk. */
bool slabs_visit(const struct blocks *blocks, const struct block *block, const uint32_t *successor,
                 slab_visitor *visit, void *context);

/* Fills in that list. */
void block_successors(const struct blocks *blocks, const struct block *block, uint32_t *successor);

/* How much of its block must be solved before a slab can be read, in bytes. */
static inline uint64_t slab_end(const struct layout *layout, struct place slab) {
    return slab.offset + layout_bytes(layout, SLAB_LEVEL, (uint32_t)slab.total);
}

#endif
