/* Claims about who wins from the opening. */
#include "format/base/error.h"
#include "tools/study/claims/claims.h"

static zeck_status expect_winner(struct evidence *evidence, struct verdict *verdict, int winner,
                                 zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    verdict_count(verdict, evidence->summary.winner == winner, evidence, NULL);
    return ZECK_OK;
}

zeck_status judge_classic_winner(struct evidence *evidence, struct verdict *verdict,
                                 zeck_error *error) {
    return evidence->n >= 3 ? expect_winner(evidence, verdict, 2, error) : ZECK_OK;
}

zeck_status judge_accelerated_winner(struct evidence *evidence, struct verdict *verdict,
                                     zeck_error *error) {
    return evidence->n > 9 ? expect_winner(evidence, verdict, 1, error) : ZECK_OK;
}

/* The conjecture on threes implies that Player 1 wins n > 9, by the lemma, since for some odd k
 * there is room for k twos but not for k threes. The largest odd k of the former is the one to try.
 */
zeck_status judge_odd_k(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    if (evidence->n <= 9)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_RULES, error));
    const uint32_t *value = evidence->game->value;
    uint32_t k = (evidence->n / value[2] - 1) | 1;
    verdict_count(verdict, evidence->n < k * value[3], evidence, NULL);
    return ZECK_OK;
}

/* Player 1 wins n = F_(i+1) + F_(i-2), for i > 2. */
zeck_status judge_two_terms(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    const uint32_t *value = evidence->game->value;
    int i = game_top_bin(evidence->game, evidence->n) - 1;
    if (i <= 2 || evidence->n != value[i + 1] + value[i - 2])
        return ZECK_OK;
    return expect_winner(evidence, verdict, 1, error);
}

/* The value counts Player 2's wins. As in the paper, n starts at 2. */
zeck_status judge_player_2_often(struct evidence *evidence, struct verdict *verdict,
                                 zeck_error *error) {
    if (evidence->n < 2)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    verdict_measure(verdict, verdict->value + (evidence->summary.winner == 2));
    return ZECK_OK;
}

zeck_status judge_share(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    if (evidence->n < 2)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    verdict->wins += evidence->summary.winner == 1;
    verdict_measure(verdict, (double)verdict->wins / (double)(verdict->cases + 1));
    return ZECK_OK;
}

/* For large n, Player 1 wins when c is even, and Player 2 when it is odd. The value is the last n
 * at which that fails, or 0. */
zeck_status judge_generalized_winner(struct evidence *evidence, struct verdict *verdict,
                                     zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    bool holds = evidence->summary.winner == 1 + evidence->game->variant.c % 2;
    verdict_measure(verdict, holds ? verdict->value : evidence->n);
    return ZECK_OK;
}

zeck_status judge_build_up(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_BUILD_UP, error));
    int winner = evidence->n % 2 == 1 || evidence->n == 4 ? 1 : 2;
    verdict_count(verdict, evidence->build_up.winner == winner, evidence, NULL);
    return ZECK_OK;
}
