/* How long work tells its caller of progress and of trouble, and is told to stop. */
#ifndef FORMAT_BASE_HOOKS_H
#define FORMAT_BASE_HOOKS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Any member may be NULL, and so may a pointer to the whole. */
struct progress_hooks {
    void *context;
    /* Tells of positions newly solved, and of those found to be stored already. */
    void (*advance)(void *context, uint32_t n, uint64_t solved, uint64_t stored);
    void (*warn)(void *context, const char *message);
    atomic_int *stop; /* the work ends soon after this turns nonzero */
};

static inline void hooks_advance(const struct progress_hooks *hooks, uint32_t n, uint64_t solved,
                                 uint64_t stored) {
    if (hooks && hooks->advance)
        hooks->advance(hooks->context, n, solved, stored);
}

static inline void hooks_warn(const struct progress_hooks *hooks, const char *message) {
    if (hooks && hooks->warn)
        hooks->warn(hooks->context, message);
}

static inline bool hooks_stopped(const struct progress_hooks *hooks) {
    return hooks && hooks->stop && atomic_load_explicit(hooks->stop, memory_order_relaxed);
}

#endif
