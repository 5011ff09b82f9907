/* The work of one thread on one block. */
#ifndef BUILDER_SWEEP_BLOCK_WORK_H
#define BUILDER_SWEEP_BLOCK_WORK_H

#include "builder/sweep/sweep_state.h"

/* Solves and stores the block, or reloads it if it is stored already and something needs it. Leaves
 * *done false if the sweep halted first. */
zeck_status block_work(struct sweep_state *sweep, int thread, struct block_in_hand *hand,
                       bool *done, zeck_error *error);

#endif
