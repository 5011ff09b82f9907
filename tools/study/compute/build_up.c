/* Totals are solved one at a time, downwards from n, each in a grid like that of the triples. A
 * total needs only those within a piece of it, so a few grids take turns. Those past n hold no
 * loss, which rules out overshooting. */
#include "tools/study/compute/build_up.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"

struct grids {
    const struct game *game;
    size_t count, bytes, stride;
    uint8_t *loss;
};

double build_up_bytes(const struct game *game, uint32_t n) {
    return (game->value[3] + 2.0) * (double)triples_bytes(game, n);
}

double build_up_count(const struct game *game, uint32_t n) {
    return triples_count(game, n) * (1 + n / 3.0);
}

static uint8_t *grid_of(const struct grids *grids, uint32_t total) {
    return grids->loss + total % grids->count * grids->bytes;
}

/* The grid that a piece of this bin leads to, shifted to line up with that of `total`. */
static const uint8_t *grid_after(const struct grids *grids, uint32_t total, int bin) {
    const size_t shift[] = {0, 0, 1, grids->stride};
    return grid_of(grids, total + grids->game->value[bin]) + shift[bin];
}

static void solve_total(const struct grids *grids, uint32_t total) {
    const uint32_t *value = grids->game->value;
    uint8_t *restrict loss = grid_of(grids, total);
    const uint8_t *one = grid_after(grids, total, 1);
    const uint8_t *two = grid_after(grids, total, 2);
    const uint8_t *three = grid_after(grids, total, 3);
    for (uint32_t c = 0; c <= total / value[3]; c++) {
        size_t first = c * grids->stride;
        size_t last = first + (total - c * value[3]) / value[2];
        for (size_t at = first; at <= last; at++)
            loss[at] = (one[at] | two[at] | three[at]) ^ 1;
    }
}

static void read_result(const struct grids *grids, const struct triples *triples,
                        const zeck_position *down, struct build_up *result) {
    size_t at = triple_place(triples, down);
    uint32_t turns = down->height[1] + down->height[2] + down->height[3];
    *result = (struct build_up){.mover = 1 + (int)(turns % 2)};
    result->winner = grid_of(grids, down->n)[at] ? 3 - result->mover : result->mover;
    if (down->n == triples->n)
        result->moves = triple_winning_moves(triples, down, result->move);
    for (int bin = 1; bin <= 3; bin++)
        if (grid_after(grids, down->n, bin)[at])
            result->piece[result->pieces++] = grids->game->value[bin];
}

zeck_status build_up_solve(const struct game *game, uint32_t n, const zeck_position *down,
                           struct progress *progress, struct build_up *result, zeck_error *error) {
    struct triples triples;
    TRY(triples_solve(&triples, game, n, progress, error));
    struct grids grids = {game, game->value[3] + 1, triples_bytes(game, n), triples.stride, NULL};
    grids.loss = calloc(grids.count, grids.bytes);
    if (!grids.loss) {
        triples_free(&triples);
        return FAIL_BYTES(error, "the Build-Up game", grids.count * grids.bytes);
    }
    memcpy(grid_of(&grids, n), triples.loss, grids.bytes);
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
