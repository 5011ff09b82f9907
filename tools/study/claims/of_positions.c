/* Claims about the outcomes of families of positions. */
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/game/moves.h"
#include "tools/study/claims/claims.h"
#include "tools/study/compute/triple_scan.h"

/* Counts as a case each position that the scan takes in. */
static zeck_status try_on_scan(zeck_scan *scan, const char *claim, const struct evidence *evidence,
                               struct verdict *verdict, zeck_error *error) {
    zeck_verdict found;
    TRY(zeck_scan_check(scan, evidence->n, claim, &found, error));
    verdict_add(verdict, &found, evidence->game);
    return ZECK_OK;
}

/* The whole table stands for `cases` of the command's work. */
struct share_of_work {
    const struct evidence *evidence;
    double cases;
};

static void show_progress(void *context, uint32_t n, uint64_t positions) {
    const struct share_of_work *share = context;
    progress_advance(share->evidence->progress, n,
                     share->cases * (double)positions / (double)share->evidence->summary.positions);
}

static zeck_status expect_losses(struct evidence *evidence, const char *where, double cases,
                                 struct verdict *verdict, zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_OUTCOMES, error));
    zeck_scan *scan = NULL;
    TRY(zeck_scan_open(evidence->tables->database, MAX(evidence->folding.threads, 1), &scan,
                       error));
    struct share_of_work share = {evidence, cases};
    zeck_scan_watch(scan, evidence->progress ? show_progress : NULL, &share);
    zeck_status status = zeck_scan_where(scan, where, error);
    if (status == ZECK_OK)
        status = try_on_scan(scan, "loss", evidence, verdict, error);
    zeck_scan_close(scan);
    return status;
}

static zeck_position threes_and_ones(uint32_t n, uint32_t k) {
    return (zeck_position){.n = n, .height = {[1] = n - 3 * k, [3] = k}};
}

/* Where Player 2 wins n, each position of k threes and n - 3k ones is a loss. */
zeck_status judge_threes(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_SUMMARY, error));
    if (evidence->summary.winner == 1)
        return ZECK_OK;
    return expect_losses(evidence, "top <= 3 and h2 == 0", 0, verdict, error);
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
    char where[ZECK_MAX_BIN * sizeof " + h80 % 2"];
    int length = sprintf(where, "not h1 %% 2");
    for (int bin = 2; bin <= game_top_bin(evidence->game, evidence->n); bin++)
        length += sprintf(where + length, " + h%d %% 2", bin);
    double cases = (double)index_positions(evidence->index, evidence->n / 2);
    return expect_losses(evidence, where, cases, verdict, error);
}

zeck_status judge_triples(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    static const char published[] = "loss == (h2 % 2 == 0 and ("
                                    "h1 % 2 == 0 and h3 % 2 == 0 or "
                                    "h1 % 2 == 1 and h3 % 2 == 0 and h1 > h3 or "
                                    "h1 % 2 == 0 and h3 % 2 == 1 and h1 < h3))";
    TRY(evidence_learn(evidence, FACT_TRIPLES, error));
    struct triple_scan triples;
    zeck_status status = triple_scan_open(&triples, evidence->game, &evidence->triples, error);
    if (status == ZECK_OK)
        status = try_on_scan(triples.scan, published, evidence, verdict, error);
    triple_scan_close(&triples);
    return status;
}
