/* Converts between a block as it is solved and as it is stored: in index order, without padding. */
#include "builder/kernel/score.h"
#include "builder/kernel/vector.h"
#include "format/game/moves.h"

enum { PIECE_BITS = 56 }; /* what one word holds wherever in a byte it starts */

struct bit_copy {
    const uint8_t *from;
    uint64_t read; /* in bits */
    uint8_t *to;
    uint64_t pending; /* written bits that do not yet fill a byte */
    unsigned pending_bits;
};

SPECIALISED void put_bits(struct bit_copy *copy, uint64_t bits, unsigned count) {
    uint64_t word = copy->pending | bits << copy->pending_bits;
    word_store(copy->to, word);
    count += copy->pending_bits;
    copy->to += count / 8;
    copy->pending = word >> (count & ~7U);
    copy->pending_bits = count % 8;
}

SPECIALISED void copy_piece(struct bit_copy *copy, unsigned count) {
    uint64_t bits = word_load(copy->from + copy->read / 8) >> copy->read % 8;
    copy->read += count;
    put_bits(copy, bits & (((uint64_t)1 << count) - 1), count);
}

SPECIALISED void pass_padding(struct bit_copy *copy, unsigned count, bool packing) {
    if (packing)
        copy->read += count;
    else
        put_bits(copy, 0, count);
}

SPECIALISED void copy_slab(const struct layout *layout, uint32_t total, struct bit_copy *state,
                           bool reversed, bool packing) {
    const struct row *row = layout->row;
    const uint32_t three = layout->game->value[PLANE_LEVEL];
    struct bit_copy copy = *state;
    struct subblocks planes = subblocks_of(total, layout->game->value[SLAB_LEVEL], reversed);
    for (; planes.left; subblocks_next(&planes)) {
        for (struct subblocks rows = subblocks_of((uint32_t)planes.below, three, reversed);
             rows.left; subblocks_next(&rows)) {
            unsigned length = (unsigned)row[rows.below].length;
            unsigned padding = -length % 8;
            if (!reversed)
                pass_padding(&copy, padding, packing);
            for (; length > PIECE_BITS; length -= PIECE_BITS)
                copy_piece(&copy, PIECE_BITS);
            copy_piece(&copy, length);
            if (reversed)
                pass_padding(&copy, padding, packing);
        }
    }
    *state = copy;
}

static void copy_block(const struct layout *layout, int level, uint32_t total,
                       struct bit_copy *copy, bool packing) {
    bool reversed = layout->game->variant.reversed;
    if (level > SLAB_LEVEL) {
        struct subblocks subblocks = subblocks_of(total, layout->game->value[level], reversed);
        for (; subblocks.left; subblocks_next(&subblocks))
            copy_block(layout, level - 1, (uint32_t)subblocks.below, copy, packing);
    } else if (!packing) {
        copy_slab(layout, total, copy, reversed, false);
    } else if (reversed) {
        copy_slab(layout, total, copy, true, true);
    } else {
        copy_slab(layout, total, copy, false, true);
    }
}

/* Turns whole words of bits end for end. */
static void mirror_bits(uint8_t *bits, uint64_t words) {
    for (uint64_t low = 0; low < (words + 1) / 2; low++) {
        uint64_t high = words - 1 - low;
        uint64_t word = word_load(bits + 8 * low);
        word_store(bits + 8 * low, __builtin_bswap64(word_load(bits + 8 * high)));
        word_store(bits + 8 * high, __builtin_bswap64(word));
    }
    for (uint64_t at = 0; at < 8 * words; at += sizeof(vector)) {
        vector bytes = vector_load(bits + at);
        bytes = (bytes & 0x0F0F) << 4 | (bytes >> 4 & 0x0F0F);
        bytes = (bytes & 0x3333) << 2 | (bytes >> 2 & 0x3333);
        vector_store(bits + at, (bytes & 0x5555) << 1 | (bytes >> 1 & 0x5555));
    }
}

/* A reversed block is copied to end on a word boundary, so that its mirror image starts on one. */
static unsigned lead_in(const struct layout *layout, uint64_t count) {
    return layout->game->variant.reversed ? (unsigned)(-count % 64) : 0;
}

bool FOR_ISA(outcome_pack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                           const uint8_t *block, void *stored) {
    struct bit_copy copy = {.from = block, .to = stored};
    put_bits(&copy, 0, lead_in(layout, count));
    copy_block(layout, level, total, &copy, true);
    if (layout->game->variant.reversed)
        mirror_bits(stored, (count + 63) / 64);
    return true;
}

void FOR_ISA(outcome_unpack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                             void *stored, uint8_t *block) {
    if (layout->game->variant.reversed)
        mirror_bits(stored, (count + 63) / 64);
    struct bit_copy copy = {.from = stored, .read = lead_in(layout, count)};
    copy.to = block;
    copy_block(layout, level, total, &copy, false);
}

SPECIALISED uint16_t scores_to_depths(const uint16_t *restrict score, uint16_t *restrict depth,
                                      uint64_t count, bool reversed) {
    uint16_t deepest = 0;
    for (uint64_t i = 0; i < count; i++) {
        depth[i] = score_depth(score[reversed ? count - 1 - i : i]);
        deepest = depth[i] > deepest ? depth[i] : deepest;
    }
    return deepest;
}

bool FOR_ISA(depth_pack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                         const uint8_t *block, void *stored) {
    (void)level, (void)total;
    const uint16_t *score = (const void *)block;
    uint16_t deepest = layout->game->variant.reversed
                           ? scores_to_depths(score, stored, count, true)
                           : scores_to_depths(score, stored, count, false);
    return deepest < DEPTH_LIMIT;
}

void FOR_ISA(depth_unpack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                           void *stored, uint8_t *block) {
    (void)level, (void)total;
    const struct game *game = layout->game;
    const uint16_t *depth = stored;
    uint16_t *score = (void *)block;
    for (uint64_t i = 0; i < count; i++)
        score[game->variant.reversed ? count - 1 - i : i] =
            score_from_depth(depth[i], depth_is_loss(game, depth[i]));
}
