/* How values lie in memory while a table is solved, and where each rule leads from them.
 *
 * Addresses rise in the order of solving. A value is a loss bit or a 16-bit score. Rows of bits are
 * padded to whole bytes, on the side away from their position with no twos. */
#ifndef FORMAT_GAME_LAYOUT_H
#define FORMAT_GAME_LAYOUT_H

#include "format/game/index.h"
#include "format/game/shape.h"

enum { ROW_MARGIN = 128 }; /* no rule changes the total of a row by as much */

struct step {
    const struct rule *rule;
    int32_t shift[ZECK_MAX_BIN + 1]; /* what it adds to the total in bins 1..i */
};

/* A smaller plane is a larger one cut short, so if planes are held by the end where their shortest
 * row lies (their anchor), a row has the same place in all of them. */
struct row {
    uint64_t valid; /* in a row of at most 64 bits, the ones that are positions */
    int32_t edge;   /* in bytes from the anchor to the row's end with no twos */
    int32_t length; /* in positions */
    int32_t excess; /* in bits, how far whole words reach past a row and its padding */
    int64_t plane;  /* in the same way, from a slab's anchor to that of its plane with this total */
};

struct layout {
    const struct game *game;
    uint32_t n;
    int bins;           /* the top bin of n, but at least SLAB_LEVEL */
    bool depth;         /* scores, not bits */
    struct index bytes; /* of rows, each counted by its size */
    struct row *row;    /* by total, with ROW_MARGIN empty rows on either side */
    struct row_shape shape;
    int steps; /* those of the shape come first, in the same order */
    struct step *step;
};

/* layout_free is safe after a failure. */
zeck_status layout_init(struct layout *layout, const struct game *game, uint32_t n, bool depth,
                        zeck_error *error);
void layout_free(struct layout *layout);

/* The bytes of the blocks of one level, by total. */
static inline const uint64_t *layout_sizes(const struct layout *layout, int level) {
    return &layout->bytes.counts[(size_t)(level - ROW_LEVEL) * (layout->n + 1)];
}

static inline uint64_t layout_bytes(const struct layout *layout, int level, uint32_t total) {
    return layout_sizes(layout, level)[total];
}

/* Where, in a block of this level and total, lies the subblock with the total `below`. */
static inline uint64_t layout_offset(const struct layout *layout, int level, uint32_t total,
                                     uint32_t below) {
    if (layout->game->variant.reversed)
        return layout_bytes(layout, level, total) - layout_bytes(layout, level, below);
    return index_before(&layout->bytes, level, below);
}

/* Where a position's row starts within its block of this level, in bytes, and its value, in bits.
 */
uint64_t layout_locate_row(const struct layout *layout, int level, const zeck_position *position);
uint64_t layout_locate(const struct layout *layout, int level, const zeck_position *position);

/* The values of one block. They may be read a few words past either end. */
struct solved_block {
    const struct layout *layout;
    int level;
    uint32_t total;        /* in bins 1..level */
    uint64_t first, count; /* its indices */
    uint8_t *bytes;
};

#endif
