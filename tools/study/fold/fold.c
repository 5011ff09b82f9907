/* Positions are visited a plane at a time, from the end of the game to its opening. */
#include "tools/study/fold/fold.h"

#include <fenv.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "format/base/threads.h"
#include "format/game/moves.h"

enum { BYTES_PER_REPORT = 1 << 17 };

struct folding {
    const struct fold *fold;
    struct fold_job job;
    struct queues queues;
    void *opening;
    atomic_bool out_of_memory, underflowed;
};

/* What one thread works with. */
struct worker {
    struct folding *folding;
    struct fold_thread *thread;
    uint64_t unreported; /* positions */
};

/* The value of a position by trying every game from it, so only of one near the end. */
static bool search(const struct fold *fold, const struct game *game, const zeck_position *position,
                   void *value) {
    void *next = malloc(fold->size);
    bool found = next;
    memset(value, 0, fold->size);
    struct successors walk;
    for (successors_start(&walk, game, position); found && successors_next(&walk);)
        if ((found = search(fold, game, &walk.position, next)))
            fold->merge(value, next, fold->size);
    fold->settle(value, fold->size);
    free(next);
    return found;
}

static void settle_dead_end(void *worker, uint32_t threes, void *value) {
    const struct worker *self = worker;
    const struct fold_plane *plane = &self->thread->plane;
    zeck_position position = self->thread->position;
    position.height[3] = threes;
    position.height[2] = 0;
    position_fill_greedily(plane->game, plane->game->variant.reversed ? 1 : 2,
                           plane->total - threes * plane->three, &position);
    if (!search(self->folding->fold, plane->game, &position, value))
        self->folding->out_of_memory = true;
}

static void report(struct worker *self) {
    const struct fold_job *job = &self->folding->job;
    queues_tell(&self->folding->queues, self->thread);
    if (job->progress)
        progress_advance(job->progress, job->n, (double)self->unreported);
    self->unreported = 0;
}

static void fold_one_plane(struct worker *self, uint32_t total) {
    struct folding *folding = self->folding;
    struct fold_thread *thread = self->thread;
    uint64_t all = index_positions(folding->job.index, folding->job.n);
    thread->plane.total = total;
    thread->plane.rank = thread->plane.game->variant.reversed ? all - thread->done : thread->done;
    queues_enter_plane(&folding->queues, thread);
    folding->fold->plane(&thread->plane);

    uint64_t positions = block_positions(folding->job.index, 3, total);
    thread->done += positions;
    self->unreported += positions;
    if (thread->done == all && folding->opening)
        memcpy(folding->opening, thread->plane.last, folding->fold->size);
    if (self->unreported * folding->fold->size >= BYTES_PER_REPORT)
        report(self);
}

static void fold_block(struct worker *self, int level, uint32_t total) {
    const struct game *game = self->thread->plane.game;
    if (level == 3) {
        fold_one_plane(self, total);
        return;
    }
    for (uint32_t done = 0, most = total / game->value[level]; done <= most; done++) {
        uint32_t height = game->variant.reversed ? done : most - done;
        self->thread->position.height[level] = height;
        fold_block(self, level - 1, total - height * game->value[level]);
    }
}

static void fold_blocks(void *context, int number) {
    struct folding *folding = context;
    struct queues *queues = &folding->queues;
    struct worker self = {folding, &queues->thread[number], 0};
    const struct game *game = folding->job.index->game;
    struct fold_plane *plane = &self.thread->plane;
    plane->game = game;
    plane->size = queues->size;
    plane->three = game->bins < 3 ? UINT32_MAX : game->value[3];
    plane->settle_dead_end = settle_dead_end;
    plane->worker = &self;
    plane->visit = folding->job.visit;
    plane->context = folding->job.context;
    while (queues_next_block(queues, self.thread))
        fold_block(&self, queues->level,
                   position_total(game, &self.thread->position, queues->level));
    report(&self);
    if (fetestexcept(FE_UNDERFLOW))
        folding->underflowed = true;
}

double fold_memory(const struct index *index, uint32_t n, size_t value_size) {
    return queues_memory(index, n, value_size, 1);
}

zeck_status fold_positions(const struct fold *fold, struct fold_job job, void *opening,
                           zeck_error *error) {
    int threads = 1;
    while (threads < job.threads &&
           queues_memory(job.index, job.n, fold->size, threads + 1) <= job.memory)
        threads++;
    struct folding folding = {
        fold, job, {job.index, job.n, fold->size, .threads = threads}, .opening = opening};
    struct fold_space own = {0};
    zeck_status status = queues_open(&folding.queues, job.space ? job.space : &own, error);
    if (status == ZECK_OK)
        status = threads_run(folding.queues.threads, fold_blocks, &folding, error);
    free(folding.queues.thread);
    free(own.memory);
    if (folding.underflowed)
        feraiseexcept(FE_UNDERFLOW);
    return folding.out_of_memory ? FAIL_MEMORY(error, "an exact computation") : status;
}
