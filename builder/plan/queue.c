#include "builder/plan/queue.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"

struct grouping {
    struct queue *queue;
    uint32_t end[BASE_WEIGHT]; /* of each group so far */
};

static void count_stack(void *context, struct stack stack) {
    struct grouping *grouping = context;
    grouping->end[stack.layer % BASE_WEIGHT]++;
}

static void place_stack(void *context, struct stack stack) {
    struct grouping *grouping = context;
    grouping->queue->stack[grouping->end[stack.layer % BASE_WEIGHT]++] = stack;
}

static void go_to_layer(struct queue *queue, uint32_t layer) {
    const struct plan *plan = queue->plan;
    while (layer < plan_layers(plan) && plan->slots.before[layer + 1] == plan->slots.before[layer])
        layer++;
    queue->layer = layer;
    queue->at = queue->start[layer % BASE_WEIGHT];
}

uint64_t queue_memory(const struct plan *plan) {
    return plan->blocks.stacks * sizeof(struct stack);
}

zeck_status queue_init(struct queue *queue, const struct plan *plan, uint32_t layer,
                       zeck_error *error) {
    *queue = (struct queue){plan, .stack = malloc(queue_memory(plan))};
    if (!queue->stack)
        return FAIL_BYTES(error, "the schedule", queue_memory(plan));
    struct grouping grouping = {.queue = queue};
    stacks_visit(&plan->blocks, count_stack, &grouping);
    for (int group = 0; group < BASE_WEIGHT; group++)
        queue->start[group + 1] = queue->start[group] + grouping.end[group];
    memcpy(grouping.end, queue->start, sizeof grouping.end);
    stacks_visit(&plan->blocks, place_stack, &grouping);
    go_to_layer(queue, layer);
    return ZECK_OK;
}

void queue_free(struct queue *queue) {
    free(queue->stack);
    queue->stack = NULL;
}

/* About one in twenty of a group's stacks has a block in any one layer. */
static uint32_t next_in_layer(struct queue *queue) {
    const struct blocks *blocks = &queue->plan->blocks;
    uint32_t layer = queue->layer;
    for (uint32_t at = queue->at, end = queue->start[layer % BASE_WEIGHT + 1]; at < end; at++) {
        const struct stack *stack = &queue->stack[at];
        if (layer - stack->layer >= stack->span)
            continue;
        uint32_t place = (layer - stack->layer) / BASE_WEIGHT;
        uint32_t column = stack_column(blocks, *stack, place);
        if (stripes_gap(&blocks->stripes, queue->plan->rank, column) > 0)
            continue;
        queue->at = at + 1;
        return stack_number(blocks, *stack, place);
    }
    return NO_BLOCK;
}

void queue_next(struct queue *queue, struct block *block) {
    for (; queue->layer < plan_layers(queue->plan); go_to_layer(queue, queue->layer + 1)) {
        uint32_t number = next_in_layer(queue);
        if (number != NO_BLOCK) {
            block_from_number(&queue->plan->blocks, number, block);
            return;
        }
    }
    *block = (struct block){.number = NO_BLOCK, .layer = queue->layer};
}
