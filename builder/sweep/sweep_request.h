/* What a sweep is given: its plan, where its values go, and whom it tells of its progress. */
#ifndef BUILDER_SWEEP_SWEEP_REQUEST_H
#define BUILDER_SWEEP_SWEEP_REQUEST_H

#include "builder/ranks/ranks.h"
#include "builder/sweep/workspace.h"
#include "format/base/hooks.h"

/* Where the values go, a block at a time. Threads call it side by side, each with its own number.
 */
struct block_store {
    void *context;
    zeck_status (*save)(void *context, int thread, const struct solved_block *block,
                        uint64_t losses, zeck_error *error);

    /* For resuming; NULL if nothing is stored yet. They are asked only about this rank's blocks. */
    bool (*holds)(void *context, uint64_t first);
    zeck_status (*load)(void *context, int thread, const struct solved_block *block,
                        zeck_error *error);

    /* With several ranks, the exchange keeps calling this, even after a failure. It passes on what
     * has been saved, and sets *pending while some has yet to go. */
    zeck_status (*pass_on)(void *context, bool *pending, zeck_error *error);
};

struct sweep_request {
    const struct plan *plan;
    const struct ranks *ranks;
    const struct kernel_set *kernels;
    struct arena *arena;
    const struct block_store *store; /* NULL exactly when only a summary is stored */
    const struct progress_hooks *hooks;
};

#endif
