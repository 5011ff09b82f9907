/* Seeds are the positions where no step is legal and which are not simply lost: the ends of a
 * misere game, and those where the quilt's last resort applies. Each has its best move's score. */
#ifndef BUILDER_SWEEP_SEEDS_H
#define BUILDER_SWEEP_SEEDS_H

#include "builder/kernel/kernel.h"
#include "builder/plan/blocks.h"

struct seeds {
    size_t count;
    struct seed *seed; /* by block; the caller frees it, even after a failure */
};

zeck_status seeds_find(struct seeds *seeds, const struct blocks *blocks, zeck_error *error);

/* A view of those in one block. */
struct seeds seeds_in_block(const struct seeds *seeds, uint32_t number);

#endif
