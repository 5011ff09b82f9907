/* What zeck.h promises of a scan's calls. scan_threads.c holds their results to a plain evaluator.
 */
#include <string.h>

#include "format/game/game.h"
#include "query/zeck.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"

enum { N = 90 };

static struct game game;
static reference_table *solution;
static zeck_database *database;
static zeck_scan *scan;

static void open_scan(void) {
    scratch_enter();
    ck_assert_int_eq(game_parse(&game, "reversed", NULL), ZECK_OK);
    solution = solved_write((struct table_id){&game, N, STORE_OUTCOME}, 5000);
    ck_assert_int_eq(zeck_open(".", "reversed", &database, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_scan_open(database, 2, &scan, NULL), ZECK_OK);
}

static void close_scan(void) {
    zeck_scan_close(scan);
    zeck_close(database);
    reference_free(solution);
    scratch_leave();
}

static zeck_classes count(void) {
    zeck_classes classes;
    ck_assert_int_eq(zeck_scan_count(scan, &(uint32_t){N}, 1, &classes, NULL), ZECK_OK);
    return classes;
}

static const zeck_position through = {N, {0, 7, 3, 2, 3, 1, 0, 0, 0, 0, 0}};

static zeck_position with_ones_for_the_rest(zeck_position position) {
    position.height[1] = 0;
    position.height[1] = N - position_total(&game, &position, 10);
    return position;
}

START_TEST(a_slice_holds_each_position_that_differs_only_in_its_axes) {
    static const char *const name[] = {"h2", "h3", "h4", "h5",  "h6",
                                       "h7", "h8", "h9", "h10", "h11"};
    int x = 2 + _i / 9;
    int y = 2 + (x - 1 + _i % 9) % 10;
    zeck_position position = with_ones_for_the_rest(through);
    ck_assert_int_eq(zeck_scan_slice(scan, &position, name[x - 2], name[y - 2], NULL), ZECK_OK);
    zeck_classes classes = count();
    const int64_t *row = classes.rows;
    for (position.height[x] = 0; position.height[x] <= N; position.height[x]++)
        for (position.height[y] = 0; position.height[y] <= N; position.height[y]++) {
            position.height[1] = 0;
            if (position_total(&game, &position, 11) > N)
                continue;
            position = with_ones_for_the_rest(position);
            ck_assert(row < classes.rows + 4 * classes.count);
            int64_t right[] = {position.height[x], position.height[y], 1,
                               reference_look_up(solution, position.height).loss};
            ck_assert(memcmp(row, right, sizeof right) == 0);
            row += 4;
        }
    ck_assert_ptr_eq(row, classes.rows + 4 * classes.count);
}
END_TEST

START_TEST(a_refused_call_changes_nothing) {
    zeck_position position = with_ones_for_the_rest(through);
    zeck_verdict verdict;
    ck_assert_int_eq(zeck_scan_where(scan, "depth = 1", NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_by(scan, "h1, depth, ", NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_slice(scan, &position, "h2", "depth", NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_slice(scan, &position, "h1", "h2", NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_slice(scan, &position, "h2", "h2", NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_slice(scan, &through, "h2", "h3", NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_check(scan, N, "depth", &verdict, NULL), ZECK_NOT_COVERED);
    ck_assert_int_eq(zeck_scan_check(scan, N + 1, "win", &verdict, NULL), ZECK_NOT_COVERED);
    ck_assert_int_eq(zeck_scan_check(scan, 0, "win", &verdict, NULL), ZECK_BAD_INPUT);
    zeck_classes classes = count();
    ck_assert(classes.keys == 0 && classes.count == 1);
    ck_assert_int_eq(classes.rows[0], solution->positions);
    ck_assert_int_eq(classes.rows[1], solution->losses);
}
END_TEST

START_TEST(a_listing_needs_a_start_and_ends_when_the_scan_changes) {
    uint8_t loss[3];
    zeck_chunk chunk = {3, .loss = loss};
    size_t listed = 0;
    ck_assert_int_eq(zeck_scan_next(scan, &chunk, &listed, NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_start(scan, N, &(int){0}, &(zeck_store){0}, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_scan_next(scan, &(zeck_chunk){0}, &listed, NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_scan_next(scan, &chunk, &listed, NULL), ZECK_OK);
    ck_assert_uint_eq(listed, 3);
    ck_assert_int_eq(zeck_scan_where(scan, "win", NULL), ZECK_OK);
    ck_assert_int_eq(zeck_scan_next(scan, &chunk, &listed, NULL), ZECK_BAD_INPUT);
}
END_TEST

START_TEST(lent_outcomes_stand_in_for_one_table) {
    static const uint8_t losses[] = {0x09}; /* 3+1 and 1^4, of 3+1, 2^2, 2+1^2 and 1^4 */
    zeck_verdict verdict;
    zeck_scan_lend(scan, 4, losses);
    ck_assert_int_eq(zeck_scan_check(scan, 4, "loss == (h2 == 0)", &verdict, NULL), ZECK_OK);
    ck_assert(verdict.cases == 4 && verdict.exceptions == 0);
    ck_assert_int_eq(count().rows[1], solution->losses);
    ck_assert_int_eq(zeck_scan_check(scan, 4, "depth", &verdict, NULL), ZECK_NOT_COVERED);
    zeck_scan_lend(scan, 4, NULL);
    ck_assert_int_eq(zeck_scan_check(scan, 4, "loss", &verdict, NULL), ZECK_NOT_COVERED);
}
END_TEST

static void add_progress(void *sum, uint32_t n, uint64_t positions) {
    ck_assert_uint_eq(n, N);
    *(uint64_t *)sum += positions;
}

START_TEST(progress_counts_each_position_once_whether_read_or_skipped) {
    uint64_t sum = 0;
    zeck_verdict verdict;
    zeck_scan_watch(scan, add_progress, &sum);
    ck_assert_int_eq(zeck_scan_where(scan, "top == 7", NULL), ZECK_OK);
    ck_assert_int_eq(zeck_scan_check(scan, N, "win", &verdict, NULL), ZECK_OK);
    ck_assert_uint_gt(verdict.exceptions, 0);
    ck_assert_uint_eq(sum, solution->positions);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("scan");
    TCase *tests = tcase_create("scan");
    tcase_add_unchecked_fixture(tests, open_scan, close_scan);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, a_slice_holds_each_position_that_differs_only_in_its_axes, 0,
                        10 * 9);
    tcase_add_test(tests, a_refused_call_changes_nothing);
    tcase_add_test(tests, a_listing_needs_a_start_and_ends_when_the_scan_changes);
    tcase_add_test(tests, lent_outcomes_stand_in_for_one_table);
    tcase_add_test(tests, progress_counts_each_position_once_whether_read_or_skipped);
    suite_add_tcase(suite, tests);
    return suite;
}
