/* The blocks that earlier builders stored, and which of them a resumed sweep must load. */
#ifndef BUILDER_SWEEP_STORED_H
#define BUILDER_SWEEP_STORED_H

#include "builder/sweep/sweep_state.h"

/* Looks at each of this rank's blocks, and returns the layer that all the ranks resume at. */
uint32_t stored_find(struct sweep_state *sweep);

/* Loads those of the opening's blocks that the schedule starts after. */
zeck_status stored_read_opening(struct sweep_state *sweep, zeck_error *error);

/* For one of this rank's blocks. */
bool stored_already(const struct sweep_state *sweep, const struct block *block);

/* Whether a block that may be unsolved can move here by step s, in one turn. */
bool stored_awaited_along(const struct sweep_state *sweep, const struct block *block, int s);

/* Whether that is so for any step, or the opening leads here. */
bool stored_is_needed(const struct sweep_state *sweep, const struct block *block);

/* Puts the block's values at `values`, and reads the opening's off them. */
zeck_status stored_load(struct sweep_state *sweep, int thread, const struct block *block,
                        uint8_t *values, zeck_error *error);

#endif
