#include "builder/plan/schedule.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/base/error.h"

/* All must catch up with the foremost before they can pause, so the lead is no longer than speed
 * needs. With a third less, 16 ranks lose a twelfth of theirs. */
uint32_t schedule_lead(const struct plan *plan) {
    enum { LAYERS_A_RANK = 24, FEWEST_RANKS = 16, MOST_RANKS = 32 };
    return LAYERS_A_RANK * (uint32_t)MIN(MAX(plan->blocks.stripes.ranks, FEWEST_RANKS), MOST_RANKS);
}

uint32_t schedule_slots(const struct plan *plan) {
    uint32_t slots = 1;
    while (slots < plan->slots.capacity)
        slots *= 2;
    return slots;
}

uint64_t schedule_memory(const struct plan *plan) {
    uint64_t each = sizeof(struct slot) + (uint64_t)plan->products * sizeof(uint64_t);
    return schedule_slots(plan) * each + queue_memory(plan);
}

zeck_status schedule_init(struct schedule *schedule, const struct plan *plan, uint32_t first_layer,
                          zeck_error *error) {
    uint32_t slots = schedule_slots(plan);
    uint32_t tail = ring_tail(&plan->slots, first_layer);
    uint32_t ticket = (uint32_t)plan->slots.before[tail];
    *schedule = (struct schedule){
        .plan = plan,
        .first_layer = first_layer,
        .reached = first_layer,
        .horizon = plan_origins(plan) > 1 ? first_layer + schedule_lead(plan) : UINT32_MAX,
        .slots = slots,
        .slot = calloc(slots, sizeof *schedule->slot),
        .offset = calloc((size_t)slots * (size_t)plan->products + 1, sizeof *schedule->offset),
        .next = ticket,
        .oldest = ticket,
        .delivered = ticket};
    if (!schedule->slot || !schedule->offset)
        return FAIL_MEMORY(error, "the schedule");
    for (int p = 0; p < plan->products; p++)
        for (int origin = 0; origin < plan_origins(plan); origin++)
            schedule->cursor[p][origin] = plan->product[p].ring[origin].before[tail];
    TRY(queue_init(&schedule->queue, plan, tail, error));
    queue_next(&schedule->queue, &schedule->head);
    return ZECK_OK;
}

void schedule_free(struct schedule *schedule) {
    queue_free(&schedule->queue);
    free(schedule->slot);
    free(schedule->offset);
    *schedule = (struct schedule){0};
}

static uint32_t layer_at(const struct schedule *schedule, uint32_t ticket) {
    return ticket == schedule->next ? schedule->head.layer : schedule_slot(schedule, ticket)->layer;
}

/* Whether filling a ring up to `end` would overwrite what is still to be read, or to travel. */
static bool overflows(const struct schedule *schedule, const struct ring *ring, bool travels,
                      uint64_t end) {
    uint32_t tail = ring_tail(ring, layer_at(schedule, schedule->oldest));
    if (travels)
        tail = MIN(tail, layer_at(schedule, schedule->delivered));
    return end > ring->before[tail] + ring->capacity;
}

bool schedule_must_wait(const struct schedule *schedule) {
    const struct plan *plan = schedule->plan;
    uint64_t room = plan_block_room(plan, schedule->head.total);
    enum origin origin = plan_origin(plan, schedule->head.column);
    for (int p = 0; p < plan->products; p++) {
        const struct product *product = &plan->product[p];
        if (overflows(schedule, &product->ring[origin], product->columns > 0,
                      schedule->cursor[p][origin] + room) &&
            product_is_held(plan, product, &schedule->head, origin))
            return true;
    }
    return schedule->head.layer >= schedule->horizon ||
           overflows(schedule, &plan->slots, plan_origins(plan) > 1, (uint64_t)schedule->next + 1);
}

uint32_t schedule_take(struct schedule *schedule, struct block *block) {
    const struct plan *plan = schedule->plan;
    uint32_t ticket = schedule->next++;
    *block = schedule->head;
    uint64_t room = plan_block_room(plan, block->total);
    enum origin origin = plan_origin(plan, block->column);
    uint64_t *offset = schedule_offsets(schedule, ticket);
    for (int p = 0; p < plan->products; p++) {
        uint64_t *cursor = &schedule->cursor[p][origin];
        bool held = product_is_held(plan, &plan->product[p], block, origin);
        offset[p] = held ? *cursor % plan->product[p].ring[origin].capacity : NOT_HELD;
        *cursor += held ? room : 0;
    }
    *schedule_slot(schedule, ticket) =
        (struct slot){block->number, block->layer, block->column, block->total, .origin = origin};
    schedule->reached = MAX(schedule->reached, block->layer + 1);
    queue_next(&schedule->queue, &schedule->head);
    if (origin == ORIGIN_SENT)
        schedule_finish(schedule, ticket);
    return ticket;
}

void schedule_finish(struct schedule *schedule, uint32_t ticket) {
    schedule_slot(schedule, ticket)->finished = true;
    while (schedule->oldest < schedule->next && schedule_slot(schedule, schedule->oldest)->finished)
        schedule->oldest++;
}

/* It halves without a branch, as which half is next cannot be predicted. */
uint32_t schedule_find(const struct schedule *schedule, uint32_t layer, uint32_t number) {
    const uint64_t *before = schedule->plan->slots.before;
    uint32_t ticket = (uint32_t)before[layer];
    for (uint32_t count = (uint32_t)before[layer + 1] - ticket; count > 1; count -= count / 2)
        ticket += schedule_slot(schedule, ticket + count / 2)->number <= number ? count / 2 : 0;
    return ticket;
}
