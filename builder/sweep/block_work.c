#include "builder/sweep/block_work.h"

#include "builder/sweep/slabs.h"
#include "builder/sweep/stored.h"
#include "format/base/error.h"

/* Announcing stalls the processor, and a slab may be only a few bytes. */
enum { ANNOUNCE_EVERY = 1024 };

/* One step's buffers, for a whole block. */
struct link {
    const uint8_t *in; /* NULL if the step is not followed */
    uint8_t *ray;
    uint64_t ready_bytes; /* of `in`, when last asked */
    uint32_t ticket;      /* of the block at `in` */
    bool per_slab;        /* the buffer holds one slab, not the block */
};

struct job {
    struct sweep_state *sweep;
    const struct block *block;
    uint32_t ticket;
    const struct thread_buffers *buffers;
    bool stored; /* by an earlier build */
    uint8_t *values;
    struct seeds seeds;
    uint64_t losses;
    uint64_t announced; /* in bytes */
    bool waits;         /* some successor may be unfinished */
    struct block_steps steps;
    int row_steps;                    /* those come first */
    struct link link[GAME_MAX_RULES]; /* for each of the steps */
};

static uint8_t *fenced(const struct job *job, uint8_t *buffer) {
    return buffer_fence(buffer, plan_block_bytes(job->sweep->plan, job->block->total));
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
static struct link link_across(const struct job *job, int s, uint32_t successor) {
    struct sweep_state *sweep = job->sweep;
    const struct plan *plan = sweep->plan;
    int product = plan->product_of[s];
    struct link link = {0};
    if (plan->product[product].step &&
        schedule_offsets(&sweep->schedule, job->ticket)[product] != NOT_HELD &&
        (!job->stored || stored_awaited_along(sweep, job->block, s)))
        link.ray = fenced(job, sweep_in_ring(sweep, job->ticket, product));
    if (successor != NO_BLOCK && (!job->stored || link.ray)) {
        uint32_t layer = job->block->layer - plan->blocks.layers.reach[s];
        link.ticket = schedule_find(&sweep->schedule, layer, successor);
        link.in = sweep_in_ring(sweep, link.ticket, product);
    }
    return link;
}

/* Most steps have neither a successor nor a ray in any one block, and are left out. */
static void link_steps(struct job *job) {
    const struct plan *plan = job->sweep->plan;
    struct block_steps *steps = &job->steps;
    steps->count = job->row_steps = 0;
    for (int s = 0; s < plan->layout.steps; s++) {
        const struct step *step = &plan->layout.step[s];
        uint32_t successor = block_successor(&plan->blocks, job->block, step);
        struct link *link = &job->link[steps->count];
        *link = step_leaves_block(&plan->blocks, step) ? link_across(job, s, successor)
                                                       : link_within(job, s);
        if (!link->in && !link->ray)
            continue;
        job->row_steps += s < plan->layout.shape.steps;
        steps->number[steps->count] = s;
        steps->successor[steps->count++] = link->in ? successor : NO_BLOCK;
    }
}

static bool await_sources(struct job *job, const struct place *theirs) {
    job->waits = false;
    for (int i = 0; i < job->steps.count; i++) {
        struct link *link = &job->link[i];
        if (!link->in || link->ready_bytes == WHOLE_BLOCK)
            continue;
        uint64_t bytes = theirs[i].total < 0 ? 0 : slab_end(&job->sweep->plan->layout, theirs[i]);
        if (link->ready_bytes < bytes || link->ready_bytes == 0)
            link->ready_bytes = readiness_await(&job->sweep->readiness, link->ticket, bytes);
        if (link->ready_bytes < bytes)
            return false;
        job->waits |= link->ready_bytes < WHOLE_BLOCK;
    }
    return true;
}

struct slab_lists {
    int sources, plain_rays;
    struct source source[GAME_MAX_RULES];
    uint8_t *plain_ray[GAME_MAX_RULES];
};

/* Adds the steps from `first` up to `end`. Whether one is legal changes too often to predict, so
 * each is written to both lists, and counted in the right one. */
static void list_steps(const struct job *job, struct place own, const struct place *theirs,
                       int first, int end, struct slab_lists *lists) {
    const uint64_t *slab_bytes = layout_sizes(&job->sweep->plan->layout, SLAB_LEVEL);
    struct source *source = &lists->source[lists->sources];
    uint8_t **plain_ray = &lists->plain_ray[lists->plain_rays];
    for (int i = first; i < end; i++) {
        const struct link *link = &job->link[i];
        int32_t total = theirs[i].total;
        bool legal = total >= 0;
        uint8_t *ray = link->ray ? link->ray + (link->per_slab ? 0 : own.anchor) : NULL;
        const uint8_t *in = link->in ? link->in + (link->per_slab ? 0 : theirs[i].anchor) : NULL;
        *source = (struct source){in, ray, (ptrdiff_t)slab_bytes[total + !legal], total,
                                  job->steps.number[i]};
        source += legal;
        *plain_ray = ray;
        plain_ray += !legal & (ray != NULL);
    }
    lists->sources = (int)(source - lists->source);
    lists->plain_rays = (int)(plain_ray - lists->plain_ray);
}

static bool solve_slab(void *context, struct place own, const struct place *theirs) {
    struct job *job = context;
    const struct layout *layout = &job->sweep->plan->layout;
    if (job->waits && !await_sources(job, theirs))
        return false;
    struct slab_lists lists;
    lists.sources = lists.plain_rays = 0;
    list_steps(job, own, theirs, 0, job->row_steps, &lists);
    const struct source *slab_step = lists.source + lists.sources;
    list_steps(job, own, theirs, job->row_steps, job->steps.count, &lists);
    uint64_t bytes = layout_bytes(layout, SLAB_LEVEL, (uint32_t)own.total);
    uint64_t end = slab_end(layout, own);
    struct slab slab = {.total = (uint32_t)own.total,
                        .bytes = (ptrdiff_t)bytes,
                        .values = job->values + own.anchor,
                        .stored = job->stored,
                        .scratch = &job->buffers->scratch,
                        .source = lists.source,
                        .slab_step = slab_step,
                        .end = lists.source + lists.sources,
                        .plain_ray = lists.plain_ray,
                        .plain_rays = lists.plain_rays,
                        .seed = job->seeds.seed,
                        .seeds = job->seeds.count,
                        .offset = end - bytes};
    job->losses += job->sweep->kernel.solve(&job->sweep->kernel, &slab);
    if (end < job->announced + ANNOUNCE_EVERY)
        return true;
    job->announced = end;
    readiness_announce(&job->sweep->readiness, job->ticket, end);
    return !sweep_halted(job->sweep);
}

static bool solve_block(struct job *job) {
    link_steps(job);
    job->announced = 0;
    job->waits = true;
    return slabs_visit(&job->sweep->plan->blocks, job->block, &job->steps, solve_slab, job);
}

static zeck_status store_block(const struct job *job, int thread, zeck_error *error) {
    const struct block_store *store = job->sweep->request->store;
    struct solved_block values = block_values(&job->sweep->plan->blocks, job->block, job->values);
    return store->save(store->context, thread, &values, job->losses, error);
}

/* A block that nothing needs is announced all the same, as the next rank expects to be sent it. */
static zeck_status reload_block(struct job *job, int thread, bool *done, zeck_error *error) {
    bool needed = stored_is_needed(job->sweep, job->block);
    if (needed)
        TRY(stored_load(job->sweep, thread, job->block, job->values, error));
    *done = !needed || !job->sweep->plan->id.game->variant.accelerated || solve_block(job);
    if (*done)
        readiness_announce(&job->sweep->readiness, job->ticket, WHOLE_BLOCK);
    return ZECK_OK;
}

zeck_status block_work(struct sweep_state *sweep, int thread, struct block_in_hand *hand,
                       bool *done, zeck_error *error) {
    const struct block *block = &hand->block;
    struct job job; /* too large to clear for every block */
    job.sweep = sweep;
    job.block = block;
    job.ticket = hand->ticket;
    job.buffers = &sweep->workspace.buffers[thread];
    job.stored = stored_already(sweep, block);
    job.values = fenced(&job, job.buffers->values ? job.buffers->values
                                                  : sweep_in_ring(sweep, job.ticket, 0));
    job.seeds = seeds_in_block(&sweep->seeds, block->number);
    job.losses = 0;
    hand->solved = (struct block_sums){0};
    if (job.stored)
        return reload_block(&job, thread, done, error);
    *done = solve_block(&job);
    if (!*done)
        return ZECK_OK;
    readiness_announce(&sweep->readiness, job.ticket, WHOLE_BLOCK);
    opening_read(&sweep->opening, block->number, job.values);
    hand->solved =
        (struct block_sums){block_positions(&sweep->plan->blocks, block->total), job.losses};
    return sweep->request->store ? store_block(&job, thread, error) : ZECK_OK;
}
