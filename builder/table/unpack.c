#include "builder/table/unpack.h"

#include "format/game/bit_rows.h"
#include "format/game/moves.h"
#include "format/game/score.h"

enum { PIECE_BITS = 56 }; /* what one word holds wherever in a byte it starts */

static size_t words_for(uint64_t bits) {
    return (size_t)(bits + 63) / 64;
}

/* Bits lie at the block's end, and far enough on that no word is written before it is read. */
void *unpack_source(const struct solved_block *block) {
    if (block->layout->depth)
        return block->bytes;
    uint64_t bytes = layout_bytes(block->layout, block->level, block->total);
    return block->bytes + 8 * (words_for(8 * bytes) - words_for(block->count) + 3);
}

struct bit_copy {
    const uint8_t *from;
    uint64_t read; /* in bits */
    uint8_t *to;
};

/* Copies `count` bits, and starts them after `padding` zeros. */
static inline void copy_piece(struct bit_copy *copy, unsigned padding, unsigned count) {
    uint64_t bits = word_load(copy->from + copy->read / 8) >> copy->read % 8;
    word_store(copy->to, (bits & (((uint64_t)1 << count) - 1)) << padding);
    copy->read += count;
    copy->to += (padding + count + 7) / 8;
}

static void copy_plane(const struct layout *layout, uint32_t total, struct bit_copy *shared) {
    bool reversed = layout->game->variant.reversed;
    struct bit_copy copy = *shared;
    struct subblocks rows = subblocks_of(total, layout->game->value[PLANE_LEVEL], reversed);
    for (; rows.left; subblocks_next(&rows)) {
        unsigned left = (unsigned)layout->row[rows.below].length;
        unsigned padding = reversed ? 0 : -left % 8;
        for (; padding + left > PIECE_BITS; left -= PIECE_BITS - padding, padding = 0)
            copy_piece(&copy, padding, PIECE_BITS - padding);
        copy_piece(&copy, padding, left);
    }
    *shared = copy;
}

static void copy_block(const struct layout *layout, int level, uint32_t total,
                       struct bit_copy *copy) {
    if (level == PLANE_LEVEL) {
        copy_plane(layout, total, copy);
        return;
    }
    const struct game *game = layout->game;
    struct subblocks within = subblocks_of(total, game->value[level], game->variant.reversed);
    for (; within.left; subblocks_next(&within))
        copy_block(layout, level - 1, (uint32_t)within.below, copy);
}

static void unpack_outcomes(const struct solved_block *block) {
    void *source = unpack_source(block);
    struct bit_copy copy = {.from = source, .to = block->bytes};
    if (block->layout->game->variant.reversed) {
        mirror_bits(source, words_for(block->count));
        copy.read = -block->count % 64;
    }
    copy_block(block->layout, block->level, block->total, &copy);
}

static void unpack_depths(const struct solved_block *block) {
    const struct game *game = block->layout->game;
    uint16_t *value = unpack_source(block);
    size_t count = block->count;
    for (size_t i = 0; i < count; i++)
        value[i] = score_from_depth(value[i], depth_is_loss(game, value[i]));
    for (size_t low = 0; game->variant.reversed && low < count / 2; low++) {
        uint16_t score = value[low];
        value[low] = value[count - 1 - low];
        value[count - 1 - low] = score;
    }
}

void unpack_block(const struct solved_block *block) {
    (block->layout->depth ? unpack_depths : unpack_outcomes)(block);
}
