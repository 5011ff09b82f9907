/* Games as data: their names, piece values and rules. */
#include <string.h>

#include "tests/support/suite.h"
#include "tests/support/variants.h"

static const struct {
    const char *typed, *canonical;
} spellings[] = {
    {"classic", "classic"},
    {"c1k1", "classic"},
    {"misere", "classic-misere"},
    {"Misère-Classic", "classic-misere"},
    {"classic-reversed", "reversed"},
    {"ACCELERATED-c1k1", "accelerated"},
    {"misere-accelerated-reversed", "reversed-accelerated-misere"},
    {"tribonacci", "c1k2"},
    {"c1k2-tribonacci", "c1k2"},
    {"Tribonacci-reversed", "reversed-c1k2"},
    {"misere-C9K9-accelerated-reversed", "reversed-accelerated-c9k9-misere"},
    {"misere-quilt-accelerated", "accelerated-quilt-misere"},
    {"Bins4-reversed", "reversed-bins4"},
    {"bins2-misere-reversed-bins02", "reversed-bins2-misere"},
    {"misere-bins10-c9k9-accelerated-reversed", "reversed-accelerated-c9k9-bins10-misere"},
};

START_TEST(names_become_canonical) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, spellings[_i].typed, NULL), ZECK_OK);
    ck_assert_str_eq(game.name, spellings[_i].canonical);
}
END_TEST

static const struct {
    const char *typed, *reason;
} refusals[] = {
    {"", "unknown game"},
    {"chess", "unknown game 'chess'"},
    {"reverse", "unknown game"},
    {"reversed-", "unknown game"},
    {"-reversed", "unknown game"},
    {"reversed--misere", "unknown game"},
    {"reversed accelerated", "unknown game"},
    {"c0k1", "from 1 to 9"},
    {"c1k0", "from 1 to 9"},
    {"c10k1", "from 1 to 9"},
    {"k1c1", "unknown game"},
    {"classic-quilt", "two games"},
    {"quilt-c2k1", "two games"},
    {"c1k2-c2k1", "two games"},
    {"reversed-quilt", "several final positions"},
    {"quilt-accelerated-reversed", "several final positions"},
    {"bins4", "only a reversed game"},
    {"quilt-bins4", "only a reversed game"},
    {"reversed-bins", "from 2"},
    {"reversed-bins1", "from 2"},
    {"reversed-bins4x", "from 2"},
    {"reversed-bins+4", "from 2"},
    {"reversed-bins260", "from 2"},
    {"reversed-bins99999999999999999999", "from 2"},
    {"reversed-bins47", "more bins than that game has, which is 46"},
    {"reversed-bins3-bins4", "two numbers of bins"},
};

START_TEST(bad_names_are_refused_with_the_reason) {
    struct game game;
    zeck_error error;
    ck_assert_int_eq(game_parse(&game, refusals[_i].typed, &error), ZECK_BAD_INPUT);
    ck_assert_msg(strstr(error.message, refusals[_i].reason), "got: %s", error.message);
}
END_TEST

START_TEST(each_canonical_name_reads_back_as_its_game) {
    for (int v = 0; v < VARIANTS; v++) {
        struct variant variant = variant_numbered(v);
        struct game game, parsed;
        game_init(&game, variant);
        ck_assert_int_eq(game_parse(&parsed, game.name, NULL), ZECK_OK);
        ck_assert_mem_eq(&parsed.variant, &variant, sizeof variant);
    }
}
END_TEST

static const struct {
    const char *name;
    uint32_t values[8];
} first_values[] = {
    {"classic", {1, 2, 3, 5, 8, 13, 21, 34}},
    {"tribonacci", {1, 2, 4, 7, 13, 24, 44, 81}},
    {"c2k1", {1, 3, 8, 22, 60, 164, 448, 1224}},
    {"quilt", {1, 2, 3, 4, 5, 7, 9, 12}},
};

START_TEST(piece_values_are_the_known_ones) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, first_values[_i].name, NULL), ZECK_OK);
    ck_assert_mem_eq(&game.value[1], first_values[_i].values, sizeof first_values[_i].values);
}
END_TEST

START_TEST(the_top_bin_changes_at_each_value) {
    for (int v = 0; v < VARIANTS; v += 8) {
        struct game game;
        game_init(&game, variant_numbered(v));
        for (int bin = 1; bin <= game.bins; bin++) {
            ck_assert_int_eq(game_top_bin(&game, game.value[bin]), bin);
            ck_assert_int_eq(game_top_bin(&game, game.value[bin] - 1), bin - 1);
        }
        ck_assert_int_eq(game_top_bin(&game, ZECK_MAX_TOTAL), game.bins);
    }
}
END_TEST

/* Fails the test unless the property holds for every rule of every game. */
static void check_every_rule(bool (*holds)(const struct game *game, const struct rule *rule)) {
    for (int v = 0; v < VARIANTS; v++) {
        struct game game;
        game_init(&game, variant_numbered(v));
        ck_assert_int_ge(game.rules, game.bins);
        for (int r = 0; r < game.rules; r++)
            if (!holds(&game, &game.rule[r]))
                ck_abort_msg("rule %d of %s", r, game.name);
    }
}

static bool keeps_the_total(const struct game *game, const struct rule *rule) {
    int64_t gain = 0;
    for (int bin = 1; bin <= game->bins; bin++)
        gain += (int64_t)rule_change(rule, bin) * game->value[bin];
    return gain == 0 && rule->takes.terms > 0;
}

START_TEST(every_rule_keeps_the_total) {
    check_every_rule(keeps_the_total);
}
END_TEST

/* What game.h promises of a rule, and the kernels lean on. */
static bool has_the_promised_shape(const struct game *game, const struct rule *rule) {
    for (int bin = 1; bin <= ZECK_MAX_BIN; bin++) {
        if (pieces_in_bin(&rule->takes, bin) && pieces_in_bin(&rule->gives, bin))
            return false;
        if ((bin < rule->low || bin > rule->top) && rule_change(rule, bin))
            return false;
    }
    bool falls = game->variant.reversed || rule->last_resort;
    return rule_change(rule, rule->low) != 0 && rule_change(rule, rule->top) == (falls ? -1 : 1);
}

START_TEST(every_rule_has_the_promised_shape) {
    check_every_rule(has_the_promised_shape);
}
END_TEST

/* Ties go to the lower number, then to C before S. The quilt's rules have neither. */
static bool follows_its_predecessor(const struct game *game, const struct rule *rule) {
    if (rule == game->rule)
        return true;
    const struct rule *before = rule - 1;
    if (before->top > rule->top)
        return false;
    return game->variant.quilt || before->number < rule->number ||
           (before->number == rule->number && before->letter < rule->letter);
}

START_TEST(rules_come_in_the_order_that_breaks_ties) {
    check_every_rule(follows_its_predecessor);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("game");
    tcase_add_loop_test(tests, names_become_canonical, 0, sizeof spellings / sizeof *spellings);
    tcase_add_loop_test(tests, bad_names_are_refused_with_the_reason, 0,
                        sizeof refusals / sizeof *refusals);
    tcase_add_test(tests, each_canonical_name_reads_back_as_its_game);
    tcase_add_loop_test(tests, piece_values_are_the_known_ones, 0,
                        sizeof first_values / sizeof *first_values);
    tcase_add_test(tests, the_top_bin_changes_at_each_value);
    tcase_add_test(tests, every_rule_keeps_the_total);
    tcase_add_test(tests, every_rule_has_the_promised_shape);
    tcase_add_test(tests, rules_come_in_the_order_that_breaks_ties);
    Suite *suite = suite_create("game");
    suite_add_tcase(suite, tests);
    return suite;
}
