/* Hands out blocks in a fixed order, layer by layer, as the window has room for them.
 *
 * A block does not wait for its successors to finish. It follows them slab by slab, a little
 * behind, which is what keeps many threads busy. This file is policy alone: it has no lock and
 * touches no values, so a simulation can drive it too. */
#ifndef BUILDER_SWEEP_SCHEDULE_H
#define BUILDER_SWEEP_SCHEDULE_H

#include "builder/plan/plan.h"

struct schedule {
    const struct plan *plan;
    struct queue_entry {
        uint32_t number, layer;
    } * queue;
    bool *finished;                  /* by number */
    uint64_t *offset;                /* by number, then ring */
    uint32_t next;                   /* in the queue */
    uint32_t oldest;                 /* the first in the queue that is unfinished */
    struct block head;               /* the next block */
    uint64_t cursor[GAME_MAX_RULES]; /* for each ring, the bytes handed out so far */
};

/* schedule_free is safe after a failure. */
zeck_status schedule_init(struct schedule *schedule, const struct plan *plan, zeck_error *error);
void schedule_free(struct schedule *schedule);

/* What schedule_init allocates. */
uint64_t schedule_memory(const struct plan *plan);

/* Whether the next block has to wait until the oldest is finished. */
bool schedule_window_full(const struct schedule *schedule);

/* Hands out the next block, if one is left. The window must not be full. */
bool schedule_take(struct schedule *schedule, struct block *block);
void schedule_finish(struct schedule *schedule, uint32_t number);

/* Where a block that was taken lies in a ring that holds it. */
static inline uint64_t schedule_offset(const struct schedule *schedule, uint32_t number, int ring) {
    return schedule->offset[(size_t)number * (size_t)schedule->plan->rings + (size_t)ring];
}

#endif
