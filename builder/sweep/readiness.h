/* How much of each block may be read, and the threads that sleep until there is more. */
#ifndef BUILDER_SWEEP_READINESS_H
#define BUILDER_SWEEP_READINESS_H

#include <stdatomic.h>
#include <stdbool.h>

#include "zeck_types.h"

/* Stands for all of a block, whatever its size. */
#define WHOLE_BLOCK (UINT64_MAX - 1)

struct readiness {
    _Atomic uint64_t *ready_bytes; /* by the schedule's slots */
    struct wait_queue *queue;      /* blocks share these, by their tickets */
    uint32_t slots, queues;        /* powers of two */
    atomic_bool cancelled;
};

/* readiness_free is safe after a failure, and on {0}. */
zeck_status readiness_init(struct readiness *readiness, uint32_t slots, int threads,
                           zeck_error *error);
void readiness_free(struct readiness *readiness);

static inline _Atomic uint64_t *readiness_of(const struct readiness *readiness, uint32_t ticket) {
    return &readiness->ready_bytes[ticket & (readiness->slots - 1)];
}

/* For a ticket that has just been handed out, before any other thread learns of it. */
static inline void readiness_reset(struct readiness *readiness, uint32_t ticket) {
    atomic_store_explicit(readiness_of(readiness, ticket), 0, memory_order_relaxed);
}

static inline bool readiness_is_whole(const struct readiness *readiness, uint32_t ticket) {
    return *readiness_of(readiness, ticket) == WHOLE_BLOCK;
}

/* Only the thread that has the block may call this, and it must end with WHOLE_BLOCK or cancel. */
void readiness_announce(struct readiness *readiness, uint32_t ticket, uint64_t bytes);

/* Returns how many of the block's bytes are ready: at least `bytes`, unless cancelled. */
uint64_t readiness_await(struct readiness *readiness, uint32_t ticket, uint64_t bytes);

/* Ends every wait, now and later. */
void readiness_cancel(struct readiness *readiness);

#endif
