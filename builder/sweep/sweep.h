/* Solves one rank's share of a table, in one pass, on the plan's threads. Every rank makes the same
 * calls, and gets the same results. */
#ifndef BUILDER_SWEEP_SWEEP_H
#define BUILDER_SWEEP_SWEEP_H

#include "builder/sweep/sweep_state.h"

/* Sets *complete unless it was stopped. The summary counts no losses in blocks stored already. */
zeck_status sweep_run(const struct sweep_request *request, struct summary *summary, bool *complete,
                      zeck_error *error);

/* The same in steps, for a summary that is saved on the way. If it is opened at a later layer than
 * 0, the caller must fill in all that sweep_visit_state shows. Close it even after a failure. */
zeck_status sweep_open(struct sweep_state *sweep, const struct sweep_request *request,
                       uint32_t layer, zeck_error *error);
void sweep_close(struct sweep_state *sweep);

/* Solves until the end, a stop, or a pause soon after `pause_time` on clock_seconds. sweep->limit
 * is then the layer that it has come to. */
zeck_status sweep_advance(struct sweep_state *sweep, double pause_time, zeck_error *error);

/* Whether any rank has been told to stop, which is passed to the hooks of all. */
bool sweep_is_stopped(const struct sweep_state *sweep);

static inline bool sweep_is_complete(const struct sweep_state *sweep) {
    return sweep->limit == plan_layers(sweep->plan) && !sweep->readiness.cancelled;
}

/* Shows, always in one order, all that a paused sweep needs in order to go on. */
typedef void state_visitor(void *context, void *bytes, size_t size);
void sweep_visit_state(struct sweep_state *sweep, state_visitor *visit, void *context);

void sweep_summarise(struct sweep_state *sweep, struct summary *summary);

/* What a sweep allocates, the arena included, with the plan's own tables. */
uint64_t sweep_memory(const struct plan *plan);

#endif
