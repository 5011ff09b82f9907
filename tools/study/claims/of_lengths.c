/* Claims about where games end, and how long they take. */
#include <string.h>

#include "format/base/error.h"
#include "format/game/moves.h"
#include "tools/study/claims/claims.h"
#include "tools/study/compute/occurring.h"

/* If every move raises the highest bin that it touches, no position comes twice. */
static bool moves_climb(const struct game *game, uint32_t n) {
    for (int r = 0; r < game->rules && game->value[game->rule[r].top] <= n; r++)
        if (rule_change(&game->rule[r], game->rule[r].top) <= 0)
            return false;
    return true;
}

/* Every game ends, at the greedy decomposition. */
zeck_status judge_ends(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_ENDS, error));
    const struct game *game = evidence->game;
    zeck_position greedy = {.n = evidence->n};
    position_fill_greedily(game, game->bins, evidence->n, &greedy);
    bool holds = moves_climb(game, evidence->n) && evidence->ends.finals == 1 &&
                 memcmp(&evidence->ends.final, &greedy, sizeof greedy) == 0;
    verdict_count(verdict, holds, evidence, NULL);
    return ZECK_OK;
}

zeck_status judge_shortest(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    if (evidence->n > evidence->exact_to)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_LENGTHS, error));
    uint64_t published = lengths_published(evidence->game, evidence->n).shortest;
    verdict_count(verdict, evidence->lengths.shortest == published, evidence, NULL);
    return ZECK_OK;
}

zeck_status judge_longest(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    if (evidence->n > evidence->exact_to)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_LENGTHS, error));
    struct published_lengths published = lengths_published(evidence->game, evidence->n);
    bool holds = evidence->lengths.longest <= published.bound &&
                 (double)published.bound <= published.golden_bound;
    verdict_count(verdict, holds, evidence, NULL);
    return ZECK_OK;
}

/* The longest game meets that bound exactly when n is one below a Fibonacci number. */
zeck_status judge_attained(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    if (evidence->n > evidence->exact_to)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_LENGTHS, error));
    const struct game *game = evidence->game;
    bool attained = evidence->lengths.longest == lengths_published(game, evidence->n).bound;
    bool one_below = game->value[game_top_bin(game, evidence->n + 1)] == evidence->n + 1;
    verdict_count(verdict, attained == one_below, evidence, NULL);
    return ZECK_OK;
}

/* Every length from the shortest to the longest occurs. */
zeck_status judge_every_length(struct evidence *evidence, struct verdict *verdict,
                               zeck_error *error) {
    if (evidence->n > evidence->exact_to)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_LENGTHS, error));
    struct lengths lengths = evidence->lengths;
    uint32_t absent = 0;
    TRY(first_absent_length(evidence->index, evidence->n, lengths.shortest, lengths.longest,
                            &absent, error));
    verdict_count(verdict, absent > lengths.longest, evidence, NULL);
    return ZECK_OK;
}

/* Only the largest n says anything about a limit. Where all games are equally long, there is no
 * shape to measure. */
static zeck_status measure(struct evidence *evidence, struct verdict *verdict,
                           enum statistic statistic, zeck_error *error) {
    if (evidence->n != evidence->exact_to)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_MOMENTS, error));
    double figure = moments_statistic(&evidence->moments, statistic);
    if (statistic == MEAN)
        verdict_measure(verdict, figure / evidence->n);
    else if (evidence->moments.squares > 0)
        verdict_measure(verdict, figure);
    return ZECK_OK;
}

zeck_status judge_skewness(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    return measure(evidence, verdict, SKEWNESS, error);
}

zeck_status judge_kurtosis(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    return measure(evidence, verdict, KURTOSIS, error);
}

zeck_status judge_mean(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    return measure(evidence, verdict, MEAN, error);
}
