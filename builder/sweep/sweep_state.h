/* What the threads of one sweep share. */
#ifndef BUILDER_SWEEP_SWEEP_STATE_H
#define BUILDER_SWEEP_SWEEP_STATE_H

#include <pthread.h>

#include "builder/sweep/opening.h"
#include "builder/sweep/readiness.h"
#include "builder/sweep/schedule.h"
#include "builder/sweep/seeds.h"
#include "builder/sweep/sweep_request.h"

struct sweep_state {
    const struct sweep_request *request;
    const struct plan *plan;
    struct kernel kernel;
    struct workspace workspace;
    struct seeds seeds;
    struct opening opening;
    bool *stored; /* by block: by an earlier build */
    struct readiness readiness;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t window_moved;
    int sleepers; /* that wait for that */
    struct schedule schedule;
    uint64_t losses;
    zeck_status status;
    zeck_error *error;
};

static inline bool sweep_halted(const struct sweep_state *sweep) {
    return atomic_load_explicit(&sweep->readiness.cancelled, memory_order_relaxed) ||
           hooks_stopped(sweep->request->hooks);
}

#endif
