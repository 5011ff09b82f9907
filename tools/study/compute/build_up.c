/* Totals are solved one at a time, downwards from n, each in a grid with a row of bits for each
 * height of bin 3. A total needs only those within a piece of it, so a few grids take turns. Those
 * past n hold no loss, which rules out overshooting. Bits past a row's end are never used. */
#include "tools/study/compute/build_up.h"

#include <stdlib.h>

#include "format/base/error.h"

struct grids {
    const struct game *game;
    size_t count, rows, words; /* of grids, in a grid, and in a row */
    uint64_t *loss;
};

/* There is a spare row, and a spare word in each. */
static struct grids size_grids(const struct game *game, uint32_t n) {
    return (struct grids){game, game->value[3] + (size_t)1, n / game->value[3] + 2,
                          n / game->value[2] / 64 + 2, NULL};
}

static double grids_bytes(struct grids grids) {
    return (double)grids.count * (double)grids.rows * (double)grids.words * sizeof *grids.loss;
}

double build_up_bytes(const struct game *game, uint32_t n) {
    return grids_bytes(size_grids(game, n)) + (double)triples_bytes(game, n);
}

double build_up_count(const struct game *game, uint32_t n) {
    return triples_count(game, n) * (1 + n / 3.0);
}

static uint64_t *grid_of(const struct grids *grids, uint32_t total) {
    return grids->loss + total % grids->count * grids->rows * grids->words;
}

static bool is_loss(const struct grids *grids, uint32_t total, uint32_t b, uint32_t c) {
    return grid_of(grids, total)[c * grids->words + b / 64] >> b % 64 & 1;
}

static void copy_triples(const struct grids *grids, const struct triples *triples) {
    uint64_t *loss = grid_of(grids, triples->n);
    for (size_t c = 0; c < grids->rows; c++)
        for (size_t b = 0; b < triples->stride; b++)
            loss[c * grids->words + b / 64] |= (uint64_t)triples->loss[c * triples->stride + b]
                                               << b % 64;
}

static void solve_total(const struct grids *grids, uint32_t total) {
    const uint32_t *value = grids->game->value;
    uint64_t *restrict loss = grid_of(grids, total);
    const uint64_t *one = grid_of(grids, total + 1);
    const uint64_t *two = grid_of(grids, total + value[2]);
    const uint64_t *three = grid_of(grids, total + value[3]) + grids->words;
    /* One long loop is quicker than a short one for each row, though half of it is not needed. */
    for (size_t at = 0; at < (total / value[3] + 1) * grids->words; at++)
        loss[at] = ~(one[at] | two[at] >> 1 | two[at + 1] << 63 | three[at]);
}

static void read_result(const struct grids *grids, const struct triples *triples,
                        const zeck_position *down, struct build_up *result) {
    uint32_t b = down->height[2], c = down->height[3];
    *result = (struct build_up){.mover = 1 + (int)((down->height[1] + b + c) % 2)};
    result->winner = is_loss(grids, down->n, b, c) ? 3 - result->mover : result->mover;
    if (down->n == triples->n)
        result->moves = triple_winning_moves(triples, down, result->move);
    for (int bin = 1; bin <= 3; bin++)
        if (is_loss(grids, down->n + grids->game->value[bin], b + (bin == 2), c + (bin == 3)))
            result->piece[result->pieces++] = grids->game->value[bin];
}

zeck_status build_up_solve(const struct game *game, uint32_t n, const zeck_position *down,
                           struct progress *progress, struct build_up *result, zeck_error *error) {
    struct triples triples;
    TRY(triples_solve(&triples, game, n, progress, error));
    struct grids grids = size_grids(game, n);
    size_t bytes = (size_t)grids_bytes(grids);
    grids.loss = calloc(bytes, 1);
    if (!grids.loss) {
        triples_free(&triples);
        return FAIL_BYTES(error, "the Build-Up game", bytes);
    }
    copy_triples(&grids, &triples);
    for (uint32_t total = n; total-- > down->n;) {
        solve_total(&grids, total);
        if (progress)
            progress_advance(progress, n, triples_count(game, total));
    }
    read_result(&grids, &triples, down, result);
    free(grids.loss);
    triples_free(&triples);
    return ZECK_OK;
}
