/* The blocks that a rank solves or is sent, in order of layer and then of number. It keeps no
 * list of them, but searches the stacks for each layer's. */
#ifndef BUILDER_PLAN_QUEUE_H
#define BUILDER_PLAN_QUEUE_H

#include "builder/plan/plan.h"
#include "builder/plan/stacks.h"

struct queue {
    const struct plan *plan;
    struct stack *stack; /* grouped by their layers modulo BASE_WEIGHT, then by number */
    uint32_t start[BASE_WEIGHT + 1]; /* of each group */
    uint32_t layer, at;              /* where the search goes on */
};

/* queue_free is safe after a failure. */
zeck_status queue_init(struct queue *queue, const struct plan *plan, uint32_t layer,
                       zeck_error *error);
void queue_free(struct queue *queue);

uint64_t queue_memory(const struct plan *plan);

/* After the last block, it gives NO_BLOCK in the layer after the last. */
void queue_next(struct queue *queue, struct block *block);

#endif
