#include "builder/sweep/slabs.h"

struct walk {
    const struct layout *layout;
    const struct block_steps *steps;
    slab_visitor *visit;
    void *context;
};

/* What places the subblocks of one level. */
struct level {
    const uint64_t *bytes;
    int32_t value;
    uint64_t direction; /* from the anchor: 1 or -1 */
};

/* The subblocks nearer the anchor are those of a block with one piece less, as in index_before.
 * Whether a step is legal changes too often to predict, so this has no branch. */
static inline struct place subblock_of(struct level level, struct place whole, int32_t below) {
    int32_t total = below | -((uint32_t)below >= (uint32_t)(whole.total + 1));
    int32_t nearer = total - level.value;
    int32_t some = -(nearer >= 0);
    return (struct place){
        whole.anchor + level.direction * (level.bytes[nearer & some] & (uint64_t)some), total};
}

static bool descend(const struct walk *walk, int bin, struct place own,
                    const struct place *source) {
    if (bin == SLAB_LEVEL)
        return walk->visit(walk->context, own, source);
    const struct layout *layout = walk->layout;
    const struct game *game = layout->game;
    const struct level level = {layout_sizes(layout, bin), (int32_t)game->value[bin],
                                game->variant.reversed ? UINT64_MAX : 1};
    const int steps = walk->steps->count;
    const int *number = walk->steps->number;
    const struct step *step = layout->step;
    struct place inner[GAME_MAX_RULES];
    struct subblocks subblocks =
        subblocks_of((uint32_t)own.total, game->value[bin], game->variant.reversed);
    for (; subblocks.left; subblocks_next(&subblocks)) {
        for (int i = 0; i < steps; i++)
            inner[i] =
                subblock_of(level, source[i], subblocks.below + step[number[i]].shift[bin - 1]);
        if (!descend(walk, bin - 1, subblock_of(level, own, subblocks.below), inner))
            return false;
    }
    return true;
}

static struct place whole_block(const struct blocks *blocks, int32_t total) {
    const struct layout *layout = blocks->layout;
    return (struct place){
        layout->game->variant.reversed ? layout_bytes(layout, blocks->level, (uint32_t)total) : 0,
        total};
}

bool slabs_visit(const struct blocks *blocks, const struct block *block,
                 const struct block_steps *steps, slab_visitor *visit, void *context) {
    const struct layout *layout = blocks->layout;
    struct place own = whole_block(blocks, (int32_t)block->total);
    struct place source[GAME_MAX_RULES];
    for (int i = 0; i < steps->count; i++)
        source[i] =
            steps->successor[i] == NO_BLOCK
                ? (struct place){.total = -1}
                : whole_block(blocks,
                              own.total + layout->step[steps->number[i]].shift[blocks->level]);
    return descend(&(struct walk){layout, steps, visit, context}, blocks->level, own, source);
}

uint32_t block_successor(const struct blocks *blocks, const struct block *block,
                         const struct step *step) {
    return step_leaves_block(blocks, step) ? block_along(blocks, block, step, 1) : block->number;
}
