#include "builder/sweep/sweep.h"

#include <math.h>
#include <stdlib.h>

#include "builder/sweep/block_work.h"
#include "builder/sweep/exchange.h"
#include "builder/sweep/stored.h"
#include "format/base/error.h"
#include "format/base/threads.h"

/* The window below the first layer is the caller's to fill. */
static void take_earlier_blocks(struct sweep_state *sweep) {
    struct schedule *schedule = &sweep->schedule;
    while (schedule->head.layer < schedule->first_layer) {
        struct block block;
        uint32_t ticket = schedule_take(schedule, &block);
        readiness_announce(&sweep->readiness, ticket, WHOLE_BLOCK);
        schedule_finish(schedule, ticket);
    }
    schedule->delivered = schedule->next;
}

static zeck_status prepare(struct sweep_state *sweep, uint32_t layer, zeck_error *error) {
    const struct plan *plan = sweep->plan;
    if (!sweep->request->kernels->kernel_for(&sweep->kernel, &plan->layout))
        return FAIL_MEMORY(error, "the plan");
    TRY(schedule_init(&sweep->schedule, plan, layer, error));
    TRY(workspace_init(&sweep->workspace, plan, sweep->request->arena, error));
    TRY(readiness_init(&sweep->readiness, sweep->schedule.slots, plan->threads, error));
    TRY(seeds_find(&sweep->seeds, &plan->blocks, error));
    TRY(opening_find(&sweep->opening, &plan->blocks, error));
    if (sweep->request->store)
        return stored_read_opening(sweep, error);
    take_earlier_blocks(sweep);
    return ZECK_OK;
}

zeck_status sweep_open(struct sweep_state *sweep, const struct sweep_request *request,
                       uint32_t layer, zeck_error *error) {
    *sweep = (struct sweep_state){.request = request,
                                  .plan = request->plan,
                                  .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                                  .window_moved = PTHREAD_COND_INITIALIZER,
                                  .limit = layer};
    if (request->store && request->store->holds)
        layer = stored_find(sweep);
    return ranks_agree(request->ranks, prepare(sweep, layer, error), error);
}

void sweep_close(struct sweep_state *sweep) {
    schedule_free(&sweep->schedule);
    free(sweep->seeds.seed);
    free(sweep->opening.probe);
    free(sweep->kernel.shuffles);
    readiness_free(&sweep->readiness);
    arena_unfence(sweep->request->arena);
    pthread_cond_destroy(&sweep->window_moved);
    pthread_mutex_destroy(&sweep->lock);
}

/* A block that is left unfinished never will be, so no thread may go on waiting for it. */
static void solve_blocks(struct sweep_state *sweep, int thread) {
    struct block_in_hand hand = {.block.number = NO_BLOCK};
    while (sweep_next_block(sweep, &hand)) {
        zeck_error error;
        bool done = false;
        zeck_status status = block_work(sweep, thread, &hand, &done, &error);
        if (status != ZECK_OK || !done) {
            sweep_halt(sweep, status, &error);
            hand.block.number = NO_BLOCK;
        }
    }
}

/* Thread 0 is the caller's, and so the one that may use the network. */
static void work(void *context, int thread) {
    struct sweep_state *sweep = context;
    if (sweep->request->ranks->count == 1)
        solve_blocks(sweep, thread);
    else if (thread == 0)
        exchange_run(sweep);
    else
        solve_blocks(sweep, thread - 1);
}

bool sweep_is_stopped(const struct sweep_state *sweep) {
    const struct sweep_request *request = sweep->request;
    atomic_int *stop = request->hooks ? request->hooks->stop : NULL;
    uint64_t cause = ranks_combine(request->ranks, COMBINE_MAX, stop ? (uint64_t)*stop : 0);
    if (stop && cause)
        *stop = (int)cause;
    return cause != 0;
}

zeck_status sweep_advance(struct sweep_state *sweep, double pause_time, zeck_error *error) {
    const struct ranks *ranks = sweep->request->ranks;
    bool alone = ranks->count == 1;
    sweep->pause_time = pause_time;
    sweep->working = sweep->plan->threads;
    sweep->limit = plan_layers(sweep->plan);
    sweep->pausing = false;
    sweep->limit_agreed = alone;
    sweep->error = error;
    zeck_status status = threads_run(sweep->plan->threads + !alone, work, sweep, error);
    if (status != ZECK_OK && !alone) { /* the others must hear of it */
        sweep->working = 0;
        readiness_cancel(&sweep->readiness);
        exchange_run(sweep);
    }
    if (alone && sweep->schedule.oldest < sweep->plan->slots.before[sweep->limit])
        readiness_cancel(&sweep->readiness); /* the threads left between blocks */
    return ranks_agree(ranks, status == ZECK_OK ? sweep->status : status, error);
}

void sweep_visit_state(struct sweep_state *sweep, state_visitor *visit, void *context) {
    const struct plan *plan = sweep->plan;
    const struct schedule *schedule = &sweep->schedule;
    visit(context, &sweep->solved, sizeof sweep->solved);
    for (size_t p = 0; p < sweep->opening.count; p++)
        visit(context, &sweep->opening.probe[p].loss, sizeof sweep->opening.probe[p].loss);
    for (uint32_t ticket = (uint32_t)plan->slots.before[ring_tail(&plan->slots, sweep->limit)];
         ticket < schedule->next; ticket++) {
        const struct slot *slot = schedule_slot(schedule, ticket);
        uint64_t bytes = plan_block_bytes(plan, slot->total);
        for (int p = 0; p < plan->products; p++)
            if (schedule_offsets(schedule, ticket)[p] != NOT_HELD &&
                slot->layer >= ring_tail(&plan->product[p].ring[slot->origin], sweep->limit))
                visit(context, buffer_fence(sweep_in_ring(sweep, ticket, p), bytes), bytes);
    }
}

void sweep_summarise(struct sweep_state *sweep, struct summary *summary) {
    const struct ranks *ranks = sweep->request->ranks;
    summary->positions = index_positions(sweep->plan->blocks.index, sweep->plan->id.n);
    summary->losses = ranks_combine(ranks, COMBINE_SUM, sweep->solved.losses);
    opening_summarise(&sweep->opening, ranks, summary);
}

zeck_status sweep_run(const struct sweep_request *request, struct summary *summary, bool *complete,
                      zeck_error *error) {
    struct sweep_state sweep;
    zeck_status status = sweep_open(&sweep, request, 0, error);
    if (status == ZECK_OK)
        status = sweep_advance(&sweep, INFINITY, error);
    *complete = status == ZECK_OK && sweep_is_complete(&sweep);
    sweep_is_stopped(&sweep); /* so that rank 0 goes on to no other table */
    if (*complete)
        sweep_summarise(&sweep, summary);
    sweep_close(&sweep);
    return status;
}

uint64_t sweep_memory(const struct plan *plan) {
    const struct layout *layout = &plan->layout;
    uint64_t per_layer =
        ((uint64_t)plan->products * (uint64_t)plan_origins(plan) + 1) * sizeof(uint64_t);
    /* Three indexes, the rows, and the opening's probes with room to grow. */
    uint64_t per_total = 3 * sizeof(uint64_t) * (uint64_t)layout->bins + sizeof(struct row) +
                         2 * sizeof(struct probe);
    return workspace_bytes(plan) + KERNEL_TABLE_BYTES + schedule_memory(plan) +
           schedule_slots(plan) * sizeof(uint64_t) + plan_layers(plan) * per_layer +
           layout->n * per_total;
}
