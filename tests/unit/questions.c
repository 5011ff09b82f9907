/* Holds best and ranked moves against the reference solver's turns, sorted here by name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/game/index.h"
#include "format/game/moves.h"
#include "query/zeck.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"

static const char *const games[] = {"classic",
                                    "classic-misere",
                                    "reversed",
                                    "reversed-misere",
                                    "accelerated",
                                    "accelerated-misere",
                                    "reversed-accelerated",
                                    "reversed-accelerated-misere",
                                    "c1k2",
                                    "reversed-accelerated-c2k1",
                                    "accelerated-c3k2-misere",
                                    "quilt",
                                    "accelerated-quilt-misere"};

enum { GAMES = sizeof games / sizeof *games, STORES = 3, N = 26, MOST_TURNS = 200 };

static struct game game;
static enum store store;
static reference_table *solution;
static zeck_database *database;
static zeck_reader *reader;

struct turns {
    size_t count;
    struct turn {
        char name[ZECK_MOVE_TEXT_SIZE];
        zeck_value value;
        long merit, tie;
    } turn[MOST_TURNS];
};

/* The lower number, then C before S. The quilt's order is the library's to choose. */
static long tie_order(const char *name) {
    if (!game.variant.quilt)
        return 2 * strtol(name + 1, NULL, 10) + (name[0] == 'S');
    zeck_move move;
    ck_assert_int_eq(zeck_parse_move(zeck_database_game(database), name, &move, NULL), ZECK_OK);
    return move.rule;
}

static void add_turn(void *context, const reference_rule *rule, uint32_t repeats,
                     const uint32_t *heights) {
    struct turns *turns = context;
    struct turn *turn = &turns->turn[turns->count++];
    int at = repeats > 1 ? sprintf(turn->name, "%ux", repeats) : 0;
    sprintf(turn->name + at, "%s", rule->name);
    reference_value next = reference_look_up(solution, heights);
    int depth = store == STORE_DEPTH ? next.depth + 1 : ZECK_NO_DEPTH;
    turn->value = (zeck_value){next.loss ? ZECK_WIN : ZECK_LOSS, depth};
    turn->merit = next.loss ? 100000 - depth : depth;
    turn->tie = 1000 * tie_order(rule->name) + repeats;
}

static int best_first(const void *left, const void *right) {
    const struct turn *a = left;
    const struct turn *b = right;
    return (int)(a->merit != b->merit ? b->merit - a->merit : a->tie - b->tie);
}

static void assert_is_turn(zeck_choice choice, const struct turn *turn) {
    char name[ZECK_MOVE_TEXT_SIZE];
    if (zeck_print_move(zeck_database_game(database), choice.move, name, NULL) != ZECK_OK ||
        strcmp(name, turn->name) != 0 || choice.value.outcome != turn->value.outcome ||
        choice.value.depth != turn->value.depth)
        ck_abort_msg("%s: got %s at depth %d, not %s at depth %d", game.name, name,
                     choice.value.depth, turn->name, turn->value.depth);
}

static void assert_moves_are_ranked(const zeck_position *position) {
    static struct turns turns;
    turns.count = 0;
    reference_turns(&solution->rules, position->height, add_turn, &turns);
    qsort(turns.turn, turns.count, sizeof *turns.turn, best_first);

    const zeck_choice *choices = NULL;
    size_t count = 0;
    ck_assert_int_eq(zeck_ranked_moves(reader, position, &choices, &count, NULL), ZECK_OK);
    ck_assert_uint_eq(count, turns.count);
    for (size_t i = 0; i < count; i++)
        assert_is_turn(choices[i], &turns.turn[i]);

    zeck_choice best;
    ck_assert_int_eq(zeck_best_move(reader, position, &best, NULL), ZECK_OK);
    struct turn end = {.name = "-",
                       .value = {game.variant.misere ? ZECK_WIN : ZECK_LOSS,
                                 store == STORE_DEPTH ? 0 : ZECK_NO_DEPTH}};
    assert_is_turn(best, count ? &turns.turn[0] : &end);
}

/* Best play from any position lasts as long as its depth says, and ends as its outcome says. */
static void assert_line_keeps_the_promise(zeck_position position) {
    zeck_value promise;
    ck_assert_int_eq(zeck_probe(reader, &position, &promise, NULL), ZECK_OK);
    int turns = 0;
    for (zeck_choice best;; turns++) {
        if (zeck_best_move(reader, &position, &best, NULL) != ZECK_OK)
            ck_abort_msg("no best move");
        if (zeck_play(zeck_database_game(database), &position, best.move, NULL) != ZECK_OK)
            break;
    }
    ck_assert_int_eq(promise.depth, store == STORE_DEPTH ? turns : ZECK_NO_DEPTH);
    ck_assert_int_eq(promise.outcome == ZECK_WIN, turns % 2 != game.variant.misere);
}

START_TEST(every_position_gets_the_right_moves) {
    ck_assert_int_eq(game_parse(&game, games[_i / STORES], NULL), ZECK_OK);
    store = _i % STORES;
    solution = solved_write((struct table_id){&game, N, store}, 37);
    ck_assert_int_eq(zeck_open(".", game.name, &database, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_reader_open(database, 0, &reader, NULL), ZECK_OK);

    zeck_position opening;
    position_opening(&game, N, &opening);
    assert_moves_are_ranked(&opening);

    zeck_position position = {.n = N, .height[1] = N};
    do {
        zeck_value value;
        if (store != STORE_SUMMARY) {
            assert_moves_are_ranked(&position);
            assert_line_keeps_the_promise(position);
        } else if (memcmp(&position, &opening, sizeof opening) != 0) {
            ck_assert_int_eq(zeck_probe(reader, &position, &value, NULL), ZECK_NOT_COVERED);
        }
    } while (position_previous(&game, &position));

    zeck_reader_close(reader);
    zeck_close(database);
    reference_free(solution);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("questions");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, every_position_gets_the_right_moves, 0, GAMES * STORES);
    Suite *suite = suite_create("questions");
    suite_add_tcase(suite, tests);
    return suite;
}
