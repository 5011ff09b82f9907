/* Reads the winner and the first moves off a sweep, as the blocks that hold them pass by. */
#ifndef BUILDER_SWEEP_OPENING_H
#define BUILDER_SWEEP_OPENING_H

#include "builder/plan/blocks.h"
#include "builder/ranks/ranks.h"
#include "format/game/store.h"

struct opening {
    size_t count;
    struct probe {
        uint32_t block;
        zeck_move move; /* that leads here; played 0 times for the opening itself */
        uint8_t loss;   /* 0 until this rank has read it */
        uint64_t bit;   /* that is set in the block for a loss */
    } * probe;          /* by block; the caller frees it, even after a failure */
};

zeck_status opening_find(struct opening *opening, const struct blocks *blocks, zeck_error *error);
bool opening_probes_block(const struct opening *opening, uint32_t number);
void opening_read(struct opening *opening, uint32_t number, const uint8_t *values);

/* For when each rank has read its own blocks. It leaves the probes in another order. */
void opening_summarise(struct opening *opening, const struct ranks *ranks, struct summary *summary);

#endif
