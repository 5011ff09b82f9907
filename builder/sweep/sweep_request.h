/* What a sweep is given: its plan, where its values go, and whom it tells of its progress. */
#ifndef BUILDER_SWEEP_SWEEP_REQUEST_H
#define BUILDER_SWEEP_SWEEP_REQUEST_H

#include <stdatomic.h>

#include "builder/sweep/workspace.h"

/* Where the values go, a block at a time, in the form that format/game/store.h describes. Threads
 * call it side by side, each with its own number. */
struct keeper {
    void *context;
    zeck_status (*store)(void *context, int thread, uint64_t first, uint64_t count,
                         const void *values, uint64_t losses, zeck_error *error);

    /* For resuming; NULL otherwise. `holds` is asked about every block before the work starts. */
    bool (*holds)(void *context, uint64_t first);
    zeck_status (*load)(void *context, int thread, uint64_t first, uint64_t count, void *values,
                        zeck_error *error);
};

struct watcher {
    void *context;
    /* May be NULL. Tells of positions newly solved, and of those that the keeper already holds. */
    void (*advance)(void *context, uint32_t n, uint64_t solved, uint64_t held);
    /* May be NULL. Tells of something that the user should know at once. */
    void (*warn)(void *context, const char *message);
    const atomic_int *stop; /* may be NULL; the sweep ends soon after this turns nonzero */
};

static inline void watcher_tell(struct watcher watcher, uint32_t n, uint64_t solved,
                                uint64_t held) {
    if (watcher.advance)
        watcher.advance(watcher.context, n, solved, held);
}

static inline void watcher_warn(struct watcher watcher, const char *message) {
    if (watcher.warn)
        watcher.warn(watcher.context, message);
}

static inline bool watcher_stopped(struct watcher watcher) {
    return watcher.stop && atomic_load_explicit(watcher.stop, memory_order_relaxed);
}

struct sweep_request {
    const struct plan *plan;
    const struct kernel_set *kernels;
    struct arena *arena;
    const struct keeper *keeper; /* NULL exactly when only a summary is stored */
    struct watcher watcher;
};

#endif
