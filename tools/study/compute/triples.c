#include "tools/study/compute/triples.h"

#include <stdlib.h>

#include "format/base/error.h"
#include "format/game/moves.h"

static size_t stride_of(const struct game *game, uint32_t n) {
    return n / game->value[2] + 2;
}

double triples_count(const struct game *game, uint32_t n) {
    return ((double)n / game->value[2] + 1) * ((double)n / game->value[3] + 1) / 2;
}

size_t triples_bytes(const struct game *game, uint32_t n) {
    return stride_of(game, n) * (n / game->value[3] + 2);
}

bool triple_next(const struct game *game, zeck_position *triple) {
    uint32_t *height = triple->height;
    if (height[1] >= game->value[2]) {
        height[1] -= game->value[2];
        height[2]++;
        return true;
    }
    uint32_t below = height[1] + height[2] * game->value[2];
    if (below < game->value[3])
        return false;
    height[1] = below - game->value[3];
    height[2] = 0;
    height[3]++;
    return true;
}

int triple_winning_moves(const struct triples *triples, const zeck_position *triple,
                         zeck_move moves[TRIPLE_RULES]) {
    int count = 0;
    struct successors walk;
    for (successors_start(&walk, &triples->game, triple); successors_next(&walk);)
        if (triple_is_loss(triples, &walk.position))
            moves[count++] = walk.move;
    return count;
}

zeck_status triples_solve(struct triples *triples, const struct game *game, uint32_t n,
                          struct progress *progress, zeck_error *error) {
    *triples = (struct triples){*game, n, stride_of(game, n), calloc(triples_bytes(game, n), 1)};
    if (!triples->loss)
        return FAIL_BYTES(error, "the triples", triples_bytes(game, n));
    triples->game.rules = TRIPLE_RULES;

    /* Every move lowers c, or else b. All ones is the end of the game. */
    triples->loss[0] = depth_is_loss(game, 0);
    for (zeck_position triple = triple_first(n); triple_next(game, &triple);) {
        zeck_move moves[TRIPLE_RULES];
        triples->loss[triple_place(triples, &triple)] =
            triple_winning_moves(triples, &triple, moves) == 0;
        if (progress && triple.height[1] < game->value[2])
            progress_advance(progress, n, triple.height[2] + 1);
    }
    return ZECK_OK;
}

void triples_free(struct triples *triples) {
    free(triples->loss);
    triples->loss = NULL;
}
