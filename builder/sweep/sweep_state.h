/* What the threads of one rank's sweep share, and how they take work, pause and halt.
 *
 * A sweep pauses between two layers, with its window whole, so it can go on or be saved. It halts
 * at once, and for good. */
#ifndef BUILDER_SWEEP_SWEEP_STATE_H
#define BUILDER_SWEEP_SWEEP_STATE_H

#include <pthread.h>

#include "builder/plan/schedule.h"
#include "builder/sweep/opening.h"
#include "builder/sweep/readiness.h"
#include "builder/sweep/seeds.h"
#include "builder/sweep/sweep_request.h"

struct block_sums {
    uint64_t positions, losses;
};

struct sweep_state {
    const struct sweep_request *request;
    const struct plan *plan;
    struct kernel kernel;
    struct workspace workspace;
    struct seeds seeds;
    struct opening opening;
    struct readiness readiness;
    uint32_t stored_below; /* earlier builders stored every block below this layer */
    bool resumed;          /* and they stored some of this rank's */
    double pause_time;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t window_moved;
    int sleepers; /* that wait for that */
    int working;  /* threads that solve, and have not left */
    struct schedule schedule;
    uint32_t limit;    /* no block is begun from this layer on; at rest, all below are done */
    bool pausing;      /* so the limit is no longer the end */
    bool limit_agreed; /* no other rank can raise it */
    struct block_sums solved;
    uint64_t reported; /* of those positions */
    zeck_status status;
    zeck_error *error;
};

/* A table that stores values saves as it goes, so it need not wait for a pause. */
static inline bool sweep_halted(const struct sweep_state *sweep) {
    return atomic_load_explicit(&sweep->readiness.cancelled, memory_order_relaxed) ||
           (sweep->request->store && hooks_stopped(sweep->request->hooks));
}

/* Ends every wait. The first failure is kept; `error` is not read for ZECK_OK. */
void sweep_halt(struct sweep_state *sweep, zeck_status status, const zeck_error *error);

/* Pauses at `layer`, or as soon after it as can be. The caller holds the lock. */
void sweep_pause(struct sweep_state *sweep, uint32_t layer);

/* Returns the positions solved since the last call. The caller holds the lock. */
uint64_t sweep_unreported(struct sweep_state *sweep);

/* One thread's block. It starts with NO_BLOCK. */
struct block_in_hand {
    struct block block;
    uint32_t ticket;
    struct block_sums solved; /* none, if an earlier builder had stored it */
};

/* Hands in the block, if any, and takes the next. False when the thread is to leave. */
bool sweep_next_block(struct sweep_state *sweep, struct block_in_hand *hand);

/* Where a product of a block lies, if the window holds it. */
static inline uint8_t *sweep_in_ring(const struct sweep_state *sweep, uint32_t ticket,
                                     int product) {
    const struct schedule *schedule = &sweep->schedule;
    return sweep->workspace.ring[product][schedule_slot(schedule, ticket)->origin] +
           schedule_offsets(schedule, ticket)[product];
}

#endif
