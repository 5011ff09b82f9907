#include "tools/db/verify/shares.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/base/threads.h"

/* Places in the order. */
struct share {
    uint64_t next, end;
};

struct shares {
    task_work *work;
    void *context;
    const uint64_t *order;
    int threads;

    pthread_mutex_t lock; /* guards the rest */
    struct share *share;  /* one for each thread */
    uint64_t failed;      /* the lowest task that has, or the count of tasks */
    zeck_status status;
    zeck_error *error;
};

static uint64_t tasks_left(const struct shares *shares, const struct share *share) {
    uint64_t end = shares->order ? share->end : MIN(share->end, shares->failed);
    return end > share->next ? end - share->next : 0;
}

static struct share split_longest(struct shares *shares) {
    struct share *longest = shares->share;
    for (int t = 1; t < shares->threads; t++)
        if (tasks_left(shares, &shares->share[t]) > tasks_left(shares, longest))
            longest = &shares->share[t];
    uint64_t left = tasks_left(shares, longest);
    longest->end = longest->next + left / 2;
    return (struct share){longest->end, longest->next + left};
}

static bool take_task(struct shares *shares, int thread, uint64_t *task) {
    pthread_mutex_lock(&shares->lock);
    struct share *own = &shares->share[thread];
    bool taken = false;
    while (!taken) {
        if (tasks_left(shares, own) == 0)
            *own = split_longest(shares);
        if (tasks_left(shares, own) == 0)
            break;
        *task = shares->order ? shares->order[own->next++] : own->next++;
        taken = *task < shares->failed;
    }
    pthread_mutex_unlock(&shares->lock);
    return taken;
}

static void record_failure(struct shares *shares, uint64_t task, zeck_status status,
                           const zeck_error *error) {
    pthread_mutex_lock(&shares->lock);
    if (task < shares->failed) {
        shares->failed = task;
        shares->status = status;
        *shares->error = *error;
    }
    pthread_mutex_unlock(&shares->lock);
}

static void take_tasks(void *context, int thread) {
    struct shares *shares = context;
    for (uint64_t task = 0; take_task(shares, thread, &task);) {
        zeck_error error;
        zeck_status status = shares->work(shares->context, thread, task, &error);
        if (status != ZECK_OK)
            record_failure(shares, task, status, &error);
    }
}

zeck_status shares_run(uint64_t tasks, const uint64_t *order, int threads, task_work *work,
                       void *context, zeck_error *error) {
    struct shares shares = {.work = work,
                            .context = context,
                            .order = order,
                            .threads = threads,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .share = calloc((size_t)threads, sizeof *shares.share),
                            .failed = tasks,
                            .error = error};
    if (!shares.share)
        return FAIL_MEMORY(error, "the threads' shares");
    shares.share[0].end = tasks;
    zeck_status status = threads_run(threads, take_tasks, &shares, error);
    pthread_mutex_destroy(&shares.lock);
    free(shares.share);
    return status == ZECK_OK ? shares.status : status;
}
