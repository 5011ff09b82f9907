#include "builder/sweep/readiness.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>

#include "format/base/error.h"

enum {
    /* A thread that has to sleep lets the block get this far ahead, in bytes. Woken any sooner, it
     * would catch up at once, and pay for a sleep at every slab. */
    HEAD_START = 32 << 10,
    QUEUES_A_THREAD = 4,
};

struct wait_queue {
    alignas(64) _Atomic uint64_t awaited; /* the least that a sleeper wants, or UINT64_MAX */
    pthread_mutex_t lock;
    pthread_cond_t woken;
};

zeck_status readiness_init(struct readiness *readiness, uint32_t slots, int threads,
                           zeck_error *error) {
    uint32_t queues = 1;
    while (queues < QUEUES_A_THREAD * (uint32_t)threads)
        queues *= 2;
    *readiness = (struct readiness){
        .ready_bytes = calloc(slots, sizeof *readiness->ready_bytes),
        .slots = slots,
        .queue = aligned_alloc(alignof(struct wait_queue), queues * sizeof *readiness->queue)};
    if (!readiness->ready_bytes || !readiness->queue)
        return FAIL_MEMORY(error, "the schedule");
    for (; readiness->queues < queues; readiness->queues++)
        readiness->queue[readiness->queues] =
            (struct wait_queue){UINT64_MAX, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return ZECK_OK;
}

void readiness_free(struct readiness *readiness) {
    for (uint32_t q = 0; q < readiness->queues; q++) {
        pthread_mutex_destroy(&readiness->queue[q].lock);
        pthread_cond_destroy(&readiness->queue[q].woken);
    }
    free(readiness->queue);
    free(readiness->ready_bytes);
}

static struct wait_queue *queue_of(const struct readiness *readiness, uint32_t ticket) {
    return &readiness->queue[ticket & (readiness->queues - 1)];
}

static void wake(struct wait_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->awaited = UINT64_MAX;
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->woken);
}

/* This writes ready_bytes and then reads `awaited`, and a sleeper does the reverse. All four are
 * sequentially consistent, so at least one side sees the other, and no waking is lost. */
void readiness_announce(struct readiness *readiness, uint32_t ticket, uint64_t bytes) {
    struct wait_queue *queue = queue_of(readiness, ticket);
    *readiness_of(readiness, ticket) = bytes;
    if (bytes >= queue->awaited)
        wake(queue);
}

static void sleep_until(struct readiness *readiness, uint32_t ticket, uint64_t bytes) {
    struct wait_queue *queue = queue_of(readiness, ticket);
    pthread_mutex_lock(&queue->lock);
    for (;;) {
        if (bytes < queue->awaited)
            queue->awaited = bytes;
        if (*readiness_of(readiness, ticket) >= bytes || readiness->cancelled)
            break;
        pthread_cond_wait(&queue->woken, &queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
}

uint64_t readiness_await(struct readiness *readiness, uint32_t ticket, uint64_t bytes) {
    if (*readiness_of(readiness, ticket) < bytes)
        sleep_until(readiness, ticket, bytes + HEAD_START);
    return *readiness_of(readiness, ticket);
}

void readiness_cancel(struct readiness *readiness) {
    if (!atomic_exchange(&readiness->cancelled, true))
        for (uint32_t q = 0; q < readiness->queues; q++)
            wake(&readiness->queue[q]);
}
