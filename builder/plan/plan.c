#include "builder/plan/plan.h"

#include <stdlib.h>
#include <sys/param.h>

#include "builder/plan/stacks.h"
#include "format/base/error.h"

/* How long a block stays in its owner's ring only in order to be sent. */
enum { SENDING_LAYERS = 4 };

/* A step that reaches across a whole stripe never leads to a block of this rank's own. */
static void make_room_for(struct plan *plan, struct product *product, int s) {
    const struct stripes *stripes = &plan->blocks.stripes;
    uint32_t reach = plan->blocks.layers.reach[s];
    uint32_t columns = stripes->columns.reach[s];
    struct ring *own = &product->ring[ORIGIN_OWN];
    struct ring *sent = &product->ring[ORIGIN_SENT];
    own->reach = MAX(own->reach, columns < stripes->width ? reach : MIN(reach, SENDING_LAYERS));
    sent->reach = MAX(sent->reach, columns > 0 ? reach : 0);
    product->columns = MAX(product->columns, columns);
    plan->slots.reach = MAX(plan->slots.reach, reach);
}

static void list_products(struct plan *plan) {
    bool rays = plan->id.game->variant.accelerated;
    plan->products = rays ? 0 : 1;
    for (int s = 0; s < plan->layout.steps; s++) {
        const struct step *step = &plan->layout.step[s];
        if (!step_leaves_block(&plan->blocks, step))
            continue;
        plan->product_of[s] = rays ? plan->products++ : 0;
        plan->product[plan->product_of[s]].step = rays ? step : NULL;
        make_room_for(plan, &plan->product[plan->product_of[s]], s);
    }
}

static void count_block(void *context, const struct block *block) {
    struct plan *plan = context;
    uint64_t room = plan_block_room(plan, block->total);
    enum origin origin = plan_origin(plan, block->column);
    plan->slots.before[block->layer + 1]++;
    plan->positions += origin == ORIGIN_OWN ? block_positions(&plan->blocks, block->total) : 0;
    for (int p = 0; p < plan->products; p++) {
        if (!product_is_held(plan, &plan->product[p], block, origin))
            continue;
        struct ring *ring = &plan->product[p].ring[origin];
        ring->before[block->layer + 1] += room;
        ring->overhang = MAX(ring->overhang, room);
    }
}

/* One thread needs a layer and all that it reaches. More threads need room to run ahead. */
static uint32_t layers_ahead(int threads) {
    return threads == 1 ? 0 : 2 + (uint32_t)threads / 4;
}

static void size_ring(const struct plan *plan, struct ring *ring) {
    uint32_t layers = plan_layers(plan);
    for (uint32_t layer = 0; layer < layers; layer++)
        ring->before[layer + 1] += ring->before[layer];
    for (uint32_t layer = 0; layer < layers; layer++) {
        uint32_t end = MIN(layer + 1 + layers_ahead(plan->threads), layers);
        ring->capacity =
            MAX(ring->capacity, ring->before[end] - ring->before[ring_tail(ring, layer)]);
    }
    if (ring->capacity == ring->before[layers])
        ring->overhang = 0;
}

static void size_rings(struct plan *plan) {
    stacks_visit_blocks(&plan->blocks, plan->rank, count_block, plan);
    size_ring(plan, &plan->slots);
    for (int p = 0; p < plan->products; p++)
        for (int origin = 0; origin < plan_origins(plan); origin++)
            size_ring(plan, &plan->product[p].ring[origin]);
}

static zeck_status open_ring(const struct plan *plan, struct ring *ring, zeck_error *error) {
    ring->before = calloc((size_t)plan_layers(plan) + 1, sizeof *ring->before);
    return ring->before ? ZECK_OK : FAIL_MEMORY(error, "the plan");
}

zeck_status plan_init(struct plan *plan, const struct index *index, struct table_id id,
                      struct division division, zeck_error *error) {
    *plan = (struct plan){.id = id, .rank = division.rank};
    TRY(layout_init(&plan->layout, id.game, id.n, store_has_depths(id.store), error));
    TRY(blocks_init(&plan->blocks, &plan->layout, index, division, error));
    plan->threads = plan->blocks.count > 1 ? division.threads : 1;
    list_products(plan);
    TRY(open_ring(plan, &plan->slots, error));
    for (int p = 0; p < plan->products; p++)
        for (int origin = 0; origin < plan_origins(plan); origin++)
            TRY(open_ring(plan, &plan->product[p].ring[origin], error));
    size_rings(plan);
    return ZECK_OK;
}

void plan_free(struct plan *plan) {
    for (int p = 0; p < plan->products; p++)
        for (int origin = 0; origin < ORIGINS; origin++)
            free(plan->product[p].ring[origin].before);
    free(plan->slots.before);
    plan->slots.before = NULL;
    plan->products = 0;
    blocks_free(&plan->blocks);
    layout_free(&plan->layout);
}

/* A step is legal in as many positions as the rest of n has, without the pieces that it takes. */
double plan_memory_traffic(const struct plan *plan) {
    const struct layout *layout = &plan->layout;
    double bytes = plan_block_passes(plan) * (double)layout_bytes(layout, layout->bins, layout->n);
    for (const struct step *step = layout->step; step < layout->step + layout->steps; step++) {
        uint32_t taken = (uint32_t)pieces_value(layout->game, &step->rule->takes);
        if (step_leaves_block(&plan->blocks, step) && taken <= layout->n)
            bytes += plan_step_passes(plan) *
                     (double)layout_bytes(layout, layout->bins, layout->n - taken);
    }
    return bytes;
}

uint64_t plan_bytes_before(const struct plan *plan, enum origin origin, uint32_t layer) {
    uint64_t bytes = 0;
    for (int p = 0; p < plan->products && (int)origin < plan_origins(plan); p++)
        bytes += plan->product[p].ring[origin].before[layer];
    return bytes;
}

uint64_t plan_window_bytes(const struct plan *plan) {
    uint64_t bytes = 0;
    for (int p = 0; p < plan->products; p++)
        for (int origin = 0; origin < ORIGINS; origin++)
            bytes += plan->product[p].ring[origin].capacity;
    return bytes;
}
