#include "builder/plan/plan.h"

#include <stdlib.h>

#include "format/base/error.h"

static void list_rings(struct plan *plan) {
    bool rays = plan->id.game->variant.accelerated;
    plan->rings = rays ? 0 : 1;
    for (int s = 0; s < plan->layout.steps; s++) {
        const struct step *step = &plan->layout.step[s];
        if (!step_leaves_block(&plan->blocks, step))
            continue;
        plan->ring_of[s] = rays ? plan->rings++ : 0;
        struct ring *ring = &plan->ring[plan->ring_of[s]];
        uint32_t reach = blocks_reach(&plan->blocks, step);
        ring->step = rays ? step : NULL;
        ring->reach = reach > ring->reach ? reach : ring->reach;
    }
}

static void count_block(void *context, const struct block *block) {
    struct plan *plan = context;
    uint64_t bytes = plan_block_bytes(plan, block->total);
    for (struct ring *ring = plan->ring; ring < plan->ring + plan->rings; ring++) {
        if (!ring_holds(plan, ring, block))
            continue;
        ring->before[block->layer + 1] += bytes;
        ring->overhang = bytes > ring->overhang ? bytes : ring->overhang;
    }
}

/* One thread needs a layer and all that it reaches. More threads need room to run ahead. */
static uint32_t layers_ahead(int threads) {
    return threads == 1 ? 0 : 2 + (uint32_t)threads / 4;
}

static void size_ring(const struct plan *plan, struct ring *ring) {
    uint32_t layers = plan->blocks.layers;
    for (uint32_t layer = 0; layer < layers; layer++)
        ring->before[layer + 1] += ring->before[layer];
    for (uint32_t layer = 0; layer < layers; layer++) {
        uint32_t end = layer + 1 + layers_ahead(plan->threads);
        uint64_t span = ring->before[end < layers ? end : layers] - ring_tail(ring, layer);
        ring->capacity = span > ring->capacity ? span : ring->capacity;
    }
    if (ring->capacity == ring->before[layers])
        ring->overhang = 0;
}

zeck_status plan_init(struct plan *plan, const struct index *index, struct table_id id, int threads,
                      int level, zeck_error *error) {
    *plan = (struct plan){.id = id};
    TRY(layout_init(&plan->layout, id.game, id.n, store_has_depths(id.store), error));
    TRY(blocks_init(&plan->blocks, &plan->layout, index, level, error));
    plan->threads = plan->blocks.count > 1 ? threads : 1;
    list_rings(plan);
    for (int r = 0; r < plan->rings; r++) {
        plan->ring[r].before = calloc((size_t)plan->blocks.layers + 1, sizeof(uint64_t));
        if (!plan->ring[r].before)
            return FAIL_MEMORY(error, "the plan");
    }
    blocks_visit(&plan->blocks, count_block, plan);
    for (int r = 0; r < plan->rings; r++)
        size_ring(plan, &plan->ring[r]);
    return ZECK_OK;
}

void plan_free(struct plan *plan) {
    for (int r = 0; r < plan->rings; r++)
        free(plan->ring[r].before);
    plan->rings = 0;
    blocks_free(&plan->blocks);
    layout_free(&plan->layout);
}
