/* docs/studying.md states each claim, and credits it. */
#include "tools/study/claims/claims.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/base/error.h"

const struct claim claims[] = {
    {"classic-ends", "classic", judge_ends, STORE_SUMMARY},
    {"classic-player-2", "classic", judge_classic_winner, STORE_SUMMARY},
    {"classic-shortest", "classic", judge_shortest, STORE_SUMMARY},
    {"classic-longest", "classic", judge_longest, STORE_SUMMARY},
    {"classic-longest-attained", "classic", judge_attained, STORE_SUMMARY},
    {"classic-every-length", "classic", judge_every_length, STORE_SUMMARY},
    {"classic-gaussian-skewness", "classic", judge_skewness, STORE_SUMMARY},
    {"classic-gaussian-kurtosis", "classic", judge_kurtosis, STORE_SUMMARY},
    {"classic-linear-mean", "classic", judge_mean, STORE_SUMMARY},
    {"accelerated-ends", "accelerated", judge_ends, STORE_SUMMARY},
    {"accelerated-player-1", "accelerated", judge_accelerated_winner, STORE_SUMMARY},
    {"accelerated-threes", "accelerated", judge_threes, STORE_OUTCOME},
    {"accelerated-threes-lemma", "accelerated", judge_threes_lemma, STORE_OUTCOME},
    {"accelerated-odd-k", "accelerated", judge_odd_k, STORE_SUMMARY},
    {"accelerated-shortest", "accelerated", judge_shortest, STORE_SUMMARY},
    {"accelerated-shortest-construction", "accelerated", judge_construction, STORE_SUMMARY},
    {"accelerated-longest", "accelerated", judge_longest, STORE_SUMMARY},
    {"accelerated-gaussian-skewness", "accelerated", judge_skewness, STORE_SUMMARY},
    {"accelerated-gaussian-kurtosis", "accelerated", judge_kurtosis, STORE_SUMMARY},
    {"accelerated-sublinear-mean", "accelerated", judge_mean, STORE_SUMMARY},
    {"reversed-two-terms", "reversed", judge_two_terms, STORE_SUMMARY},
    {"reversed-even-heights", "reversed", judge_even_heights, STORE_OUTCOME},
    {"reversed-repeating-strategy", "reversed", judge_repeating, STORE_SUMMARY},
    {"reversed-triples", "reversed", judge_triples, STORE_SUMMARY},
    {"reversed-player-2-often", "reversed", judge_player_2_often, STORE_SUMMARY},
    {"reversed-golden-share", "reversed", judge_share, STORE_SUMMARY},
    {"build-up-winner", "reversed", judge_build_up, STORE_SUMMARY},
    {"generalized-ends", GENERALIZED, judge_ends, STORE_SUMMARY},
    {"generalized-winner", GENERALIZED, judge_generalized_winner, STORE_SUMMARY},
    {0}};

_Static_assert(sizeof claims / sizeof *claims <= MOST_CLAIMS, "room for every verdict");

bool claim_concerns(const struct claim *claim, const struct game *game) {
    struct variant variant = game->variant;
    bool generalized =
        variant.c * variant.k > 1 && !variant.reversed && !variant.accelerated && !variant.misere;
    return strcmp(claim->game, generalized ? GENERALIZED : game->name) == 0;
}

zeck_status claim_try(const struct claim *claim, struct evidence *evidence, struct verdict *verdict,
                      zeck_error *error) {
    zeck_status status = claim->judge(evidence, verdict, error);
    if (status != ZECK_NOT_COVERED)
        return status;
    verdict->untested = true;
    return ZECK_OK;
}

zeck_status claim_survey(const struct claim *claim, struct evidence *evidence,
                         const struct ranges *ns, zeck_error *error) {
    struct verdict unused = {0};
    evidence->surveying = true;
    for (evidence->n = 0; (evidence->n = ranges_next(ns, evidence->n));) {
        if (evidence->progress)
            progress_busy(evidence->progress, "looking for tables");
        memset(evidence->known, 0, sizeof evidence->known);
        evidence->lacking = false;
        TRY(claim_try(claim, evidence, &unused, error));
        if (evidence->lacking)
            tables_lack(evidence->tables, evidence->n, claim->needs);
    }
    return ZECK_OK;
}

const char *verdict_status(const struct verdict *verdict) {
    if (*verdict->counterexample)
        return "refuted";
    if (verdict->untested)
        return "untested";
    if (verdict->cases == 0)
        return "vacuous";
    return verdict->has_value ? "open" : "holds";
}

void verdict_count(struct verdict *verdict, bool holds, const struct evidence *evidence,
                   const zeck_position *position) {
    verdict->cases++;
    if (holds || *verdict->counterexample)
        return;
    if (position)
        position_print(evidence->game, position, verdict->counterexample);
    else
        snprintf(verdict->counterexample, POSITION_TEXT_SIZE, "n=%" PRIu32, evidence->n);
}

void verdict_add(struct verdict *verdict, const zeck_verdict *found, const struct game *game) {
    verdict->cases += found->cases;
    if (found->exceptions > 0 && !*verdict->counterexample)
        position_print(game, &found->counterexample, verdict->counterexample);
}

void verdict_measure(struct verdict *verdict, double value) {
    verdict->cases++;
    verdict->has_value = true;
    verdict->value = value;
}
