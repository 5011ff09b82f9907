#include "builder/sweep/sweep.h"

#include <stdlib.h>

#include "builder/sweep/block_work.h"
#include "format/base/error.h"
#include "format/base/threads.h"

/* Positions between reports of progress: a few milliseconds of work. */
enum { REPORT_EVERY = 1 << 24 };

static void report(const struct sweep_state *sweep, uint64_t solved, uint64_t stored) {
    hooks_advance(sweep->request->hooks, sweep->plan->id.n, solved, stored);
}

static bool must_wait(const struct sweep_state *sweep) {
    return schedule_window_full(&sweep->schedule) && !sweep_halted(sweep);
}

/* Hands in the block in hand, if any, and takes the next. False when there is no more to do.
 * Each thread that leaves here wakes one more, if that could leave too. */
static bool next_block(struct sweep_state *sweep, struct block *block, uint64_t losses) {
    pthread_mutex_lock(&sweep->lock);
    if (block->number != NO_BLOCK) {
        schedule_finish(&sweep->schedule, block->number);
        sweep->losses += losses;
    }
    while (must_wait(sweep)) {
        sweep->sleepers++;
        pthread_cond_wait(&sweep->window_moved, &sweep->lock);
        sweep->sleepers--;
    }
    bool taken = !sweep_halted(sweep) && schedule_take(&sweep->schedule, block);
    bool wake = sweep->sleepers > 0 && !must_wait(sweep);
    pthread_mutex_unlock(&sweep->lock);
    if (wake)
        pthread_cond_signal(&sweep->window_moved);
    return taken;
}

/* The block in hand will never be finished, so no thread may go on waiting for it. */
static void halt(struct sweep_state *sweep, zeck_status status, const zeck_error *error) {
    readiness_cancel(&sweep->readiness);
    pthread_mutex_lock(&sweep->lock);
    if (sweep->status == ZECK_OK && status != ZECK_OK)
        sweep->status = FAIL(sweep->error, status, "%s", error->message);
    pthread_mutex_unlock(&sweep->lock);
    pthread_cond_broadcast(&sweep->window_moved);
}

static void work(void *context, int thread) {
    struct sweep_state *sweep = context;
    struct block block = {.number = NO_BLOCK};
    uint64_t losses = 0;
    uint64_t unreported = 0;
    while (next_block(sweep, &block, losses)) {
        zeck_error error;
        bool done = false;
        zeck_status status = block_work(sweep, thread, &block, &done, &losses, &error);
        if (status != ZECK_OK || !done) {
            halt(sweep, status, &error);
            break;
        }
        if (!sweep->stored[block.number])
            unreported += block_positions(&sweep->plan->blocks, block.total);
        if (unreported >= REPORT_EVERY) {
            report(sweep, unreported, 0);
            unreported = 0;
        }
    }
    report(sweep, unreported, 0);
}

static void ask_if_stored(void *context, const struct block *block) {
    struct sweep_state *sweep = context;
    const struct block_store *store = sweep->request->store;
    const struct blocks *blocks = &sweep->plan->blocks;
    sweep->stored[block->number] = store->holds(store->context, block_first(blocks, block));
    if (sweep->stored[block->number])
        report(sweep, 0, block_positions(blocks, block->total));
}

static zeck_status prepare(struct sweep_state *sweep, zeck_error *error) {
    const struct plan *plan = sweep->plan;
    if (!sweep->request->kernels->kernel_for(&sweep->kernel, &plan->layout))
        return FAIL_MEMORY(error, "the plan");
    TRY(workspace_init(&sweep->workspace, plan, sweep->request->arena, error));
    TRY(schedule_init(&sweep->schedule, plan, error));
    TRY(readiness_init(&sweep->readiness, plan->blocks.count, plan->threads, error));
    TRY(seeds_find(&sweep->seeds, &plan->blocks, error));
    TRY(opening_find(&sweep->opening, &plan->blocks, error));
    sweep->stored = calloc(plan->blocks.count, sizeof *sweep->stored);
    if (!sweep->stored)
        return FAIL_MEMORY(error, "the schedule");
    if (sweep->request->store && sweep->request->store->holds)
        blocks_visit(&plan->blocks, ask_if_stored, sweep);
    return ZECK_OK;
}

static void release(struct sweep_state *sweep) {
    schedule_free(&sweep->schedule);
    free(sweep->seeds.seed);
    free(sweep->opening.probe);
    free(sweep->stored);
    free(sweep->kernel.shuffles);
    readiness_free(&sweep->readiness);
    arena_unfence(sweep->request->arena);
    pthread_cond_destroy(&sweep->window_moved);
    pthread_mutex_destroy(&sweep->lock);
}

zeck_status sweep_run(const struct sweep_request *request, struct summary *summary, bool *complete,
                      zeck_error *error) {
    const struct plan *plan = request->plan;
    struct sweep_state sweep = {.request = request,
                                .plan = plan,
                                .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                                .window_moved = PTHREAD_COND_INITIALIZER,
                                .error = error};
    zeck_status status = prepare(&sweep, error);
    if (status == ZECK_OK)
        status = threads_run(plan->threads, work, &sweep, error);
    if (status == ZECK_OK)
        status = sweep.status;
    *complete = status == ZECK_OK && sweep.schedule.oldest == plan->blocks.count;
    if (*complete) {
        summary->positions = index_positions(plan->blocks.index, plan->id.n);
        summary->losses = sweep.losses;
        opening_summarise(&sweep.opening, summary);
    }
    release(&sweep);
    return status;
}

uint64_t sweep_memory(const struct plan *plan) {
    const struct layout *layout = &plan->layout;
    uint64_t per_block = sizeof(bool) + sizeof(uint64_t);
    uint64_t per_layer = (uint64_t)plan->rings * sizeof(uint64_t);
    /* Three indexes, the rows, and the opening's probes with room to grow. */
    uint64_t per_total = 3 * sizeof(uint64_t) * (uint64_t)layout->bins + sizeof(struct row) +
                         2 * sizeof(struct probe);
    return workspace_bytes(plan) + KERNEL_TABLE_BYTES + schedule_memory(plan) +
           plan->blocks.count * per_block + plan->blocks.layers * per_layer + layout->n * per_total;
}
