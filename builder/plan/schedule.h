/* Hands out a rank's blocks in a fixed order, layer by layer, as the window has room for them.
 *
 * A block does not wait for its successors to finish. It follows them slab by slab, a little
 * behind, which is what keeps many threads busy. This file is policy alone: it has no lock and
 * touches no values, so a simulation can drive it too.
 *
 * A block's ticket is its place in the rank's queue. While the window holds the block, the ticket
 * leads to its slot. */
#ifndef BUILDER_PLAN_SCHEDULE_H
#define BUILDER_PLAN_SCHEDULE_H

#include "builder/plan/queue.h"

#define NOT_HELD UINT64_MAX

struct slot {
    uint32_t number, layer, column, total;
    enum origin origin;
    bool finished; /* at once, if it is sent: its readers wait for it themselves */
};

struct schedule {
    const struct plan *plan;
    struct queue queue;
    struct block head; /* the next in it */
    uint32_t first_layer;
    uint32_t reached; /* no block has been handed out from this layer on */
    uint32_t
        horizon; /* and none may be from this one on; with several ranks, the caller moves it */

    uint32_t slots; /* a power of two */
    struct slot *slot;
    uint64_t *offset;                         /* by slot, then product */
    uint64_t cursor[GAME_MAX_RULES][ORIGINS]; /* for each ring, the bytes handed out so far */

    /* Tickets. */
    uint32_t next;
    uint32_t oldest;    /* the first that is unfinished */
    uint32_t delivered; /* the first that may have more to send or receive; the caller moves it */
};

/* Starts with the blocks that `first_layer` still reaches. schedule_free is safe after a failure.
 */
zeck_status schedule_init(struct schedule *schedule, const struct plan *plan, uint32_t first_layer,
                          zeck_error *error);
void schedule_free(struct schedule *schedule);

/* How many slots schedule_init makes, and all that it allocates. */
uint32_t schedule_slots(const struct plan *plan);
uint64_t schedule_memory(const struct plan *plan);

/* How many layers a rank may run ahead of the hindmost. */
uint32_t schedule_lead(const struct plan *plan);

/* Whether the head has to wait: for the oldest block to be finished, a delivery or the horizon. */
bool schedule_must_wait(const struct schedule *schedule);

/* Gives the head its room, and returns its ticket. Only an own block needs finishing. */
uint32_t schedule_take(struct schedule *schedule, struct block *block);
void schedule_finish(struct schedule *schedule, uint32_t ticket);

/* The ticket of a block that the window holds. Any thread may ask, beside those that take. */
uint32_t schedule_find(const struct schedule *schedule, uint32_t layer, uint32_t number);

static inline struct slot *schedule_slot(const struct schedule *schedule, uint32_t ticket) {
    return &schedule->slot[ticket & (schedule->slots - 1)];
}

/* Where each product of a block lies in its ring, or NOT_HELD. */
static inline uint64_t *schedule_offsets(const struct schedule *schedule, uint32_t ticket) {
    return &schedule->offset[(size_t)(ticket & (schedule->slots - 1)) *
                             (size_t)schedule->plan->products];
}

static inline bool schedule_owns(const struct schedule *schedule, uint32_t ticket) {
    return schedule_slot(schedule, ticket)->origin == ORIGIN_OWN;
}

/* Whether a product of a block goes from one rank to the next. */
static inline bool schedule_travels(const struct schedule *schedule, uint32_t ticket, int product) {
    return schedule_offsets(schedule, ticket)[product] != NOT_HELD &&
           product_travels(schedule->plan, &schedule->plan->product[product],
                           schedule_slot(schedule, ticket)->column);
}

#endif
