/* How verify orders its tasks, and shares them among threads. */
#include <stdatomic.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "tests/support/suite.h"
#include "tools/db/verify/shares.h"
#include "tools/db/verify/task_order.h"

enum { N = 200, POSITIONS = 5192004, TASK = 1000, TASKS = POSITIONS / TASK + 1, THREADS = 5 };

struct tally {
    uint64_t first_failure; /* and every seventh task after it */
    atomic_int done[TASKS];
};

static zeck_status tally_task(void *context, int thread, uint64_t task, zeck_error *error) {
    (void)thread;
    struct tally *tally = context;
    tally->done[task]++;
    if (task >= tally->first_failure && (task - tally->first_failure) % 7 == 0)
        return FAIL(error, ZECK_DAMAGED, "%d", (int)task);
    return ZECK_OK;
}

static uint64_t *order_for(uint64_t cached) {
    static struct game game;
    struct index index;
    uint64_t *order = NULL;
    ck_assert_int_eq(game_parse(&game, "reversed", NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&index, &game, N, NULL), ZECK_OK);
    ck_assert_uint_eq(index_positions(&index, N), POSITIONS);
    ck_assert_int_eq(task_order(&index, N, TASK, cached, &order, NULL), ZECK_OK);
    index_free(&index);
    return order;
}

START_TEST(each_task_up_to_the_lowest_failure_is_done_once) {
    static const uint64_t failures[] = {0, 1, 2600, TASKS - 1, TASKS};
    uint64_t *order = _i == 0 ? NULL : order_for((uint64_t)(_i - 1) * 200 * TASK);
    for (int trial = 0; trial < 5 * THREADS; trial++) {
        struct tally tally = {.first_failure = failures[trial % 5]};
        zeck_error error;
        zeck_status status = shares_run(TASKS, order, 1 + trial / 5, tally_task, &tally, &error);
        ck_assert_int_eq(status, tally.first_failure < TASKS ? ZECK_DAMAGED : ZECK_OK);
        if (status != ZECK_OK)
            ck_assert_uint_eq(strtoul(error.message, NULL, 10), tally.first_failure);
        for (uint64_t task = 0; task < TASKS; task++)
            if (tally.done[task] > 1 || (tally.done[task] == 0 && task <= tally.first_failure))
                ck_abort_msg("task %d was done %d times", (int)task, tally.done[task]);
    }
    free(order);
}
END_TEST

Suite *test_suite(void) {
    TCase *cases = tcase_create("shares");
    tcase_set_timeout(cases, 60);
    tcase_add_loop_test(cases, each_task_up_to_the_lowest_failure_is_done_once, 0, 4);
    Suite *suite = suite_create("shares");
    suite_add_tcase(suite, cases);
    return suite;
}
