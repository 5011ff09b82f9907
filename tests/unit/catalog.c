/* The calls of zeck.h that open no table. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "query/zeck.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

START_TEST(the_richest_table_of_each_n_is_listed_once) {
    const char *const folders[] = {"a", "b", "absent"};
    const char *const files[] = {"a/reversed-10.summary.zdb",     "a/reversed-9.depth.zdb",
                                 "b/reversed-9.outcome.zdb",      "b/reversed-10.outcome.zdb",
                                 "b/classic-9.summary.zdb",       "a/reversed-11.depth.zdb.part",
                                 "a/reversed-12.depth (copy).txt"};
    ck_assert(mkdir("a", 0777) == 0 && mkdir("b", 0777) == 0);
    for (size_t f = 0; f < sizeof files / sizeof *files; f++)
        ck_assert_int_eq(mknod(files[f], S_IFREG | 0666, 0), 0);

    zeck_table *tables = NULL;
    size_t count = 0;
    char text[256] = "";
    ck_assert_int_eq(zeck_list_tables(folders, 3, &tables, &count, NULL), ZECK_OK);
    for (size_t t = 0; t < count; t++)
        sprintf(text + strlen(text), "%s %u %s;", tables[t].game, tables[t].n,
                zeck_store_name(tables[t].store));
    zeck_free_tables(tables);
    ck_assert_str_eq(text, "classic 9 summary;reversed 9 depth;reversed 10 outcome;");

    ck_assert_int_eq(zeck_list_tables(folders, 0, &tables, &count, NULL), ZECK_BAD_INPUT);
    ck_assert_ptr_null(tables);
    ck_assert_ptr_null(zeck_store_name((zeck_store)3));
}
END_TEST

/* OEIS A003107 */
START_TEST(positions_are_counted_without_a_table) {
    zeck_game *game = NULL;
    uint64_t count = 0;
    ck_assert_int_eq(zeck_game_open("reversed", &game, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_count_positions(game, 129, &count, NULL), ZECK_OK);
    ck_assert_uint_eq(count, 384715);
    ck_assert_int_eq(zeck_count_positions(game, 0, &count, NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_count_positions(game, ZECK_MAX_TOTAL, &count, NULL), ZECK_BAD_INPUT);
    zeck_game_close(game);
}
END_TEST

START_TEST(a_rule_turns_what_it_takes_into_what_it_gives) {
    const char *const names[] = {"classic", "reversed-accelerated", "c3k2", "reversed-c9k9"};
    zeck_game *game = NULL;
    ck_assert_int_eq(zeck_game_open(names[_i], &game, NULL), ZECK_OK);
    zeck_position takes;
    zeck_position gives;
    uint32_t rule = 0;
    for (; zeck_rule_pieces(game, rule, &takes, &gives, NULL) == ZECK_OK; rule++) {
        ck_assert_int_eq(zeck_play(game, &takes, (zeck_move){rule, 1}, NULL), ZECK_OK);
        ck_assert_mem_eq(&takes, &gives, sizeof takes);
    }
    ck_assert(rule > 10 && rule < ZECK_MAX_RULES);
    zeck_game_close(game);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("catalog");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, the_richest_table_of_each_n_is_listed_once);
    tcase_add_test(tests, positions_are_counted_without_a_table);
    tcase_add_loop_test(tests, a_rule_turns_what_it_takes_into_what_it_gives, 0, 4);
    Suite *suite = suite_create("catalog");
    suite_add_tcase(suite, tests);
    return suite;
}
