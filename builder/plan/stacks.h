/* A stack is the blocks that differ only in the lowest bin above their level. In the order of
 * solving, each lies BASE_WEIGHT layers after the last, and in the next column if there are
 * several, so a few numbers stand for them all. */
#ifndef BUILDER_PLAN_STACKS_H
#define BUILDER_PLAN_STACKS_H

#include "builder/plan/blocks.h"

struct stack {
    uint32_t number, layer, column; /* of its earliest block */
    uint32_t span;                  /* in layers, to where one more block would lie */
};

/* The number and the column of the block that is `place` after the earliest. */
static inline uint32_t stack_number(const struct blocks *blocks, struct stack stack,
                                    uint32_t place) {
    return blocks->layout->game->variant.reversed ? stack.number - place : stack.number + place;
}

static inline uint32_t stack_column(const struct blocks *blocks, struct stack stack,
                                    uint32_t place) {
    return stack.column + place * blocks->stripes.columns.of[blocks->level + 1];
}

/* Shows every stack, by number. */
void stacks_visit(const struct blocks *blocks, void (*visit)(void *, struct stack), void *context);

/* Shows every block that a rank solves or is sent. */
void stacks_visit_blocks(const struct blocks *blocks, int rank,
                         void (*visit)(void *, const struct block *), void *context);

#endif
