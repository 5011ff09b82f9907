#include "tools/study/exact.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "format/base/threads.h"
#include "format/cli/amounts.h"

double exact_positions(const struct study *study, uint32_t n) {
    return (double)index_positions(&study->index, n);
}

double exact_moments_bytes(const struct study *study, uint32_t n) {
    return fold_memory(&study->index, n, moments_fold.size);
}

static bool fits(const struct study *study, const struct exact *exact, uint32_t n) {
    return exact->bytes(study, n) <= (double)study->memory;
}

static zeck_status check_memory(const struct study *study, const struct exact *exact, uint32_t n,
                                zeck_error *error) {
    if (fits(study, exact, n))
        return ZECK_OK;
    uint32_t fitting = 0;
    for (uint32_t step = 1U << 31; step > 0; step /= 2)
        if (fitting + step < n && fits(study, exact, fitting + step))
            fitting += step;
    double bytes = exact->bytes(study, n);
    error_write(error, "%s n=%" PRIu32 " needs %s%s of memory and %s is available",
                study->game.name, n, bytes > 0x1p63 ? "over " : "",
                size_words((uint64_t)fmin(bytes, 0x1p63)).text, size_words(study->memory).text);
    if (fitting)
        error_append(error, "; the largest n that fits is %" PRIu32, fitting);
    return ZECK_SYSTEM;
}

zeck_status exact_prepare(struct study *study, const struct exact *exact, uint32_t largest,
                          zeck_error *error) {
    zeck_status status = ZECK_OK;
    if (exact->visits_all && study->index.max_n < largest)
        status = index_init(&study->index, &study->game, largest, error);
    if (status == ZECK_OK)
        status = check_memory(study, exact, largest, error);
    if (status != ZECK_OK && exact->way_out)
        error_append(error, "; %s", exact->way_out);
    return status;
}

/* How many n to compute at once: no more than could each take the largest, and just one if a fold
 * of that would leave the other threads idle at the end. */
static int count_side_by_side(const struct study *study, const struct exact *exact, double work) {
    uint32_t largest = ranges_largest(&study->ns);
    double most = exact->visits_all ? work / exact->work(study, largest) / 4
                                    : (double)ranges_count(&study->ns);
    most = fmin(most, (double)study->memory / exact->bytes(study, largest));
    return (int)fmin(study->threads, fmax(most, 1));
}

static uint32_t nth(const struct ranges *ns, uint64_t number) {
    const struct range *range = ns->range;
    for (; number > range->last - range->first; range++)
        number -= range->last - range->first + 1;
    return range->first + (uint32_t)number;
}

/* Standard error's lock keeps another thread's progress bar out of the rows. */
static void print_result(struct study *study, const struct exact *exact, uint32_t n, void *result) {
    flockfile(stderr);
    progress_clear(&study->progress);
    exact->print(study, n, result);
    progress_clear(&study->progress);
    fflush(stdout);
    funlockfile(stderr);
}

/* The n are handed out in order, and each waits for its turn to print. */
struct tasks {
    struct study *study;
    const struct exact *exact;
    int side_by_side;
    uint64_t count, finished;
    _Atomic uint64_t begun;
    _Atomic zeck_status status; /* of the first n to fail */
    zeck_error *error;
    pthread_mutex_t lock;
    pthread_cond_t turn;
};

static void do_task(struct tasks *tasks, uint64_t task, struct fold_space *space) {
    const struct exact *exact = tasks->exact;
    uint32_t n = nth(&tasks->study->ns, task);
    struct fold_job job = exact_job(tasks->study, n);
    job.threads /= tasks->side_by_side;
    job.memory /= tasks->side_by_side;
    job.space = space;
    zeck_error reason;
    void *result = calloc(1, exact->result_size);
    zeck_status status = result ? exact->compute(tasks->study, job, result, &reason)
                                : FAIL_MEMORY(&reason, "a result");
    pthread_mutex_lock(&tasks->lock);
    while (tasks->finished < task)
        pthread_cond_wait(&tasks->turn, &tasks->lock);
    if (status == ZECK_OK) {
        print_result(tasks->study, exact, n, result);
    } else if (tasks->status == ZECK_OK) {
        *tasks->error = reason;
        tasks->status = status;
    }
    tasks->finished++;
    pthread_cond_broadcast(&tasks->turn);
    pthread_mutex_unlock(&tasks->lock);
    free(result);
}

static void do_tasks(void *context, int thread) {
    (void)thread;
    struct tasks *tasks = context;
    struct fold_space space = {0};
    for (uint64_t task = 0; tasks->status == ZECK_OK && (task = tasks->begun++) < tasks->count;)
        do_task(tasks, task, &space);
    free(space.memory);
}

zeck_status exact_run(struct study *study, const struct exact *exact, zeck_error *error) {
    double work = 0;
    for (uint32_t n = 0; (n = ranges_next(&study->ns, n));)
        work += exact->work(study, n);
    study_progress(study, work, "positions");
    struct tasks tasks = {.study = study,
                          .exact = exact,
                          .side_by_side = count_side_by_side(study, exact, work),
                          .count = ranges_count(&study->ns),
                          .error = error,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .turn = PTHREAD_COND_INITIALIZER};
    TRY(threads_run(tasks.side_by_side, do_tasks, &tasks, error));
    return tasks.status;
}
