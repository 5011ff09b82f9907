/* The sorter against qsort, with batches small enough to reach its file. */
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/base/random.h"
#include "format/part/sorter.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

enum { MOST = 3000 };

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

struct list {
    size_t count;
    uint64_t item[MOST];
};

static zeck_status append(void *context, const void *item, zeck_error *error) {
    struct list *list = context;
    if (list->count == MOST)
        return FAIL(error, ZECK_BUSY, "full");
    list->item[list->count++] = *(const uint64_t *)item;
    return ZECK_OK;
}

START_TEST(items_come_back_in_order_whenever_they_are_asked_for) {
    static const size_t batches[] = {1, 2, 7, 128, 300, MOST, MOST + 1};
    struct sorter sorter = {".", sizeof(uint64_t), batches[_i], .compare = by_value};
    struct list expected = {0};
    uint64_t seed = (uint64_t)_i;
    for (size_t count = 0; count <= MOST; count += count < 10 ? 1 : 299) {
        while (expected.count < count) {
            expected.item[expected.count] = random_below(&seed, MOST);
            ck_assert_int_eq(sorter_add(&sorter, &expected.item[expected.count++], NULL), ZECK_OK);
        }
        qsort(expected.item, expected.count, sizeof *expected.item, by_value);
        struct list got = {0};
        ck_assert_int_eq(sorter_visit(&sorter, append, &got, NULL), ZECK_OK);
        ck_assert(memcmp(&got, &expected, sizeof got) == 0);
    }
    ck_assert_int_eq(sorter_visit(&sorter, append, &(struct list){.count = MOST}, NULL), ZECK_BUSY);
    sorter_clear(&sorter);
}
END_TEST

START_TEST(a_folder_that_cannot_be_written_is_named_only_when_it_is_needed) {
    struct sorter sorter = {"/proc/none", sizeof(uint64_t), 2, .compare = by_value};
    zeck_error error;
    ck_assert_int_eq(sorter_add(&sorter, &(uint64_t){1}, &error), ZECK_OK);
    ck_assert_int_eq(sorter_add(&sorter, &(uint64_t){0}, &error), ZECK_SYSTEM);
    ck_assert_ptr_nonnull(strstr(error.message, "/proc/none"));
    sorter_clear(&sorter);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("sorter");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_add_loop_test(tests, items_come_back_in_order_whenever_they_are_asked_for, 0, 7);
    tcase_add_test(tests, a_folder_that_cannot_be_written_is_named_only_when_it_is_needed);
    Suite *suite = suite_create("sorter");
    suite_add_tcase(suite, tests);
    return suite;
}
