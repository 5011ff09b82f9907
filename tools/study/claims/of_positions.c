/* Claims about the outcomes of families of positions. */
#include <string.h>

#include "format/base/error.h"
#include "format/game/moves.h"
#include "tools/study/claims/claims.h"

enum { CASES_PER_REPORT = 4096 };

static zeck_status expect_loss(const struct evidence *evidence, struct verdict *verdict,
                               const zeck_position *position, zeck_error *error) {
    bool loss = false;
    TRY(evidence_is_loss(evidence, position, &loss, error));
    verdict_count(verdict, loss, evidence, position);
    return ZECK_OK;
}

static zeck_position threes_and_ones(uint32_t n, uint32_t k) {
    return (zeck_position){.n = n, .height = {[1] = n - 3 * k, [3] = k}};
}

/* Where Player 2 wins n, each position of k threes and n - 3k ones is a loss. */
zeck_status judge_threes(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    if (evidence->summary.winner == 1)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_OUTCOMES, error));
    for (uint32_t k = 0; 3 * k <= evidence->n; k++) {
        zeck_position position = threes_and_ones(evidence->n, k);
        TRY(expect_loss(evidence, verdict, &position, error));
    }
    return ZECK_OK;
}

/* Then n >= 3k, and k threes is the only loss one turn from k twos. */
static zeck_status try_lemma(const struct evidence *evidence, struct verdict *verdict, uint32_t k,
                             zeck_error *error) {
    uint32_t n = evidence->n;
    zeck_position twos = {.n = n, .height = {[1] = n - 2 * k, [2] = k}};
    zeck_position threes = threes_and_ones(n, k);
    bool holds = n >= 3 * k;
    struct successors walk;
    for (successors_start(&walk, evidence->game, &twos); holds && successors_next(&walk);) {
        bool loss = false;
        TRY(evidence_is_loss(evidence, &walk.position, &loss, error));
        holds = loss == (memcmp(&walk.position, &threes, sizeof threes) == 0);
    }
    verdict_count(verdict, holds, evidence, &twos);
    return ZECK_OK;
}

/* Suppose that k is odd, n >= 2k, and those positions are losses for each i < k. For i = 0 that is
 * the opening, so only Player 2's n have any case. */
zeck_status judge_threes_lemma(struct evidence *evidence, struct verdict *verdict,
                               zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    if (evidence->summary.winner == 1)
        return ZECK_OK;
    for (uint32_t k = 1; 2 * k <= evidence->n && 3 * (k - 1) <= evidence->n; k++) {
        TRY(evidence_learn(evidence, FACT_OUTCOMES, error));
        zeck_position fewer = threes_and_ones(evidence->n, k - 1);
        bool loss = false;
        TRY(evidence_is_loss(evidence, &fewer, &loss, error));
        if (!loss)
            break;
        if (k % 2 == 1)
            TRY(try_lemma(evidence, verdict, k, error));
    }
    return ZECK_OK;
}

/* A position whose heights are all even is a loss. They are the positions of n / 2, doubled. */
zeck_status judge_even_heights(struct evidence *evidence, struct verdict *verdict,
                               zeck_error *error) {
    if (evidence->n % 2 == 1)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_OUTCOMES, error));
    zeck_position half;
    zeck_position whole = {.n = evidence->n};
    index_unrank(evidence->index, evidence->n / 2, 0, &half);
    do {
        for (int bin = 1; bin <= evidence->index->bins; bin++)
            whole.height[bin] = 2 * half.height[bin];
        TRY(expect_loss(evidence, verdict, &whole, error));
        if (evidence->progress && verdict->cases % CASES_PER_REPORT == 0)
            progress_advance(evidence->progress, evidence->n, CASES_PER_REPORT);
    } while (position_next(evidence->game, &half));
    return ZECK_OK;
}

static bool is_published_loss(uint32_t a, uint32_t b, uint32_t c) {
    if (b % 2 == 1)
        return false;
    if (a % 2 == 0)
        return c % 2 == 0 || a < c;
    return c % 2 == 0 && a > c;
}

zeck_status judge_triples(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_TRIPLES, error));
    zeck_position triple = triple_first(evidence->n);
    do {
        bool loss = is_published_loss(triple.height[1], triple.height[2], triple.height[3]);
        verdict_count(verdict, triple_is_loss(&evidence->triples, &triple) == loss, evidence,
                      &triple);
    } while (triple_next(evidence->game, &triple));
    return ZECK_OK;
}
