/* Numbers the positions of n without gaps, from the greedy decomposition (0) to all ones.
 *
 * Let P(i, r) count the partitions of r into bins 1..i, and let w_i be the value held in those
 * bins. Positions are sorted by their highest bin first, taller before shorter. Those that agree
 * above bin i and are taller in it hold at least one more piece there, and the rest, w_(i-1) less
 * that piece, is any partition into bins 1..i. So
 *
 *     index = sum over i >= 2 of P(i, w_(i-1) - V_i).
 *
 * Every forward move but the quilt's last resort lowers the index, and every reversed move raises
 * it. P does not depend on n, so one index serves every smaller n too.
 *
 * The positions that agree above bin i are consecutive, and form a block of level i. The same sums
 * number the blocks of any level, or count the bytes before one, if P starts from that level. */
#ifndef FORMAT_GAME_INDEX_H
#define FORMAT_GAME_INDEX_H

#include <stddef.h>

#include "format/game/game.h"

/* Only the sparsest generalized games reach this before they reach 2^63 positions. */
#define INDEX_MAX_N 1000000U

struct index {
    const struct game *game; /* must outlive the index */
    uint32_t max_n;
    int level;        /* of the blocks that it counts; a position is a block of level 1 */
    int bins;         /* the highest level */
    uint64_t *counts; /* P(i, r) for level <= i <= bins and 0 <= r <= max_n */
};

/* Returns ZECK_BAD_INPUT, at once, unless n can have a table: 1 <= n <= INDEX_MAX_N, with fewer
 * than 2^63 positions. On failure there is nothing to free. */
zeck_status index_init(struct index *index, const struct game *game, uint64_t max_n,
                       zeck_error *error);

/* The same, for the largest n that can have a table. */
zeck_status index_init_to_limit(struct index *index, const struct game *game, zeck_error *error);

/* How much a block counts for, given the total in its bins. */
typedef uint64_t block_size(const struct game *game, uint32_t total);

/* An index of the blocks of `level`, for an n that can have a table. A NULL size counts each as 1.
 */
zeck_status index_init_blocks(struct index *index, const struct game *game, uint32_t n, int level,
                              int bins, block_size *size, zeck_error *error);

void index_free(struct index *index);

/* P(bin, total), for index->level <= bin <= index->bins. */
static inline uint64_t index_count(const struct index *index, int bin, uint32_t total) {
    return index->counts[(size_t)(bin - index->level) * (index->max_n + 1) + total];
}

/* How many partitions into bins 1..bin come before those that leave `below` under that bin. */
static inline uint64_t index_before(const struct index *index, int bin, uint32_t below) {
    uint32_t value = index->game->value[bin];
    return below < value ? 0 : index_count(index, bin, below - value);
}

static inline uint64_t index_positions(const struct index *index, uint32_t n) {
    return index_count(index, index->bins, n);
}

/* Where a block of `level` starts, which has this total in its own bins and these heights above. */
uint64_t index_rank_block(const struct index *index, int level, uint32_t total,
                          const uint32_t *height);

/* The inverse at the index's own level: fills in the heights above it, and returns the total. */
uint32_t index_unrank_block(const struct index *index, uint32_t n, uint64_t rank, uint32_t *height);

/* The number of a position, or of its block. position->n must be at most index->max_n. */
static inline uint64_t index_rank(const struct index *index, const zeck_position *position) {
    return index_rank_block(index, index->level,
                            position_total(index->game, position, index->level), position->height);
}

/* The inverse, in an index of positions, for rank < index_positions(index, n). */
void index_unrank(const struct index *index, uint32_t n, uint64_t rank, zeck_position *position);

/* Step to the next or the previous index. They return false, changing nothing, at the end. */
bool position_next(const struct game *game, zeck_position *position);
bool position_previous(const struct game *game, zeck_position *position);

#endif
