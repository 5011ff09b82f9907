/* Holds the scan against the reference solver and a plain evaluator, on seeded random expressions:
 * in each kind of game, with each set of vector loops, with and without skipping and threads. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/random.h"
#include "format/notation/notation.h"
#include "query/scan.h"
#include "tests/support/formulas.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"

static const struct {
    const char *name;
    uint32_t n;
} games[] = {{"classic", 37},
             {"classic-misere", 30},
             {"reversed", 41},
             {"reversed", 1},
             {"reversed", 2},
             {"reversed-misere", 13},
             {"accelerated", 34},
             {"accelerated-misere", 21},
             {"reversed-accelerated", 33},
             {"reversed-accelerated-misere", 20},
             {"reversed-bins2", 2500},
             {"reversed-bins4", 70},
             {"reversed-accelerated-c1k2-bins3-misere", 150},
             {"c1k2", 52},
             {"c9k9", 7},
             {"reversed-accelerated-c2k1", 110},
             {"accelerated-c3k2-misere", 200},
             {"quilt", 26},
             {"accelerated-quilt-misere", 22}};

enum { GAMES = sizeof games / sizeof *games, KEYS = 2, MOST_POSITIONS = 4000 };

#ifdef __SANITIZE_THREAD__
enum { QUESTIONS = 8 }; /* as each takes thirty times as long */
#else
enum { QUESTIONS = 60 };
#endif

static struct game game;
static enum store store;
static reference_table *solution;
static zeck_database *database;
static uint64_t seed;
static size_t positions;
static struct facts facts[MOST_POSITIONS];
static struct formula condition, key[KEYS];

static void note_position(void *unused, const uint32_t *heights) {
    (void)unused;
    ck_assert_uint_lt(positions, MOST_POSITIONS);
    struct facts *next = &facts[positions++];
    *next = (struct facts){solution->rules.n, .value = reference_look_up(solution, heights)};
    memcpy(next->height + 1, heights + 1, (size_t)solution->rules.bins * sizeof *heights);
}

/* What one position after another gives, up to the first failure. */
struct expected {
    size_t matches;
    const struct facts *match[MOST_POSITIONS];
    int64_t row[MOST_POSITIONS][KEYS + 2];
    char failure[POSITION_TEXT_SIZE + 64];
};

static zeck_position position_of(const struct facts *known) {
    zeck_position position = {.n = known->n};
    memcpy(position.height, known->height, sizeof known->height);
    return position;
}

static void expect(struct expected *expected, int keys) {
    expected->matches = 0;
    *expected->failure = '\0';
    for (const struct facts *next = facts; next < facts + positions; next++) {
        int64_t matches = 0;
        int64_t *row = expected->row[expected->matches];
        const char *failure = formula_value(&condition, next, &matches);
        for (int k = 0; k < keys && matches && !failure; k++)
            failure = formula_value(&key[k], next, &row[k]);
        if (failure) {
            char text[POSITION_TEXT_SIZE];
            zeck_position position = position_of(next);
            position_print(&game, &position, text);
            sprintf(expected->failure, "%s at position %s (", failure, text);
            return;
        }
        row[KEYS] = 1;
        row[KEYS + 1] = next->value.loss;
        expected->match[expected->matches] = next;
        expected->matches += matches != 0;
    }
}

static int by_keys(const void *left, const void *right) {
    const int64_t *a = left;
    const int64_t *b = right;
    int k = a[0] == b[0];
    return (a[k] > b[k]) - (a[k] < b[k]);
}

/* Leaves a row for each class, and returns how many. */
static size_t merge_rows(struct expected *expected) {
    qsort(expected->row, expected->matches, sizeof *expected->row, by_keys);
    size_t classes = 0;
    for (size_t m = 0; m < expected->matches; m++) {
        if (classes == 0 || by_keys(expected->row[classes - 1], expected->row[m]) != 0) {
            memmove(expected->row[classes++], expected->row[m], sizeof *expected->row);
            continue;
        }
        expected->row[classes - 1][KEYS]++;
        expected->row[classes - 1][KEYS + 1] += expected->row[m][KEYS + 1];
    }
    return classes;
}

#define ASSERT(truth)                                                                              \
    if (!(truth))                                                                                  \
    ck_abort_msg("%s: %s where %s by %s, %s", game.name, #truth, condition.text, key[0].text,      \
                 key[1].text)

/* Returns whether the call should have succeeded. */
static bool assert_status(const struct expected *expected, zeck_status status,
                          const zeck_error *error) {
    ASSERT(status == (*expected->failure ? ZECK_BAD_INPUT : ZECK_OK));
    ASSERT(status == ZECK_OK || strstr(error->message, expected->failure) == error->message);
    return status == ZECK_OK;
}

static void assert_count(zeck_scan *scan, const struct expected *expected, size_t rows) {
    zeck_classes classes;
    zeck_error error;
    if (!assert_status(expected, zeck_scan_count(scan, &facts->n, 1, &classes, &error), &error))
        return;
    ASSERT(classes.count == rows && classes.keys == KEYS);
    ASSERT(rows == 0 || memcmp(classes.rows, expected->row, rows * sizeof *expected->row) == 0);
}

static void assert_listing(zeck_scan *scan, const struct expected *expected) {
    static uint32_t heights[MOST_POSITIONS * REFERENCE_BINS];
    static uint8_t loss[MOST_POSITIONS];
    static int32_t depth[MOST_POSITIONS];
    zeck_chunk chunk = {1 + random_below(&seed, positions), heights, loss, depth};
    int bins = 0;
    zeck_store held = ZECK_STORE_SUMMARY;
    zeck_error error;
    zeck_status status = zeck_scan_start(scan, facts->n, &bins, &held, &error);
    ASSERT(status == ZECK_OK && bins == solution->rules.bins && (int)held == (int)store);
    size_t listed = 0;
    for (size_t count = 0; !(status = zeck_scan_next(scan, &chunk, &count, &error)) && count > 0;)
        for (size_t i = 0; i < count; i++) {
            ASSERT(listed < expected->matches);
            const struct facts *match = expected->match[listed++];
            ASSERT(!memcmp(heights + i * bins, match->height + 1, bins * sizeof *heights));
            ASSERT(loss[i] == match->value.loss);
            ASSERT(depth[i] == (store == STORE_DEPTH ? match->value.depth : ZECK_NO_DEPTH));
        }
    ASSERT(listed == expected->matches);
    assert_status(expected, status, &error);
}

/* The first key serves as the claim. */
static void assert_check(zeck_scan *scan, const struct expected *expected) {
    zeck_verdict verdict;
    zeck_error error;
    zeck_status status = zeck_scan_check(scan, facts->n, key[0].text, &verdict, &error);
    if (!assert_status(expected, status, &error))
        return;
    uint64_t exceptions = 0;
    for (size_t m = 0; m < expected->matches; m++)
        if (expected->row[m][0] == 0 && exceptions++ == 0) {
            zeck_position first = position_of(expected->match[m]);
            ASSERT(memcmp(&first, &verdict.counterexample, sizeof first) == 0);
        }
    ASSERT(verdict.cases == expected->matches && verdict.exceptions == exceptions);
}

static void assert_question(zeck_scan *scan) {
    static struct expected listed, checked, counted;
    expect(&listed, 0);
    expect(&checked, 1);
    expect(&counted, KEYS);
    size_t rows = merge_rows(&counted);
    const struct pass_settings ways[] = {
        {1, .plain = true, .task = UINT64_MAX, .unsettled = UINT64_MAX},
        {1, .task = UINT64_MAX, .unsettled = UINT64_MAX},
        {1, .task = UINT64_MAX, .unsettled = 1},
        {3, .task = 40 + random_below(&seed, 200), .unsettled = 1 + random_below(&seed, 100)}};
    for (size_t w = 0; w < sizeof ways / sizeof *ways; w++)
        for (int rank = 0; lane_loops_available(rank) && (rank == 0 || w == 1); rank++) {
            scan->settings = ways[w];
            scan->settings.loops = lane_loops_available(rank);
            assert_count(scan, &counted, rows);
            assert_check(scan, &checked);
            assert_listing(scan, &listed);
        }
}

START_TEST(random_expressions_agree_with_a_plain_evaluator) {
    seed = (uint64_t)_i;
    store = _i % 2 ? STORE_DEPTH : STORE_OUTCOME;
    ck_assert_int_eq(game_parse(&game, games[_i / 2].name, NULL), ZECK_OK);
    solution = solved_write((struct table_id){&game, games[_i / 2].n, store}, 701);
    positions = 0;
    reference_positions(&solution->rules, note_position, NULL);
    ck_assert_int_eq(zeck_open(".", game.name, &database, NULL), ZECK_OK);
    for (int q = 0; q < QUESTIONS; q++) {
        zeck_scan *scan = NULL;
        ck_assert_int_eq(zeck_scan_open(database, 1, &scan, NULL), ZECK_OK);
        formula_draw(&condition, FORMULA_TEST, 1 + q % 4, store == STORE_DEPTH, &seed);
        ASSERT(zeck_scan_where(scan, condition.text, NULL) == ZECK_OK);
        for (int k = 0; k < KEYS; k++) {
            formula_draw(&key[k], FORMULA_NUMBER, 1 + q % 3, store == STORE_DEPTH, &seed);
            ASSERT(zeck_scan_by(scan, key[k].text, NULL) == ZECK_OK);
        }
        assert_question(scan);
        zeck_scan_close(scan);
    }
    zeck_close(database);
    reference_free(solution);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("scan_threads");
    TCase *tests = tcase_create("scan_threads");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, random_expressions_agree_with_a_plain_evaluator, 0, 2 * GAMES);
    suite_add_tcase(suite, tests);
    return suite;
}
