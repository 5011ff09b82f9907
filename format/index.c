#include "format/index.h"

#include <inttypes.h>
#include <stdlib.h>

#include "format/error.h"
#include "format/moves.h"

/* Fills in P for totals up to max_n, smallest first. Returns the first total that has 2^63
 * positions or more, or 0, so that a hopeless n costs no more than the largest good one. */
static uint32_t count_partitions(struct index *index) {
    size_t stride = (size_t)index->max_n + 1;
    for (uint32_t total = 0; total <= index->max_n; total++) {
        uint64_t count = 1;
        index->counts[total] = count;
        for (int bin = 2; bin <= index->bins; bin++) {
            count += index_before(index, bin, total);
            if (count > INT64_MAX)
                return total;
            index->counts[(size_t)(bin - 1) * stride + total] = count;
        }
    }
    return 0;
}

zeck_status index_init(struct index *index, const struct game *game, uint64_t max_n,
                       zeck_error *error) {
    *index = (struct index){.game = game};
    if (max_n == 0)
        return FAIL(error, ZECK_BAD_INPUT, "n starts at 1");
    index->max_n = max_n < INDEX_MAX_N ? (uint32_t)max_n : INDEX_MAX_N;
    index->bins = game_top_bin(game, index->max_n);
    index->counts = calloc((size_t)index->bins * (index->max_n + 1), sizeof *index->counts);
    if (!index->counts)
        return FAIL_BYTES(error, "the index",
                          (uint64_t)index->bins * (index->max_n + 1) * sizeof *index->counts);

    uint32_t too_large = count_partitions(index);
    if (!too_large && max_n <= INDEX_MAX_N)
        return ZECK_OK;
    index_free(index);
    return FAIL(error, ZECK_BAD_INPUT,
                "n=%" PRIu64 " is past the limit for a table of %s, which is n=%" PRIu32 "%s",
                max_n, game->name, too_large ? too_large - 1 : INDEX_MAX_N,
                too_large ? " (fewer than 2^63 positions)" : "");
}

void index_free(struct index *index) {
    free(index->counts);
    index->counts = NULL;
}

uint64_t index_rank(const struct index *index, const zeck_position *position) {
    uint64_t rank = 0;
    uint32_t below = position->height[1];
    for (int bin = 2; bin <= index->bins; bin++) {
        rank += index_before(index, bin, below);
        below += position->height[bin] * index->game->value[bin];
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

void index_unrank(const struct index *index, uint32_t n, uint64_t rank, zeck_position *position) {
    *position = (zeck_position){.n = n};
    uint32_t total = n;
    for (int bin = index->bins; bin >= 2; bin--) {
        position->height[bin] = height_at(index, bin, total, rank);
        total -= position->height[bin] * index->game->value[bin];
        rank -= index_before(index, bin, total);
    }
    position->height[1] = total;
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
