#include "builder/sweep/block_work.h"

#include "builder/sweep/slabs.h"
#include "format/base/error.h"

/* Announcing stalls the processor, and a slab may be only a few bytes. */
enum { ANNOUNCE_EVERY = 1024 };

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
    uint64_t announced; /* in bytes */
    bool waits;         /* some successor may be unfinished */
    struct block_steps steps;
    int row_steps;                    /* those come first */
    struct link link[GAME_MAX_RULES]; /* for each of the steps */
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
static struct link link_across(const struct job *job, int s, uint32_t successor) {
    struct sweep_state *sweep = job->sweep;
    const struct plan *plan = sweep->plan;
    int ring = plan->ring_of[s];
    struct link link = {0};
    if (plan->ring[ring].step && ring_holds(plan, &plan->ring[ring], job->block) &&
        (!job->stored || awaited_along(sweep, job->block, s)))
        link.ray = fenced(job, in_ring(sweep, job->block->number, ring));
    if (successor != NO_BLOCK && (!job->stored || link.ray))
        link.in = in_ring(sweep, successor, ring);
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
            link->ready_bytes =
                readiness_await(&job->sweep->readiness, job->steps.successor[i], bytes);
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
    readiness_announce(&job->sweep->readiness, job->block->number, end);
    return !sweep_halted(job->sweep);
}

static bool solve_block(struct job *job) {
    link_steps(job);
    job->announced = 0;
    job->waits = true;
    return slabs_visit(&job->sweep->plan->blocks, job->block, &job->steps, solve_slab, job);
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
