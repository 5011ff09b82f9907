#include "tools/study/compute/triples.h"

#include <stdlib.h>

#include "format/base/error.h"
#include "format/game/moves.h"

enum { TRIPLES_PER_REPORT = 1 << 14 };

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

/* Two losses are never a move apart, so the first that a rule reaches is its only one. */
int triple_winning_moves(const struct triples *triples, const zeck_position *triple,
                         zeck_move moves[TRIPLE_RULES]) {
    const uint8_t *here = triples->loss + triple_place(triples, triple);
    int count = 0;
    for (uint32_t r = 0; r < TRIPLE_RULES; r++) {
        const struct triple_rule *rule = &triples->rule[r];
        for (uint32_t times = 1;
             times <= triples->most_repeats && triple->height[1] >= times * rule->ones &&
             triple->height[2] >= times * rule->twos && triple->height[3] >= times * rule->threes;
             times++)
            if (here[times * rule->step]) {
                moves[count++] = (zeck_move){r, times};
                break;
            }
    }
    return count;
}

static struct triple_rule describe_rule(const struct rule *rule, size_t stride) {
    return (struct triple_rule){(uint32_t)pieces_in_bin(&rule->takes, 1),
                                (uint32_t)pieces_in_bin(&rule->takes, 2),
                                (uint32_t)pieces_in_bin(&rule->takes, 3),
                                rule_change(rule, 3) * (ptrdiff_t)stride + rule_change(rule, 2)};
}

zeck_status triples_solve(struct triples *triples, const struct game *game, uint32_t n,
                          struct progress *progress, zeck_error *error) {
    *triples = (struct triples){n, stride_of(game, n), calloc(triples_bytes(game, n), 1),
                                .most_repeats = game->variant.accelerated ? UINT32_MAX : 1};
    if (!triples->loss)
        return FAIL_BYTES(error, "the triples", triples_bytes(game, n));
    for (int r = 0; r < TRIPLE_RULES; r++)
        triples->rule[r] = describe_rule(&game->rule[r], triples->stride);

    /* Every move lowers c, or else b. All ones is the end of the game. */
    triples->loss[0] = depth_is_loss(game, 0);
    uint64_t solved = 1;
    for (zeck_position triple = triple_first(n); triple_next(game, &triple);) {
        zeck_move moves[TRIPLE_RULES];
        triples->loss[triple_place(triples, &triple)] =
            triple_winning_moves(triples, &triple, moves) == 0;
        if (++solved % TRIPLES_PER_REPORT == 0 && progress)
            progress_advance(progress, n, TRIPLES_PER_REPORT);
    }
    if (progress)
        progress_advance(progress, n, (double)(solved % TRIPLES_PER_REPORT));
    return ZECK_OK;
}

void triples_free(struct triples *triples) {
    free(triples->loss);
    triples->loss = NULL;
}
