/* The published theorems and conjectures, and how each fares as n after n is tried. */
#ifndef TOOLS_STUDY_CLAIMS_CLAIMS_H
#define TOOLS_STUDY_CLAIMS_CLAIMS_H

#include "format/cli/ranges.h"
#include "format/notation/notation.h"
#include "tools/study/claims/evidence.h"

/* Start with all zeros. */
struct verdict {
    uint64_t cases;
    bool untested; /* at some n, for want of a table */
    bool has_value;
    double value;                            /* a limit's figure so far */
    uint64_t wins;                           /* towards a share */
    char counterexample[POSITION_TEXT_SIZE]; /* the first, or "" */
};

/* Tries a claim at evidence->n, which rises from one call to the next. */
typedef zeck_status judge(struct evidence *evidence, struct verdict *verdict, zeck_error *error);

/* What stands for the name of a cCkK other than the classic game. */
#define GENERALIZED "generalized"

struct claim {
    const char *name, *game;
    judge *judge;
    enum store needs; /* the table that is sure to be enough */
};

/* Grouped by game, and ending with a NULL name. */
extern const struct claim claims[];
enum { MOST_CLAIMS = 32 };

bool claim_concerns(const struct claim *claim, const struct game *game);

/* Runs the judge. A missing table is noted in the verdict, and is no failure. */
zeck_status claim_try(const struct claim *claim, struct evidence *evidence, struct verdict *verdict,
                      zeck_error *error);

/* Notes in evidence->tables which of them the claim will find missing, without the work of trying
 * it. The evidence then serves only for other surveys. */
zeck_status claim_survey(const struct claim *claim, struct evidence *evidence,
                         const struct ranges *ns, zeck_error *error);

/* refuted, untested, vacuous, open or holds: the first that applies. */
const char *verdict_status(const struct verdict *verdict);

/* Counts a case: this position, or if it is NULL the whole of n. */
void verdict_count(struct verdict *verdict, bool holds, const struct evidence *evidence,
                   const zeck_position *position);

/* Counts the cases that a scan has tried. */
void verdict_add(struct verdict *verdict, const zeck_verdict *found, const struct game *game);

/* Counts a case of a claim about a limit, which no range can refute. */
void verdict_measure(struct verdict *verdict, double value);

judge judge_ends, judge_shortest, judge_longest, judge_attained, judge_every_length, judge_skewness,
    judge_kurtosis, judge_mean;
judge judge_construction, judge_repeating;
judge judge_classic_winner, judge_accelerated_winner, judge_odd_k, judge_two_terms,
    judge_player_2_often, judge_share, judge_generalized_winner, judge_build_up;
judge judge_threes, judge_threes_lemma, judge_even_heights, judge_triples;

#endif
