/* Solves every position of one table, in one pass, on the plan's threads. */
#ifndef BUILDER_SWEEP_SWEEP_H
#define BUILDER_SWEEP_SWEEP_H

#include "builder/sweep/sweep_request.h"

/* Sets *complete unless it was stopped. The summary counts no losses in blocks stored already. */
zeck_status sweep_run(const struct sweep_request *request, struct summary *summary, bool *complete,
                      zeck_error *error);

/* What sweep_run allocates, the arena included, with the plan's own tables. */
uint64_t sweep_memory(const struct plan *plan);

#endif
