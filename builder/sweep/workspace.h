/* All the large memory of a sweep, taken in one piece before the work starts. */
#ifndef BUILDER_SWEEP_WORKSPACE_H
#define BUILDER_SWEEP_WORKSPACE_H

#include "builder/plan/plan.h"

/* Memory that outlasts a sweep, so that a series of small tables does not fault it in again for
 * each. It starts as {0}. */
struct arena {
    uint8_t *base;
    size_t size;
};

void arena_free(struct arena *arena);

/* Lifts every buffer_fence in it, once a sweep is over. */
void arena_unfence(const struct arena *arena);

/* One thread's share. */
struct thread_buffers {
    struct scratch scratch;
    uint8_t *values;              /* in an accelerated game, whose window holds only rays */
    uint8_t *ray[GAME_MAX_RULES]; /* there too, for each step that stays in the block */
};

struct workspace {
    uint8_t *ring[GAME_MAX_RULES][ORIGINS]; /* by product */
    struct thread_buffers *buffers;
};

/* The arena that a plan needs. */
uint64_t workspace_bytes(const struct plan *plan);

/* Lays the workspace out in the arena, which grows if it must. */
zeck_status workspace_init(struct workspace *workspace, const struct plan *plan,
                           struct arena *arena, zeck_error *error);

/* The rays of these steps are read only within a slab, so each slab reuses the same memory. */
static inline bool step_stays_in_slab(const struct step *step) {
    return step->rule->top <= SLAB_LEVEL;
}

#endif
