#include "builder/sweep/slabs.h"

struct walk {
    const struct layout *layout;
    slab_visitor *visit;
    void *context;
};

static struct place subblock_of(const struct layout *layout, int level, struct place whole,
                                int32_t below) {
    if (below < 0 || below > whole.total)
        return (struct place){.total = -1};
    return (struct place){
        whole.offset + layout_offset(layout, level, (uint32_t)whole.total, (uint32_t)below), below};
}

static bool descend(const struct walk *walk, int level, struct place own,
                    const struct place *source, int steps) {
    if (level == SLAB_LEVEL)
        return walk->visit(walk->context, own, source);
    const struct layout *layout = walk->layout;
    const struct game *game = layout->game;
    struct place inner[GAME_MAX_RULES];
    struct subblocks subblocks =
        subblocks_of((uint32_t)own.total, game->value[level], game->variant.reversed);
    for (; subblocks.left; subblocks_next(&subblocks)) {
        for (int s = 0; s < steps; s++)
            inner[s] = subblock_of(layout, level, source[s],
                                   subblocks.below + layout->step[s].shift[level - 1]);
        if (!descend(walk, level - 1, subblock_of(layout, level, own, subblocks.below), inner,
                     steps))
            return false;
    }
    return true;
}

bool slabs_visit(const struct blocks *blocks, const struct block *block, const uint32_t *successor,
                 slab_visitor *visit, void *context) {
    const struct layout *layout = blocks->layout;
    struct place own = {.total = (int32_t)block->total};
    struct place source[GAME_MAX_RULES];
    int steps = layout->steps;
    for (int s = 0; s < steps; s++)
        source[s] = (struct place){.total = successor[s] == NO_BLOCK
                                                ? -1
                                                : own.total + layout->step[s].shift[blocks->level]};
    return descend(&(struct walk){layout, visit, context}, blocks->level, own, source, steps);
}

void block_successors(const struct blocks *blocks, const struct block *block, uint32_t *successor) {
    for (int s = 0; s < blocks->layout->steps; s++) {
        const struct step *step = &blocks->layout->step[s];
        successor[s] =
            step_leaves_block(blocks, step) ? block_along(blocks, block, step, 1) : block->number;
    }
}
