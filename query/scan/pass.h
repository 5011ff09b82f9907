/* One pass over a table, shared among threads.
 *
 * A coarse walk hands out tasks in index order, and each thread walks its own task more finely.
 * After a failure no more are handed out, but those in hand are finished, and the failure of the
 * earliest is kept. So it is the one that a single thread would have met. */
#ifndef QUERY_SCAN_PASS_H
#define QUERY_SCAN_PASS_H

#include <pthread.h>

#include "query/scan/evaluator.h"

/* None of these changes a result. */
struct pass_settings {
    int threads;
    bool plain; /* evaluate one position at a time, as tests ask */
    const struct lane_loops *loops;
    uint64_t task;      /* the most positions in one */
    uint64_t unsettled; /* a longer span is worth halving, in the hope of skipping some */
    zeck_progress *progress;
    void *progress_context;
};

struct pass_settings pass_usual_settings(int threads);

/* Takes each batch of a task in turn, on the task's thread. Tasks count from 0 in each round. */
typedef zeck_status batch_consumer(void *context, int thread, uint64_t task,
                                   const struct lane_batch *batch, zeck_error *error);

struct pass {
    struct pass_settings settings;
    struct walk walk; /* until the first round, it has the bounds over the whole table */
    struct pass_thread **thread;
    pthread_mutex_t lock;
    uint64_t reached, reported; /* indices */
    bool finished;

    /* The round. */
    batch_consumer *consume;
    void *context;
    uint64_t most_tasks, tasks, failed_task;
    zeck_status status;
    zeck_error error;
};

/* It keeps the question and the source. On failure, *pass is NULL. */
zeck_status pass_open(const struct question *question, const struct source *source,
                      struct pass_settings settings, struct pass **pass, zeck_error *error);
void pass_close(struct pass *pass);

/* Does up to `most_tasks` more, and leaves in pass->tasks how many of them count: after a failure,
 * the last of those is the one that failed. */
zeck_status pass_round(struct pass *pass, uint64_t most_tasks, batch_consumer *consume,
                       void *context, zeck_error *error);

#endif
