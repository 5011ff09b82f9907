#include "query/scan/pass.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/base/threads.h"

/* A shorter task does not pay for a thread's start, or for the frames at its ends. */
enum { SHORTEST_TASK = 1 << 17, TASKS_A_THREAD = 8 };

struct pass_thread {
    struct walk walk;
    struct evaluator *evaluator;
    struct decoder *decoder;
    struct frame frame;
    uint64_t values[FRAME_MAX_VALUES_SIZE / 8 + LANE_GROUP];
};

struct pass_settings pass_usual_settings(int threads) {
    return (struct pass_settings){threads, .loops = lane_loops_available(0), .task = 1 << 22,
                                  .unsettled = 1 << 13};
}

static void close_thread(struct pass_thread *thread) {
    if (!thread)
        return;
    walk_free(&thread->walk);
    evaluator_close(thread->evaluator);
    decoder_close(thread->decoder);
    free(thread);
}

static zeck_status open_thread(const struct pass *pass, struct pass_thread **opened,
                               zeck_error *error) {
    struct pass_thread *thread = *opened = calloc(1, sizeof *thread);
    if (!thread)
        return FAIL_MEMORY(error, "a scan");
    const struct walk *walk = &pass->walk;
    TRY(walk_init(&thread->walk, walk->question, walk->source, error));
    TRY(evaluator_open(walk->question, walk->source, pass->settings.loops, pass->settings.plain,
                       &thread->evaluator, error));
    return decoder_open(&thread->decoder, walk->source->index, error);
}

void pass_close(struct pass *pass) {
    if (!pass)
        return;
    for (int t = 0; pass->thread && t < pass->settings.threads; t++)
        close_thread(pass->thread[t]);
    free(pass->thread);
    walk_free(&pass->walk);
    pthread_mutex_destroy(&pass->lock);
    free(pass);
}

static struct pass_settings fit_to_table(struct pass_settings settings, uint64_t positions) {
    uint64_t share = positions / TASKS_A_THREAD / (uint64_t)settings.threads;
    settings.task = MIN(settings.task, MAX(share, SHORTEST_TASK));
    settings.threads = (int)MIN((uint64_t)settings.threads, howmany(positions, settings.task));
    return settings;
}

static zeck_status prepare(struct pass *pass, const struct question *question,
                           const struct source *source, zeck_error *error) {
    TRY(walk_init(&pass->walk, question, source, error));
    walk_whole(&pass->walk);
    pass->thread = calloc((size_t)pass->settings.threads, sizeof(struct pass_thread *));
    if (!pass->thread)
        return FAIL_MEMORY(error, "a scan");
    for (int t = 0; t < pass->settings.threads; t++)
        TRY(open_thread(pass, &pass->thread[t], error));
    return ZECK_OK;
}

zeck_status pass_open(const struct question *question, const struct source *source,
                      struct pass_settings settings, struct pass **pass, zeck_error *error) {
    *pass = calloc(1, sizeof **pass);
    if (!*pass)
        return FAIL_MEMORY(error, "a scan");
    (*pass)->settings = fit_to_table(settings, index_positions(source->index, source->n));
    (*pass)->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    zeck_status status = prepare(*pass, question, source, error);
    if (status != ZECK_OK) {
        pass_close(*pass);
        *pass = NULL;
    }
    return status;
}

static zeck_status load_frame(struct pass_thread *thread, uint64_t rank, zeck_error *error) {
    const struct source *source = thread->walk.source;
    const struct table *table = source->table;
    if (!table) {
        uint64_t first = rank - rank % FRAME_OUTCOMES;
        uint64_t count = MIN(index_positions(source->index, source->n) - first, FRAME_OUTCOMES);
        thread->frame = (struct frame){.first = first, .count = (uint32_t)count};
        memcpy(thread->values, source->losses + first / 8, values_size(STORE_OUTCOME, count));
        return ZECK_OK;
    }
    TRY(table_locate(table, rank, &thread->frame, error));
    return table_decode(table, thread->decoder, &thread->frame, thread->values, error);
}

static zeck_status do_span(const struct pass *pass, int number, uint64_t task,
                           const struct span *span, zeck_error *error) {
    struct pass_thread *thread = pass->thread[number];
    const struct frame *frame = &thread->frame;
    evaluator_start(thread->evaluator, &thread->walk, span);
    struct lane_batch batch = {.first = span->first};
    for (uint64_t end = span->first + span->count; batch.first < end;
         batch.first += (uint64_t)batch.count) {
        if (!frame_holds(frame, batch.first))
            TRY(load_frame(thread, batch.first, error));
        uint64_t left = MIN(end, frame->first + frame->count) - batch.first;
        batch.count = (int)MIN(left, BATCH_POSITIONS);
        zeck_status status = evaluator_next(thread->evaluator, thread->values,
                                            batch.first - frame->first, &batch, error);
        TRY(pass->consume(pass->context, number, task, &batch, error));
        TRY(status);
    }
    return ZECK_OK;
}

static zeck_status do_task(const struct pass *pass, int number, uint64_t task, zeck_error *error) {
    struct walk *walk = &pass->thread[number]->walk;
    for (struct span span; walk_next(walk, UINT64_MAX, pass->settings.unsettled, &span);)
        TRY(do_span(pass, number, task, &span, error));
    return ZECK_OK;
}

static void report_progress(struct pass *pass, uint64_t reached) {
    const struct pass_settings *settings = &pass->settings;
    if (settings->progress && reached > pass->reported)
        settings->progress(settings->progress_context, pass->walk.source->n,
                           reached - pass->reported);
    pass->reported = reached;
}

static bool take_task(struct pass *pass, int number, uint64_t *task) {
    const struct source *source = pass->walk.source;
    struct span span;
    pthread_mutex_lock(&pass->lock);
    bool taken = pass->status == ZECK_OK && pass->tasks < pass->most_tasks;
    if (taken) {
        taken = walk_next(&pass->walk, pass->settings.task, pass->settings.task, &span);
        pass->finished = !taken;
        pass->reached = taken ? span.first : index_positions(source->index, source->n);
    }
    if (taken) {
        walk_within(&pass->thread[number]->walk, &pass->walk, &span);
        *task = pass->tasks++;
    }
    uint64_t reached = pass->reached;
    pthread_mutex_unlock(&pass->lock);
    if (number == 0)
        report_progress(pass, reached);
    return taken;
}

static void work(void *context, int number) {
    struct pass *pass = context;
    zeck_error error;
    for (uint64_t task = 0; take_task(pass, number, &task);) {
        zeck_status status = do_task(pass, number, task, &error);
        if (status == ZECK_OK)
            continue;
        pthread_mutex_lock(&pass->lock);
        if (pass->status == ZECK_OK || task < pass->failed_task) {
            pass->failed_task = task;
            pass->status = status;
            pass->error = error;
        }
        pthread_mutex_unlock(&pass->lock);
    }
}

zeck_status pass_round(struct pass *pass, uint64_t most_tasks, batch_consumer *consume,
                       void *context, zeck_error *error) {
    pass->consume = consume;
    pass->context = context;
    pass->most_tasks = most_tasks;
    pass->tasks = 0;
    TRY(threads_run(pass->settings.threads, work, pass, error));
    if (pass->status == ZECK_OK) {
        report_progress(pass, pass->reached);
        return ZECK_OK;
    }
    pass->tasks = pass->failed_task + 1;
    return FAIL(error, pass->status, "%s", pass->error.message);
}
