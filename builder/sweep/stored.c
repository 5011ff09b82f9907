#include "builder/sweep/stored.h"

#include <sys/param.h>

#include "format/base/error.h"

static bool store_holds(const struct sweep_state *sweep, const struct block *block) {
    const struct block_store *store = sweep->request->store;
    return store->holds(store->context, block_first(&sweep->plan->blocks, block));
}

struct census {
    const struct sweep_state *sweep;
    uint64_t positions;
    uint32_t first_missing; /* layer */
};

static void look_up_block(void *context, const struct block *block) {
    struct census *census = context;
    const struct plan *plan = census->sweep->plan;
    if (!plan_owns(plan, block->column))
        return;
    if (store_holds(census->sweep, block))
        census->positions += block_positions(&plan->blocks, block->total);
    else
        census->first_missing = MIN(census->first_missing, block->layer);
}

/* A ray depends on a whole chain of blocks, so an accelerated game starts from the beginning. */
uint32_t stored_find(struct sweep_state *sweep) {
    const struct plan *plan = sweep->plan;
    const struct ranks *ranks = sweep->request->ranks;
    struct census census = {sweep, .first_missing = plan_layers(plan)};
    stacks_visit_blocks(&plan->blocks, plan->rank, look_up_block, &census);
    sweep->resumed = census.positions > 0;
    sweep->stored_below = (uint32_t)ranks_least(ranks, census.first_missing);
    hooks_advance(sweep->request->hooks, plan->id.n, 0,
                  ranks_combine(ranks, COMBINE_SUM, census.positions));
    return plan->id.game->variant.accelerated ? 0 : sweep->stored_below;
}

zeck_status stored_load(struct sweep_state *sweep, int thread, const struct block *block,
                        uint8_t *values, zeck_error *error) {
    const struct block_store *store = sweep->request->store;
    struct solved_block loaded = block_values(&sweep->plan->blocks, block, values);
    TRY(store->load(store->context, thread, &loaded, error));
    opening_read(&sweep->opening, block->number, values);
    return ZECK_OK;
}

/* The ring is still empty, and has room for any block. */
zeck_status stored_read_opening(struct sweep_state *sweep, zeck_error *error) {
    const struct plan *plan = sweep->plan;
    for (size_t p = 0; sweep->resumed && p < sweep->opening.count; p++) {
        struct block block;
        block_from_number(&plan->blocks, sweep->opening.probe[p].block, &block);
        if (block.layer >= ring_tail(&plan->slots, sweep->schedule.first_layer) ||
            !plan_owns(plan, block.column))
            continue;
        uint64_t bytes = plan_block_bytes(plan, block.total);
        TRY(stored_load(sweep, 0, &block, buffer_fence(sweep->workspace.ring[0][ORIGIN_OWN], bytes),
                        error));
    }
    return ZECK_OK;
}

bool stored_already(const struct sweep_state *sweep, const struct block *block) {
    return sweep->resumed && store_holds(sweep, block);
}

/* A rank knows only of its own blocks, so it takes any other's to be unsolved. */
bool stored_awaited_along(const struct sweep_state *sweep, const struct block *block, int s) {
    const struct plan *plan = sweep->plan;
    const struct blocks *blocks = &plan->blocks;
    for (uint32_t times = 1; times == 1 || plan->id.game->variant.accelerated; times++) {
        uint32_t number = block_along(blocks, block, &plan->layout.step[s], -(int)times);
        if (number == NO_BLOCK)
            return false;
        if (!plan_owns(plan, block->column + times * blocks->stripes.columns.reach[s]))
            return true;
        if (block->layer + times * blocks->layers.reach[s] < sweep->stored_below)
            continue;
        struct block from;
        block_from_number(blocks, number, &from);
        if (!store_holds(sweep, &from))
            return true;
    }
    return false;
}

bool stored_is_needed(const struct sweep_state *sweep, const struct block *block) {
    const struct plan *plan = sweep->plan;
    for (int s = 0; s < plan->layout.steps; s++)
        if (step_leaves_block(&plan->blocks, &plan->layout.step[s]) &&
            stored_awaited_along(sweep, block, s))
            return true;
    return opening_probes_block(&sweep->opening, block->number);
}
