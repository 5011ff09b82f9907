/* The thread of a sweep that deals with the other ranks. It sends solved blocks to the next rank,
 * receives the previous one's, and agrees with all of them on the horizon, and on where to
 * pause, halt or end. */
#ifndef BUILDER_SWEEP_EXCHANGE_H
#define BUILDER_SWEEP_EXCHANGE_H

#include "builder/sweep/sweep_state.h"

/* Returns once every rank has halted, or has finished all below one layer, which is then
 * sweep->limit. No message is left under way. */
void exchange_run(struct sweep_state *sweep);

#endif
