/* How values reach the positions that need them, on one thread or several.
 *
 * A rule adds a fixed amount to each height, which keeps positions in order: the k-th position
 * that holds what a rule takes leads to the k-th that holds what it gives. So each rule needs only
 * a queue, which the latter fill and the former empty, and no value is ever looked up.
 *
 * Threads take blocks in order. A rule that stays within a block has a queue for each thread. Of
 * any other queue, each block owns a stretch at either end, which is counted beforehand. A thread
 * waits only for values that an earlier block has yet to give, or for room that it has yet to free,
 * so the earliest block can always go on. */
#ifndef TOOLS_STUDY_FOLD_FOLD_QUEUES_H
#define TOOLS_STUDY_FOLD_FOLD_QUEUES_H

#include <pthread.h>

#include "tools/study/fold/fold_plane.h"

/* Memory that one fold leaves to the next, as fresh pages would take a quarter of its time. It
 * starts as zeros, and the owner frees `memory`. */
struct fold_space {
    char *memory;
    size_t bytes;
};

enum side { TAKES, GIVES, SIDES };

/* One thread's view of a queue. Places count values from the start of the fold. */
struct queue {
    const struct rule *rule;
    char *ring;
    uint64_t capacity;
    uint64_t at[SIDES], limit[SIDES]; /* where it is, and how far it is known to be free to go */
    uint64_t told[SIDES], end[SIDES]; /* under the lock: what others know, and its block's end */
};

struct fold_thread {
    struct fold_plane plane;
    zeck_position position; /* whose heights above bin 3 are the plane's */
    uint64_t done;          /* the positions that are settled before the plane in hand */
    struct queue queue[GAME_MAX_RULES];
};

struct queues {
    const struct index *index;
    uint32_t n;
    size_t size;         /* of a value */
    int level;           /* of the blocks */
    int count, unshared; /* of the queues, of which the first are each thread's own */
    int threads;
    struct fold_thread *thread;

    pthread_mutex_t lock;
    pthread_cond_t moved;
    uint64_t handed_out;                  /* positions */
    uint64_t next[GAME_MAX_RULES][SIDES]; /* where the next block starts in each queue */
};

double queues_memory(const struct index *index, uint32_t n, size_t size, int threads);

/* Fill in index, n, size and threads first, and zeros elsewhere. It may lower `threads`. The caller
 * frees `thread`. */
zeck_status queues_open(struct queues *queues, struct fold_space *space, zeck_error *error);

/* Ends the thread's block, and sets its position and `done` to the next. False if none is left. */
bool queues_next_block(struct queues *queues, struct fold_thread *thread);

/* Waits until the thread's plane can be folded, and lists its takers and givers. */
void queues_enter_plane(struct queues *queues, struct fold_thread *thread);

/* Lets other threads know of the planes that this one has folded. */
void queues_tell(struct queues *queues, struct fold_thread *thread);

/* The positions in a block of this level, which may lie above the index's bins. */
static inline uint64_t block_positions(const struct index *index, int level, uint32_t total) {
    return index_count(index, level < index->bins ? level : index->bins, total);
}

#endif
