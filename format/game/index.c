#include "format/game/index.h"

#include <inttypes.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "format/game/moves.h"

static zeck_status allocate_counts(struct index *index, zeck_error *error) {
    size_t entries = (size_t)(index->bins - index->level + 1) * (index->max_n + 1);
    index->counts = calloc(entries, sizeof *index->counts);
    return index->counts ? ZECK_OK : FAIL_BYTES(error, "the index", entries * sizeof(uint64_t));
}

/* Fills in P for one total, given the smaller ones. False if that passes 2^63 - 1. */
static bool count_partitions(struct index *index, uint32_t total, uint64_t count) {
    bool fits = true;
    index->counts[total] = count;
    for (int bin = index->level + 1; bin <= index->bins; bin++) {
        count += index_before(index, bin, total);
        fits &= count <= INT64_MAX;
        index->counts[(size_t)(bin - index->level) * (index->max_n + 1) + total] = count;
    }
    return fits;
}

/* Sets *total to the first that has too many positions, or to one past the last. Smallest first, so
 * that a hopeless n costs no more than the largest good one. */
static zeck_status count_positions(struct index *index, const struct game *game, uint64_t max_n,
                                   uint32_t *total, zeck_error *error) {
    index->game = game;
    index->level = 1;
    index->max_n = max_n < INDEX_MAX_N ? (uint32_t)max_n : INDEX_MAX_N;
    index->bins = game_top_bin(game, index->max_n);
    TRY(allocate_counts(index, error));
    for (*total = 0; *total <= index->max_n && count_partitions(index, *total, 1);)
        ++*total;
    return ZECK_OK;
}

zeck_status index_init_to_limit(struct index *index, const struct game *game, zeck_error *error) {
    uint32_t total = 0;
    TRY(count_positions(index, game, INDEX_MAX_N, &total, error));
    index_free(index);
    return index_init(index, game, total - 1, error);
}

zeck_status index_init(struct index *index, const struct game *game, uint64_t max_n,
                       zeck_error *error) {
    *index = (struct index){0};
    if (max_n == 0)
        return FAIL(error, ZECK_BAD_INPUT, "n starts at 1");
    uint32_t total = 0;
    TRY(count_positions(index, game, max_n, &total, error));
    if (total > max_n)
        return ZECK_OK;
    index_free(index);
    return FAIL(error, ZECK_BAD_INPUT,
                "n=%" PRIu64 " is past the limit for a table of %s, which is n=%" PRIu32 "%s",
                max_n, game->name, total - 1,
                total <= index->max_n ? " (fewer than 2^63 positions)" : "");
}

zeck_status index_init_blocks(struct index *index, const struct game *game, uint32_t n, int level,
                              int bins, block_size *size, zeck_error *error) {
    *index = (struct index){.game = game, .max_n = n, .level = level, .bins = bins};
    TRY(allocate_counts(index, error));
    for (uint32_t total = 0; total <= n; total++)
        count_partitions(index, total, size ? size(game, total) : 1);
    return ZECK_OK;
}

void index_free(struct index *index) {
    free(index->counts);
    index->counts = NULL;
}

uint64_t index_rank_block(const struct index *index, int level, uint32_t total,
                          const uint32_t *height) {
    uint64_t rank = 0;
    for (int bin = level + 1; bin <= index->bins; bin++) {
        rank += index_before(index, bin, total);
        total += height[bin] * index->game->value[bin];
    }
    return rank;
}

/* The lowest height in `bin` whose positions start at or before `rank`. */
static uint32_t height_at(const struct index *index, int bin, uint32_t total, uint64_t rank) {
    uint32_t value = index->game->value[bin];
    uint32_t low = 0;
    uint32_t high = total / value;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (index_before(index, bin, total - middle * value) <= rank)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

uint32_t index_unrank_block(const struct index *index, uint32_t n, uint64_t rank,
                            uint32_t *height) {
    uint32_t total = n;
    for (int bin = index->bins; bin > index->level; bin--) {
        height[bin] = height_at(index, bin, total, rank);
        total -= height[bin] * index->game->value[bin];
        rank -= index_before(index, bin, total);
    }
    return total;
}

void index_unrank(const struct index *index, uint32_t n, uint64_t rank, zeck_position *position) {
    *position = (zeck_position){.n = n};
    position->height[1] = index_unrank_block(index, n, rank, position->height);
}

bool position_next(const struct game *game, zeck_position *position) {
    if (position->height[1] == position->n)
        return false;
    int bin = 2;
    while (position->height[bin] == 0)
        bin++;
    position->height[bin]--;
    position_fill_greedily(game, bin - 1, position->height[1] + game->value[bin], position);
    return true;
}

bool position_previous(const struct game *game, zeck_position *position) {
    uint32_t below = position->height[1];
    for (int bin = 2; bin <= game->bins && game->value[bin] <= position->n; bin++) {
        if (below >= game->value[bin]) {
            position->height[bin]++;
            for (int lower = 2; lower < bin; lower++)
                position->height[lower] = 0;
            position->height[1] = below - game->value[bin];
            return true;
        }
        below += position->height[bin] * game->value[bin];
    }
    return false;
}
