/* Each claim stands on true data, and falls on false: a table with one wrong outcome, or a
 * computed fact that has been changed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/study/claims/claims.h"

static void add_final_position(struct evidence *evidence) {
    evidence->ends.finals++;
}

static void end_elsewhere(struct evidence *evidence) {
    evidence->ends.final = triple_first(evidence->n);
}

static void run_a_rule_backwards(struct evidence *evidence) {
    struct rule *rule = &((struct game *)evidence->game)->rule[2];
    struct pieces takes = rule->takes;
    rule->takes = rule->gives;
    rule->gives = takes;
}

static void shorten_shortest(struct evidence *evidence) {
    evidence->lengths.shortest--;
}

static void lengthen_shortest(struct evidence *evidence) {
    evidence->lengths.shortest++;
}

static void pass_the_bound(struct evidence *evidence) {
    evidence->lengths.longest = (uint32_t)lengths_published(evidence->game, evidence->n).bound + 1;
}

static void meet_the_bound(struct evidence *evidence) {
    evidence->lengths.longest = (uint32_t)lengths_published(evidence->game, evidence->n).bound;
}

static void shorten_longest(struct evidence *evidence) {
    evidence->lengths.longest--;
}

static void take_one_more(struct evidence *evidence) {
    ((struct game *)evidence->game)->rule[0].takes.term[0].count++;
}

static void shrink_threes(struct evidence *evidence) {
    ((struct game *)evidence->game)->value[3]--;
}

static void raise_the_bound(struct evidence *evidence) {
    ((struct game *)evidence->game)->value[6]++;
}

static void flip_a_triple(struct evidence *evidence) {
    evidence->triples.loss[2 * evidence->triples.stride + 1] ^= 1;
}

static void swap_build_up_winner(struct evidence *evidence) {
    evidence->build_up.winner = 3 - evidence->build_up.winner;
}

static void distort_moments(struct evidence *evidence) {
    evidence->moments.mean++;
    evidence->moments.squares *= 2;
}

/* A limit cannot be refuted, and has no counterexample here. Its figure must move instead. */
static const struct lie {
    const char *claim, *game;
    uint32_t n;
    const char *counterexample;
    const char *flipped; /* in the table */
    void (*falsify)(struct evidence *evidence);
} lies[] = {
    {"classic-ends", "classic", 20, "n=20", NULL, add_final_position},
    {"classic-ends", "classic", 20, "n=20", NULL, end_elsewhere},
    {"classic-ends", "classic", 20, "n=20", NULL, run_a_rule_backwards},
    {"classic-player-2", "classic", 3, "n=3", "start:3", NULL},
    {"classic-shortest", "classic", 20, "n=20", NULL, shorten_shortest},
    {"classic-longest", "classic", 20, "n=20", NULL, pass_the_bound},
    {"classic-longest", "classic", 21, "n=21", NULL, raise_the_bound},
    {"classic-longest-attained", "classic", 20, "n=20", NULL, shorten_longest},
    {"classic-longest-attained", "classic", 21, "n=21", NULL, meet_the_bound},
    {"classic-every-length", "classic", 21, "n=21", NULL, shorten_shortest},
    {"classic-every-length", "classic", 21, "n=21", NULL, meet_the_bound},
    {"accelerated-odd-k", "accelerated", 12, "n=12", NULL, shrink_threes},
    {"accelerated-shortest-construction", "accelerated", 20, "n=20", NULL, take_one_more},
    {"reversed-repeating-strategy", "reversed", 20, "8^2+2^2", NULL, take_one_more},
    {"classic-gaussian-skewness", "classic", 20, NULL, NULL, distort_moments},
    {"classic-gaussian-kurtosis", "classic", 20, NULL, NULL, distort_moments},
    {"classic-linear-mean", "classic", 20, NULL, NULL, distort_moments},
    {"accelerated-ends", "accelerated", 20, "n=20", NULL, end_elsewhere},
    {"accelerated-player-1", "accelerated", 10, "n=10", "start:10", NULL},
    {"accelerated-threes", "accelerated", 9, "3^3", "3^3", NULL},
    {"accelerated-threes", "accelerated", 9, "3+1^6", "3+1^6", NULL},
    {"accelerated-threes-lemma", "accelerated", 9, "2^3+1^3", "3^3", NULL},
    {"accelerated-threes-lemma", "accelerated", 9, "2+1^7", "2^3+1^3", NULL},
    {"accelerated-shortest", "accelerated", 20, "n=20", NULL, lengthen_shortest},
    {"accelerated-longest", "accelerated", 20, "n=20", NULL, pass_the_bound},
    {"accelerated-gaussian-skewness", "accelerated", 20, NULL, NULL, distort_moments},
    {"accelerated-gaussian-kurtosis", "accelerated", 20, NULL, NULL, distort_moments},
    {"accelerated-sublinear-mean", "accelerated", 20, NULL, NULL, distort_moments},
    {"reversed-two-terms", "reversed", 16, "n=16", "start:16", NULL},
    {"reversed-even-heights", "reversed", 20, "8^2+2^2", "8^2+2^2", NULL},
    {"reversed-even-heights", "reversed", 20, "1^20", "1^20", NULL},
    {"reversed-triples", "reversed", 20, "3^2+2+1^12", NULL, flip_a_triple},
    {"reversed-player-2-often", "reversed", 20, NULL, "start:20", NULL},
    {"reversed-golden-share", "reversed", 20, NULL, "start:20", NULL},
    {"build-up-winner", "reversed", 4, "n=4", NULL, swap_build_up_winner},
    {"generalized-ends", "c2k1", 30, "n=30", NULL, add_final_position},
    {"generalized-winner", "c2k1", 30, NULL, "start:30", NULL},
};

enum { LIES = sizeof lies / sizeof *lies };

/* A value is 1 + 2 * depth + loss. The reference keeps its order to itself, so try each in turn. */
static void flip(reference_table *solution, const zeck_position *position) {
    bool loss = reference_look_up(solution, position->height).loss;
    for (uint16_t *value = solution->values;; value++) {
        uint16_t truth = *value;
        *value = (uint16_t)(((truth - 1) ^ 1) + 1);
        if (reference_look_up(solution, position->height).loss != loss)
            return;
        *value = truth;
    }
}

static void write_table(const struct game *game, uint32_t n, const char *flipped) {
    reference_table *solution = reference_solve(variant_for_reference(game->variant), n);
    zeck_position position;
    if (flipped) {
        ck_assert_int_eq(position_parse(game, flipped, ZECK_LIST_REFUSED, &position, NULL),
                         ZECK_OK);
        flip(solution, &position);
    }
    solved_forge((struct table_id){game, n, STORE_OUTCOME}, solution);
    reference_free(solution);
}

static const struct claim *claim_named(const char *name) {
    const struct claim *claim = claims;
    while (strcmp(claim->name, name) != 0)
        claim++;
    return claim;
}

/* The first try gathers the facts, which the second then finds in place. */
static struct verdict hear(const struct lie *lie, bool lying) {
    struct game game;
    struct index index;
    struct tables tables;
    ck_assert_int_eq(game_parse(&game, lie->game, NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&index, &game, lie->n, NULL), ZECK_OK);
    scratch_enter();
    write_table(&game, lie->n, lying ? lie->flipped : NULL);
    ck_assert_int_eq(tables_open(&tables, ONE_FOLDER("."), &game, NULL), ZECK_OK);

    const struct claim *claim = claim_named(lie->claim);
    ck_assert(claim_concerns(claim, &game));
    struct evidence evidence = {&game, &index, &tables, lie->n, .exact_to = lie->n};
    ck_assert_int_eq(claim_try(claim, &evidence, &(struct verdict){0}, NULL), ZECK_OK);
    if (lying && lie->falsify)
        lie->falsify(&evidence);
    struct verdict verdict = {0};
    ck_assert_int_eq(claim_try(claim, &evidence, &verdict, NULL), ZECK_OK);

    evidence_free(&evidence);
    tables_close(&tables);
    index_free(&index);
    scratch_leave();
    return verdict;
}

START_TEST(false_data_tells) {
    const struct lie *lie = &lies[_i];
    struct verdict truth = hear(lie, false);
    struct verdict falsehood = hear(lie, true);
    ck_assert_str_eq(verdict_status(&truth), lie->counterexample ? "holds" : "open");
    ck_assert_str_eq(verdict_status(&falsehood), lie->counterexample ? "refuted" : "open");
    if (lie->counterexample)
        ck_assert_str_eq(falsehood.counterexample, lie->counterexample);
    else
        ck_assert_double_ne(truth.value, falsehood.value);
}
END_TEST

START_TEST(every_claim_is_lied_to) {
    for (const struct claim *claim = claims; claim->name; claim++) {
        int told = 0;
        for (int l = 0; l < LIES; l++)
            told += strcmp(lies[l].claim, claim->name) == 0;
        ck_assert_msg(told > 0, "%s is never tried on false data", claim->name);
    }
}
END_TEST

START_TEST(the_command_exits_with_1_on_a_refutation_though_tables_are_missing) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, "accelerated", NULL), ZECK_OK);
    scratch_enter();
    write_table(&game, 12, "start:12");
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command */
    FILE *output = popen("zeck-study check 11..12 -d . 2>&1", "r");
    char text[4096] = "";
    ck_assert_uint_gt(fread(text, 1, sizeof text - 1, output), 0);
    int ending = pclose(output);
    scratch_leave();
    ck_assert(WIFEXITED(ending) && WEXITSTATUS(ending) == 1);
    ck_assert_ptr_nonnull(strstr(text, "\naccelerated-player-1\trefuted\t1\t-\tn=12\n"));
    ck_assert_ptr_nonnull(strstr(text, "\nclassic-player-2\tuntested\t0\t-\t-\n"));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("study_claims");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, false_data_tells, 0, LIES);
    tcase_add_test(tests, every_claim_is_lied_to);
    tcase_add_test(tests, the_command_exits_with_1_on_a_refutation_though_tables_are_missing);
    Suite *suite = suite_create("study_claims");
    suite_add_tcase(suite, tests);
    return suite;
}
