#include "builder/sweep/schedule.h"

#include <stdlib.h>

#include "format/base/error.h"

struct sorter {
    uint32_t *start; /* of each layer in the queue */
    struct queue_entry *queue;
};

static void count_entry(void *context, const struct block *block) {
    struct sorter *sorter = context;
    sorter->start[block->layer + 1]++;
}

static void place_entry(void *context, const struct block *block) {
    struct sorter *sorter = context;
    sorter->queue[sorter->start[block->layer]++] =
        (struct queue_entry){block->number, block->layer};
}

static zeck_status sort_by_layer(struct schedule *schedule, zeck_error *error) {
    const struct blocks *blocks = &schedule->plan->blocks;
    struct sorter sorter = {calloc((size_t)blocks->layers + 1, sizeof(uint32_t)), schedule->queue};
    if (!sorter.start)
        return FAIL_MEMORY(error, "the schedule");
    blocks_visit(blocks, count_entry, &sorter);
    for (uint32_t layer = 0; layer < blocks->layers; layer++)
        sorter.start[layer + 1] += sorter.start[layer];
    blocks_visit(blocks, place_entry, &sorter);
    free(sorter.start);
    return ZECK_OK;
}

uint64_t schedule_memory(const struct plan *plan) {
    uint64_t each =
        sizeof(struct queue_entry) + sizeof(bool) + (uint64_t)plan->rings * sizeof(uint64_t);
    return plan->blocks.count * each + plan->blocks.layers * sizeof(uint32_t);
}

zeck_status schedule_init(struct schedule *schedule, const struct plan *plan, zeck_error *error) {
    size_t count = plan->blocks.count;
    *schedule = (struct schedule){
        .plan = plan,
        .queue = calloc(count, sizeof *schedule->queue),
        .finished = calloc(count, sizeof *schedule->finished),
        .offset = calloc(count * (size_t)plan->rings + 1, sizeof *schedule->offset)};
    if (!schedule->queue || !schedule->finished || !schedule->offset)
        return FAIL_MEMORY(error, "the schedule");
    TRY(sort_by_layer(schedule, error));
    block_from_number(&plan->blocks, schedule->queue[0].number, &schedule->head);
    return ZECK_OK;
}

void schedule_free(struct schedule *schedule) {
    free(schedule->queue);
    free(schedule->finished);
    free(schedule->offset);
    *schedule = (struct schedule){0};
}

bool schedule_window_full(const struct schedule *schedule) {
    const struct plan *plan = schedule->plan;
    if (schedule->next == plan->blocks.count)
        return false;
    uint64_t bytes = plan_block_bytes(plan, schedule->head.total);
    uint32_t layer = schedule->queue[schedule->oldest].layer;
    for (int r = 0; r < plan->rings; r++) {
        const struct ring *ring = &plan->ring[r];
        if (schedule->cursor[r] + bytes > ring_tail(ring, layer) + ring->capacity &&
            ring_holds(plan, ring, &schedule->head))
            return true;
    }
    return false;
}

bool schedule_take(struct schedule *schedule, struct block *block) {
    const struct plan *plan = schedule->plan;
    if (schedule->next == plan->blocks.count)
        return false;
    uint64_t bytes = plan_block_bytes(plan, schedule->head.total);
    *block = schedule->head;
    uint64_t *offset = &schedule->offset[(size_t)block->number * (size_t)plan->rings];
    for (int r = 0; r < plan->rings; r++) {
        if (!ring_holds(plan, &plan->ring[r], block))
            continue;
        offset[r] = schedule->cursor[r] % plan->ring[r].capacity;
        schedule->cursor[r] += bytes;
    }
    if (++schedule->next < plan->blocks.count)
        block_from_number(&plan->blocks, schedule->queue[schedule->next].number, &schedule->head);
    return true;
}

void schedule_finish(struct schedule *schedule, uint32_t number) {
    schedule->finished[number] = true;
    while (schedule->oldest < schedule->next &&
           schedule->finished[schedule->queue[schedule->oldest].number])
        schedule->oldest++;
}
