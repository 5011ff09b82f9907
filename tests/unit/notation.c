#include <stdio.h>
#include <string.h>

#include "format/base/random.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tests/support/suite.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

#define NONE ZECK_LIST_REFUSED
#define HIGH ZECK_LIST_HIGH_FIRST
#define LOW ZECK_LIST_LOW_FIRST
#define PIECES ZECK_LIST_PIECES

struct example {
    const char *game, *text;
    zeck_list list;
    const char *result; /* the canonical form, or part of the refusal */
};

static const struct example readings[] = {
    {"classic", "13+3^2+1^5", NONE, "13+3^2+1^5"},
    {"classic", " 1 ^ 5 + 13 + 3 + 3\r\n", NONE, "13+3^2+1^5"},
    {"classic", "{1^5 ∧ 3^2 ∧ 13}", NONE, "13+3^2+1^5"},
    {"classic", "$\\{1^{5} \\wedge 3^2 \\wedge 13\\}$", NONE, "13+3^2+1^5"},
    {"classic", "f6+2F3+5*F_1", NONE, "13+3^2+1^5"},
    {"classic", "F_{6} ∧ 2 F_3 ∧ F_1^5", NONE, "13+3^2+1^5"},
    {"classic", "13+5^0+1^1", NONE, "13+1"},
    {"classic", "\uFEFF\"13+1\"", NONE, "13+1"},
    {"classic", "“13\u00A0+\u00A01”", NONE, "13+1"},
    {"classic", "\"13+1\",\"\",", NONE, "13+1"},
    {"classic", "13+1;;", NONE, "13+1"},
    {"classic", "13", NONE, "13"},
    {"classic", "{13}", NONE, "13"},
    {"classic", "Start : 7", NONE, "1^7"},
    {"reversed", "start:100", NONE, "89+8+3"},
    {"classic", "1^4294967295", NONE, "1^4294967295"},
    {"classic", "(0,3,0,1)", HIGH, "3^3+1"},
    {"classic", "(0,3,0,1)", LOW, "5+2^3"},
    {"classic", "[3, 1, 3]", PIECES, "3^2+1"},
    {"classic", "3;1;2", HIGH, "3^3+2+1^2"},
    {"classic", "3\t1\t2", LOW, "3^2+2+1^3"},
    {"classic", "3  1 2", LOW, "3^2+2+1^3"},
    {"classic", "\"3\",\"1\",\"2\"", LOW, "3^2+2+1^3"},
    {"classic", "\"3,1,2\",,", HIGH, "3^3+2+1^2"},
    {"classic", "3,1,2,,", LOW, "3^2+2+1^3"},
    {"classic", "13", LOW, "1^13"},
    {"classic", "13", HIGH, "1^13"},
    {"classic", "13", PIECES, "13"},
    {"classic", "13+1", LOW, "13+1"},
    {"tribonacci", "F4+F3", NONE, "7+4"},
    {"c2k1", "1,0,2", LOW, "8^2+1"},
    {"quilt", "F6+2F4", NONE, "7+4^2"},
    {"quilt", "q_1 ∧ q_5", NONE, "5+1"},
    {"c2k1", "9G_1 + g_{3}", NONE, "8+1^9"},
    {"classic", "12 = F_5 + F_3 + F_1", NONE, "8+3+1"},
    {"classic", "8+3+1 = 12", NONE, "8+3+1"},
    {"classic", "$4 = \\{1^2 \\wedge 2\\}$", NONE, "2+1^2"},
    {"classic", "4 = (2,1)", LOW, "2+1^2"},
    {"classic", "2.0,1.0", LOW, "2+1^2"},
    {"classic", "\"2.00\";\"0.000\";\"1.0\"", HIGH, "3^2+1"},
    {"classic", "[2. 1.]", PIECES, "2+1"},
    {"classic", "13.0", LOW, "1^13"},
    {"classic", "1.200000e+01 1.000e+00", LOW, "2+1^12"},
};

static const struct example refusals[] = {
    {"classic", "(3,1,1)", NONE,
     "--list high-first (3^3+2+1), --list low-first (3+2+1^3) or --list pieces (3+1^2)"},
    {"classic", "4 1", NONE, "--list pieces (no position)"},
    {"classic", "(13)", NONE, "three readings"},
    {"classic", "60", NONE, "write start:60"},
    {"classic", "13+6", NONE, "6 is no piece"},
    {"tribonacci", "3+1", NONE, "3 is no piece of c1k2, whose pieces are 1, 2, 4, 7"},
    {"classic", "0", NONE, "0 is no piece"},
    {"classic", "5x2", NONE, "write 2^5 for pieces of value 2, or 5^2"},
    {"classic", "5 * 2", NONE, "ambiguous"},
    {"classic", "2F3^2", NONE, "two counts"},
    {"classic", "F0", NONE, "bins count from 1"},
    {"classic", "F47", NONE, "past the limit on n"},
    {"classic", "13+", NONE, "a term is missing"},
    {"classic", "13++1", NONE, "expected a term before '+1'"},
    {"classic", "2^3 1^4", NONE, "expected '+'"},
    {"classic", "1^4 ^ 2^3", NONE, "expected '+'"},
    {"classic", "13+1,5", NONE, "before ',5'"},
    {"classic", "13+1\twin", NONE, "a position is one cell"},
    {"classic", "1^1,000", NONE, "before ',000'"},
    {"classic", "{13+1", NONE, "expected a position"},
    {"classic", "\"13+1", NONE, "expected a position"},
    {"classic", "3^-2", NONE, "a count cannot be negative"},
    {"classic", "3^2.5", NONE, "whole number"},
    {"classic", "3^0", NONE, "no pieces"},
    {"classic", "start:0", NONE, "n starts at 1"},
    {"classic", "start:1e3", NONE, "plain digits"},
    {"classic", "start:4294967296", NONE, "past the limit on n"},
    {"classic", "1^4294967295+1", NONE, "past the limit on n"},
    {"classic", "1^18446744073709551617", NONE, "past the limit on n"},
    {"classic", "-", NONE, "game is over"},
    {"classic", "", NONE, "expected a position"},
    {"classic", "Final positions", NONE, "expected a position"},
    {"classic", "\033[2J", NONE, "'?[2J'"},
    {"classic", "3,,1", LOW, "empty height"},
    {"classic", ",3,1", LOW, "empty height"},
    {"classic", "3\t\t1", LOW, "empty cell"},
    {"classic", "3,1,,", HIGH, "ends in an empty height"},
    {"classic", "\"3\",\"1\",\"\"", HIGH, "ends in an empty height"},
    {"classic", "3,1\t7", LOW, "mixes separators"},
    {"classic", "3;1,5", LOW, "mixes separators"},
    {"classic", "\"3,1\",7", LOW, "more than one cell"},
    {"classic", "3,-1", LOW, "negative"},
    {"classic", "0,0", HIGH, "no pieces"},
    {"classic", "3,4", PIECES, "4 is no piece"},
    {"classic", "q_5", NONE, "q names the quilt's pieces"},
    {"classic", "Games", NONE, "expected a position"},
    {"classic", "13 = F_5 + F_3 + F_1", NONE, "add up to 12"},
    {"classic", "8+3 = 12", NONE, "add up to 11"},
    {"classic", "4294967297 = 1", NONE, "add up to 1,"},
    {"classic", "4 = 3+1 = 4", NONE, "before '= 4'"},
    {"classic", "2+2 = 3+1", NONE, "after the total"},
    {"classic", "12 =", NONE, "expected a position"},
    {"classic", "2.0,1.0", NONE, "three readings"},
    {"classic", "2.5,1", LOW, "a height must be a whole number"},
    {"classic", "2,1.01", LOW, "a height must be a whole number"},
    {"classic", "1.000;2", LOW, "thousands or decimals"},
    {"classic", "1.23E+09,1", LOW, "all its digits"},
};

static const struct example move_readings[] = {
    {"accelerated", "4xC2", NONE, "4xC2"},
    {"accelerated", "4*c2", NONE, "4xC2"},
    {"accelerated", "4·C_2", NONE, "4xC2"},
    {"accelerated", " 4 × S_{12} ", NONE, "4xS12"},
    {"accelerated", "4c2", NONE, "4xC2"},
    {"classic", "1xC1", NONE, "C1"},
    {"reversed", "s1", NONE, "S1"},
    {"quilt", "5+5=1+9", NONE, "5+5=9+1"},
    {"quilt", "1 + 2 -> 3", NONE, "2+1=3"},
    {"accelerated-quilt", "3x(1^2=2)", NONE, "3x1+1=2"},
    {"reversed", "13=8+5", NONE, "S5"},
    {"classic", "1+1=2", NONE, "C1"},
    {"classic", "2F_1 = F_2", NONE, "C1"},
    {"classic", "2*F_2 = F_1 + F_3", NONE, "S2"},
    {"classic", "F_1 ∧ F_1 → F_2", NONE, "C1"},
    {"classic", "{3 ∧ 3} \\to {1 ∧ 5}", NONE, "S3"},
    {"c2k1", "3G_1 \\rightarrow G_2", NONE, "C1"},
    {"quilt", "q_1 ∧ q_5 → q_2 ∧ q_4", NONE, "5+1=4+2"},
    {"accelerated", "2F_1 = F_2", NONE, "C1"},
    {"accelerated", "2xF_1 = F_2", NONE, "C1"},
    {"accelerated", "2xF_1 + F_1 = F_2", NONE, "2xC1"},
    {"accelerated", "3x2F_1 = F_2", NONE, "3xC1"},
    {"accelerated", "6F_1 => 3F_2", NONE, "3xC1"},
};

static const struct example move_refusals[] = {
    {"classic", "S1", NONE, "no such move"},
    {"reversed", "C1", NONE, "no such move"},
    {"classic", "2xC1", NONE, "not accelerated"},
    {"accelerated", "0xC1", NONE, "from 1 to"},
    {"classic", "C1 C2", NONE, "before 'C2'"},
    {"classic", "C", NONE, "number is missing"},
    {"classic", "hint", NONE, "such as C1"},
    {"classic", "13=8+5", NONE, "the other way round"},
    {"classic", "2F_1 = F_3", NONE, "differ in total"},
    {"classic", "2*F_1 = F_3", NONE, "differ in total"},
    {"classic", "3F_1 = F_3", NONE, "no such move"},
    {"classic", "1^0 = 2^0", NONE, "no such move"},
    {"classic", "4F_1 = 2F_2", NONE, "not accelerated"},
    {"accelerated", "2. C1", NONE, "whole number"},
    {"accelerated", "4294967295x(4F1=2F2)", NONE, "from 1 to"},
    {"quilt", "C1", NONE, "by value"},
    {"quilt", "7+7=9+3", NONE, "no such move"},
    {"quilt", "5+5", NONE, "expected '='"},
};

static struct game game;
static zeck_error error;

static void choose_game(const char *name) {
    ck_assert_int_eq(game_parse(&game, name, &error), ZECK_OK);
}

static void assert_refused(zeck_status status, const struct example *example) {
    ck_assert_msg(status == ZECK_BAD_INPUT, "'%s' was accepted", example->text);
    ck_assert_msg(strstr(error.message, example->result), "%s", error.message);
}

START_TEST(reads_positions) {
    for (const struct example *e = readings; e < readings + COUNT(readings); e++) {
        choose_game(e->game);
        zeck_position position;
        zeck_status status = position_parse(&game, e->text, e->list, &position, &error);
        ck_assert_msg(status == ZECK_OK, "%s", error.message);
        char text[POSITION_TEXT_SIZE];
        position_print(&game, &position, text);
        ck_assert_str_eq(text, e->result);
    }
}
END_TEST

START_TEST(refuses_positions_with_the_cause) {
    for (const struct example *e = refusals; e < refusals + COUNT(refusals); e++) {
        choose_game(e->game);
        zeck_position position;
        assert_refused(position_parse(&game, e->text, e->list, &position, &error), e);
    }
}
END_TEST

START_TEST(reads_moves) {
    for (const struct example *e = move_readings; e < move_readings + COUNT(move_readings); e++) {
        choose_game(e->game);
        zeck_move move;
        ck_assert_msg(move_parse(&game, e->text, &move, &error) == ZECK_OK, "%s", error.message);
        char text[MOVE_TEXT_SIZE];
        move_print(&game, move, text);
        ck_assert_str_eq(text, e->result);
    }
}
END_TEST

START_TEST(refuses_moves_with_the_cause) {
    for (const struct example *e = move_refusals; e < move_refusals + COUNT(move_refusals); e++) {
        choose_game(e->game);
        zeck_move move;
        assert_refused(move_parse(&game, e->text, &move, &error), e);
    }
}
END_TEST

static const char *const games[] = {"classic", "reversed-accelerated", "c1k9",
                                    "c9k9",    "reversed-c2k3",        "accelerated-quilt"};

/* Totals of every magnitude, shared out among random bins. */
static zeck_position random_position(uint64_t *seed) {
    uint32_t total = 1 + (uint32_t)random_below(seed, ZECK_MAX_TOTAL >> random_below(seed, 32));
    zeck_position position = {.n = total};
    for (int bin = game.bins; bin > 1; bin--) {
        uint64_t most = total / game.value[bin] >> random_below(seed, 6);
        position.height[bin] = (uint32_t)random_below(seed, most + 1);
        total -= position.height[bin] * game.value[bin];
    }
    position.height[1] = total;
    return position;
}

static void assert_reads_as(const char *text, zeck_list list, const zeck_position *position) {
    zeck_position read;
    if (position_parse(&game, text, list, &read, &error) != ZECK_OK ||
        memcmp(&read, position, sizeof read) != 0)
        ck_abort_msg("%s misreads %s", game.name, text);
}

static void assert_prints_as_sprintf_would(const zeck_position *position) {
    char plain[2 * POSITION_TEXT_SIZE] = "";
    for (int bin = game.bins, used = 0; bin >= 1; bin--) {
        if (position->height[bin] > 0)
            used += sprintf(plain + used, "+%u", game.value[bin]);
        if (position->height[bin] > 1)
            used += sprintf(plain + used, "^%u", position->height[bin]);
    }
    char text[POSITION_TEXT_SIZE];
    if (position_print(&game, position, text) != strlen(plain + 1) || strcmp(text, plain + 1) != 0)
        ck_abort_msg("%s was printed as %s", plain + 1, text);
    assert_reads_as(text, NONE, position);
}

static void assert_heights_read_back(const zeck_position *position) {
    char bins[2048];
    char high[2048];
    char low[2048];
    for (int i = 1, b = 0, h = 0, l = 0; i <= game.bins; i++) {
        b += sprintf(bins + b, "+%uF%d", position->height[i], i);
        h += sprintf(high + h, ",%u", position->height[game.bins + 1 - i]);
        l += sprintf(low + l, " %u", position->height[i]);
    }
    assert_reads_as(bins + 1, NONE, position);
    assert_reads_as(high + 1, HIGH, position);
    assert_reads_as(low + 1, LOW, position);
}

static void assert_moves_read_back(const zeck_position *position) {
    zeck_move longest[GAME_MAX_RULES];
    int rules = position_legal_rules(&game, position, longest);
    for (int i = 0; i < rules; i++) {
        char text[MOVE_TEXT_SIZE];
        move_print(&game, longest[i], text);
        zeck_move read;
        if (move_parse(&game, text, &read, &error) != ZECK_OK || read.rule != longest[i].rule ||
            read.times != longest[i].times)
            ck_abort_msg("%s misreads %s", game.name, text);
    }
}

static void print_side(const struct pieces *pieces, char text[POSITION_TEXT_SIZE]) {
    zeck_position side = {.n = (uint32_t)pieces_value(&game, pieces)};
    position_exchange(&side, &(struct pieces){0}, pieces, 1);
    position_print(&game, &side, text);
}

START_TEST(every_rule_is_read_by_value) {
    choose_game(games[_i]);
    for (int r = 0; r < game.rules; r++) {
        if (pieces_value(&game, &game.rule[r].takes) > ZECK_MAX_TOTAL)
            continue;
        char takes[POSITION_TEXT_SIZE], gives[POSITION_TEXT_SIZE], text[3 * POSITION_TEXT_SIZE];
        print_side(&game.rule[r].takes, takes);
        print_side(&game.rule[r].gives, gives);
        snprintf(text, sizeof text, "%s=%s", takes, gives);
        zeck_move move;
        ck_assert_msg(move_parse(&game, text, &move, &error) == ZECK_OK, "%s", error.message);
        ck_assert_msg(move.rule == (uint32_t)r && move.times == 1, "%s is misread", text);
    }
}
END_TEST

START_TEST(printing_and_parsing_round_trip) {
    choose_game(games[_i]);
    uint64_t seed = 2027 + (uint64_t)_i;
    for (int round = 0; round < 2000; round++) {
        zeck_position position = random_position(&seed);
        assert_prints_as_sprintf_would(&position);
        assert_heights_read_back(&position);
        assert_moves_read_back(&position);
    }
}
END_TEST

/* A space in front keeps a text off the fast path. */
START_TEST(the_fast_path_agrees_with_the_scanner) {
    static const char *const tokens[] = {"+", "+", "^",  "0", "1",
                                         "2", "3", "13", "4", "2971215073"};
    choose_game("classic");
    uint64_t seed = 5;
    int accepted = 0;
    for (int round = 0; round < 100000; round++) {
        char text[128] = " ";
        char *end = text + 1;
        for (uint64_t i = random_below(&seed, 10); i > 0; i--)
            end = stpcpy(end, tokens[random_below(&seed, COUNT(tokens))]);
        zeck_position position;
        if (position_parse(&game, text, NONE, &position, NULL) == ZECK_OK) {
            assert_reads_as(text + 1, NONE, &position);
            accepted++;
        } else if (position_parse(&game, text + 1, NONE, &position, NULL) == ZECK_OK) {
            ck_abort_msg("only the fast path accepts%s", text);
        }
    }
    ck_assert_int_gt(accepted, 5000);
}
END_TEST

START_TEST(knows_a_blank_line) {
    ck_assert(notation_is_blank(""));
    ck_assert(notation_is_blank("\uFEFF \t"));
    ck_assert(notation_is_blank("\"\",\"\";"));
    ck_assert(notation_is_blank("  # 13+1"));
    ck_assert(notation_is_blank("\"# a note, quoted\","));
    ck_assert(notation_is_blank("#TODO"));
    ck_assert(notation_is_blank("#!/usr/bin/env zeck-query"));
    ck_assert(!notation_is_blank("#DIV/0!,2,1"));
    ck_assert(!notation_is_blank("\"#NAME?\""));
    ck_assert(!notation_is_blank("#N/A"));
    ck_assert(!notation_is_blank(",13"));
    ck_assert(!notation_is_blank("-"));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("notation");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, reads_positions);
    tcase_add_test(tests, refuses_positions_with_the_cause);
    tcase_add_test(tests, reads_moves);
    tcase_add_test(tests, refuses_moves_with_the_cause);
    tcase_add_loop_test(tests, printing_and_parsing_round_trip, 0, COUNT(games));
    tcase_add_loop_test(tests, every_rule_is_read_by_value, 0, COUNT(games));
    tcase_add_test(tests, the_fast_path_agrees_with_the_scanner);
    tcase_add_test(tests, knows_a_blank_line);
    Suite *suite = suite_create("notation");
    suite_add_tcase(suite, tests);
    return suite;
}
