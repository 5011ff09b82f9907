/* Everything that is decided, and counted, before one rank solves its share of a table.
 *
 * Solved blocks wait in the window until the blocks that lead to them are done. Blocks are begun
 * layer by layer, and a step reaches a fixed number of layers back, so they leave the window in
 * the order that they enter it. The window is therefore made of rings, whose sizes are known in
 * advance: one for the values, or in an accelerated game one for the rays of each step. What the
 * previous rank sends has rings of its own, since it waits longer. */
#ifndef BUILDER_PLAN_PLAN_H
#define BUILDER_PLAN_PLAN_H

#include "builder/plan/blocks.h"
#include "builder/plan/buffer.h"
#include "format/game/store.h"

struct ring {
    uint32_t reach;    /* in layers */
    uint64_t capacity; /* a block starts within this, and may hang over the end */
    uint64_t overhang;
    uint64_t *before; /* for each layer and one more, the bytes of all earlier layers */
};

/* Where a block comes from. */
enum origin { ORIGIN_OWN, ORIGIN_SENT, ORIGINS };

/* One thing that the window keeps of a block. */
struct product {
    const struct step *step; /* its rays along this; or if NULL, its values */
    uint32_t columns;        /* how far back it is read; if 0, it is never sent */
    struct ring ring[ORIGINS];
};

/* It points into itself, so it must stay where plan_init put it. */
struct plan {
    struct table_id id;
    int threads, rank;
    struct layout layout;
    struct blocks blocks;
    int products;
    struct product product[GAME_MAX_RULES];
    int product_of[GAME_MAX_RULES]; /* for each step that leaves the block */
    struct ring slots;              /* the schedule's: it counts blocks, not bytes */
    uint64_t positions;             /* that this rank solves */
};

/* `index` must reach id.n. plan_free is safe after a failure. */
zeck_status plan_init(struct plan *plan, const struct index *index, struct table_id id,
                      struct division division, zeck_error *error);
void plan_free(struct plan *plan);

/* What the rings of one origin are given before a layer, and the most that all the rings hold. */
uint64_t plan_bytes_before(const struct plan *plan, enum origin origin, uint32_t layer);
uint64_t plan_window_bytes(const struct plan *plan);

/* About how many bytes the whole sweep moves to and from memory, if the caches hold only the block
 * in hand. */
double plan_memory_traffic(const struct plan *plan);

/* How often one step that leaves the block moves a position's bytes, and how often the block
 * itself does. A write counts twice, as the line is read first. */
static inline int plan_step_passes(const struct plan *plan) {
    return plan->id.game->variant.accelerated ? 3 : 1;
}

static inline int plan_block_passes(const struct plan *plan) {
    return plan->id.game->variant.accelerated ? 0 : 2;
}

static inline uint32_t plan_layers(const struct plan *plan) {
    return plan->blocks.layers.sums;
}

/* One rank is sent nothing, and has no rings for that. */
static inline int plan_origins(const struct plan *plan) {
    return plan->blocks.stripes.ranks > 1 ? ORIGINS : 1;
}

static inline bool plan_owns(const struct plan *plan, uint32_t column) {
    return stripes_owner(&plan->blocks.stripes, column) == plan->rank;
}

static inline enum origin plan_origin(const struct plan *plan, uint32_t column) {
    return plan_owns(plan, column) ? ORIGIN_OWN : ORIGIN_SENT;
}

/* The bytes of a block's values, or of one step's rays, and the room that they take in a ring. */
static inline uint64_t plan_block_bytes(const struct plan *plan, uint32_t total) {
    return layout_bytes(&plan->layout, plan->blocks.level, total);
}

static inline uint64_t plan_block_room(const struct plan *plan, uint32_t total) {
    return buffer_room(plan_block_bytes(plan, total));
}

/* Whether a column's owner sends this of its blocks to the next rank. */
static inline bool product_travels(const struct plan *plan, const struct product *product,
                                   uint32_t column) {
    return stripes_crossed(&plan->blocks.stripes, column, product->columns);
}

/* Whether the ring for that origin holds this of the block. */
static inline bool product_is_held(const struct plan *plan, const struct product *product,
                                   const struct block *block, enum origin origin) {
    return (origin == ORIGIN_OWN || product_travels(plan, product, block->column)) &&
           (!product->step || block_has_predecessor(&plan->blocks, block, product->step));
}

/* The earliest layer that a ring still holds while `layer` is the earliest that is unfinished. */
static inline uint32_t ring_tail(const struct ring *ring, uint32_t layer) {
    return layer > ring->reach ? layer - ring->reach : 0;
}

#endif
