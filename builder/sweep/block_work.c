#include "builder/sweep/block_work.h"

#include "builder/sweep/slabs.h"
#include "format/base/error.h"

/* One step's buffers, for a whole block. */
struct link {
    const uint8_t *in; /* NULL if the step is not followed */
    uint8_t *ray;
    uint64_t ready_bytes; /* of `in`, when last asked */
    bool per_slab;        /* the buffer holds one slab, not the block */
};

struct job {
    struct sweep_state *sweep;
    const struct block *block;
    const struct thread_buffers *buffers;
    bool stored; /* by an earlier build */
    uint8_t *values;
    struct seeds seeds;
    uint64_t losses;
    uint32_t successor[GAME_MAX_RULES];
    struct link link[GAME_MAX_RULES];
};

static uint8_t *in_ring(const struct sweep_state *sweep, uint32_t number, int ring) {
    return sweep->workspace.ring[ring] + schedule_offset(&sweep->schedule, number, ring);
}

static uint8_t *fenced(const struct job *job, uint8_t *buffer) {
    const struct plan *plan = job->sweep->plan;
    return buffer_fence(buffer, layout_bytes(&plan->layout, plan->blocks.level, job->block->total));
}

/* Whether a block still to be solved can move here by step s, in one turn. */
static bool awaited_along(const struct sweep_state *sweep, const struct block *block, int s) {
    const struct plan *plan = sweep->plan;
    for (int times = 1; times == 1 || plan->id.game->variant.accelerated; times++) {
        uint32_t from = block_along(&plan->blocks, block, &plan->layout.step[s], -times);
        if (from == NO_BLOCK || !sweep->stored[from])
            return from != NO_BLOCK;
    }
    return false;
}

static struct link link_within(const struct job *job, int s) {
    if (job->stored)
        return (struct link){0};
    if (!job->sweep->plan->id.game->variant.accelerated)
        return (struct link){.in = job->values, .ready_bytes = WHOLE_BLOCK};
    return (struct link){.in = job->buffers->ray[s],
                         .ray = job->buffers->ray[s],
                         .ready_bytes = WHOLE_BLOCK,
                         .per_slab = step_stays_in_slab(&job->sweep->plan->layout.step[s])};
}

/* A stored successor has been reloaded only if it was awaited, so a stored block, which follows a
 * step only to extend its ray, must not follow the others. */
static struct link link_across(const struct job *job, int s) {
    struct sweep_state *sweep = job->sweep;
    const struct plan *plan = sweep->plan;
    int ring = plan->ring_of[s];
    struct link link = {0};
    if (plan->ring[ring].step && ring_holds(plan, &plan->ring[ring], job->block) &&
        (!job->stored || awaited_along(sweep, job->block, s)))
        link.ray = fenced(job, in_ring(sweep, job->block->number, ring));
    if (job->successor[s] != NO_BLOCK && (!job->stored || link.ray))
        link.in = in_ring(sweep, job->successor[s], ring);
    return link;
}

static void link_steps(struct job *job) {
    const struct plan *plan = job->sweep->plan;
    block_successors(&plan->blocks, job->block, job->successor);
    for (int s = 0; s < plan->layout.steps; s++) {
        job->link[s] = step_leaves_block(&plan->blocks, &plan->layout.step[s])
                           ? link_across(job, s)
                           : link_within(job, s);
        if (!job->link[s].in)
            job->successor[s] = NO_BLOCK;
    }
}

static bool await_source(struct job *job, int s, uint64_t bytes) {
    struct link *link = &job->link[s];
    if (link->ready_bytes < bytes)
        link->ready_bytes = readiness_await(&job->sweep->readiness, job->successor[s], bytes);
    return link->ready_bytes >= bytes;
}

static bool solve_slab(void *context, struct place own, const struct place *theirs) {
    struct job *job = context;
    const struct layout *layout = &job->sweep->plan->layout;
    struct source source[GAME_MAX_RULES];
    for (int s = 0; s < layout->steps; s++) {
        struct link *link = &job->link[s];
        source[s] = (struct source){.total = theirs[s].total};
        if (link->ray)
            source[s].ray = link->ray + (link->per_slab ? 0 : own.offset);
        if (theirs[s].total < 0)
            continue;
        source[s].in = link->in + (link->per_slab ? 0 : theirs[s].offset);
        if (!await_source(job, s, slab_end(layout, theirs[s])))
            return false;
    }
    slab_solver *solve = job->stored ? job->sweep->kernel.replay : job->sweep->kernel.solve;
    job->losses += solve(layout, &(struct slab){.total = (uint32_t)own.total,
                                                .values = job->values + own.offset,
                                                .scratch = &job->buffers->scratch,
                                                .source = source,
                                                .seed = job->seeds.seed,
                                                .seeds = job->seeds.count,
                                                .offset = own.offset});
    readiness_announce(&job->sweep->readiness, job->block->number, slab_end(layout, own));
    return !sweep_halted(job->sweep);
}

static bool solve_block(struct job *job) {
    link_steps(job);
    return slabs_visit(&job->sweep->plan->blocks, job->block, job->successor, solve_slab, job);
}

static struct solved_block values_of(const struct job *job) {
    const struct blocks *blocks = &job->sweep->plan->blocks;
    return (struct solved_block){.layout = blocks->layout,
                                 .level = blocks->level,
                                 .total = job->block->total,
                                 .first = block_first(blocks, job->block),
                                 .count = block_positions(blocks, job->block->total),
                                 .bytes = job->values};
}

static zeck_status store_block(const struct job *job, int thread, zeck_error *error) {
    const struct block_store *store = job->sweep->request->store;
    struct solved_block values = values_of(job);
    return store->save(store->context, thread, &values, job->losses, error);
}

static bool is_needed(const struct sweep_state *sweep, const struct block *block) {
    const struct plan *plan = sweep->plan;
    for (int s = 0; s < plan->layout.steps; s++)
        if (step_leaves_block(&plan->blocks, &plan->layout.step[s]) &&
            awaited_along(sweep, block, s))
            return true;
    return opening_probes_block(&sweep->opening, block->number);
}

static zeck_status reload_block(struct job *job, int thread, bool *done, zeck_error *error) {
    const struct plan *plan = job->sweep->plan;
    const struct block_store *store = job->sweep->request->store;
    struct solved_block values = values_of(job);
    TRY(store->load(store->context, thread, &values, error));
    opening_read(&job->sweep->opening, job->block->number, job->values);
    *done = !plan->id.game->variant.accelerated || solve_block(job);
    if (*done)
        readiness_announce(&job->sweep->readiness, job->block->number, WHOLE_BLOCK);
    return ZECK_OK;
}

zeck_status block_work(struct sweep_state *sweep, int thread, const struct block *block, bool *done,
                       uint64_t *losses, zeck_error *error) {
    struct job job; /* too large to clear for every block */
    job.sweep = sweep;
    job.block = block;
    job.buffers = &sweep->workspace.buffers[thread];
    job.stored = sweep->stored[block->number];
    job.values =
        fenced(&job, job.buffers->values ? job.buffers->values : in_ring(sweep, block->number, 0));
    job.seeds = seeds_in_block(&sweep->seeds, block->number);
    job.losses = *losses = 0;
    if (job.stored) {
        *done = !is_needed(sweep, block);
        return *done ? ZECK_OK : reload_block(&job, thread, done, error);
    }
    *done = solve_block(&job);
    if (!*done)
        return ZECK_OK;
    readiness_announce(&sweep->readiness, block->number, WHOLE_BLOCK);
    opening_read(&sweep->opening, block->number, job.values);
    *losses = job.losses;
    return sweep->request->store ? store_block(&job, thread, error) : ZECK_OK;
}
