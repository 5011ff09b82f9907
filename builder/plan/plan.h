/* Everything that is decided, and counted, before a table is solved.
 *
 * Solved blocks wait in the window until the blocks that lead to them are done. Blocks are begun
 * layer by layer, and a step reaches a fixed number of layers back, so they leave the window in
 * the order that they enter it. The window is therefore made of rings, whose sizes are known in
 * advance: one for the values, or in an accelerated game one for the rays of each step. */
#ifndef BUILDER_PLAN_PLAN_H
#define BUILDER_PLAN_PLAN_H

#include "builder/plan/blocks.h"
#include "builder/plan/buffer.h"
#include "format/game/store.h"

struct ring {
    const struct step *step; /* whose rays it holds; NULL if it holds values */
    uint32_t reach;          /* in layers */
    uint64_t capacity;       /* a block starts within this, and may hang over the end */
    uint64_t overhang;
    uint64_t *before; /* for each layer and one more, the bytes of all earlier layers */
};

/* It points into itself, so it must stay where plan_init put it. */
struct plan {
    struct table_id id;
    int threads;
    struct layout layout;
    struct blocks blocks;
    int rings;
    struct ring ring[GAME_MAX_RULES];
    int ring_of[GAME_MAX_RULES]; /* for each step that leaves the block */
};

/* `index` must reach id.n. A level of 0 picks one. plan_free is safe after a failure. */
zeck_status plan_init(struct plan *plan, const struct index *index, struct table_id id, int threads,
                      int level, zeck_error *error);
void plan_free(struct plan *plan);

static inline uint64_t plan_block_bytes(const struct plan *plan, uint32_t total) {
    return buffer_room(layout_bytes(&plan->layout, plan->blocks.level, total));
}

static inline bool ring_holds(const struct plan *plan, const struct ring *ring,
                              const struct block *block) {
    return !ring->step || block_has_predecessor(&plan->blocks, block, ring->step);
}

/* Where a ring's oldest byte is while `layer` is the earliest that is unfinished. */
static inline uint64_t ring_tail(const struct ring *ring, uint32_t layer) {
    return ring->before[layer > ring->reach ? layer - ring->reach : 0];
}

#endif
