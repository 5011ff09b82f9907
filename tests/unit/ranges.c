/* The values of n on a command line. */
#include <stdio.h>
#include <string.h>

#include "format/base/random.h"
#include "format/cli/ranges.h"
#include "tests/support/suite.h"

enum { LARGEST = 40, MOST_ARGUMENTS = 6 };

/* Types a random argument, in any of the three forms, and marks the n that it names. */
static void type_argument(char text[static 32], bool *named, uint64_t *seed) {
    unsigned first = 1 + (unsigned)random_below(seed, LARGEST - 8);
    unsigned last = first;
    uint64_t form = random_below(seed, 3);
    if (form == 0) {
        snprintf(text, 32, "%u", first);
    } else {
        last += (unsigned)random_below(seed, 8);
        snprintf(text, 32, "%u%s%u", first, form == 1 ? ".." : "-", last);
    }
    for (unsigned n = first; n <= last; n++)
        named[n] = true;
}

static bool names_exactly(const struct ranges *ranges, const bool *named) {
    uint32_t previous = 0;
    for (uint32_t n = 0; n <= LARGEST; n++) {
        if (ranges_contain(ranges, n) != named[n])
            return false;
        if (named[n] && (previous = ranges_next(ranges, previous)) != n)
            return false;
    }
    return ranges_next(ranges, previous) == 0 && ranges_largest(ranges) == previous;
}

START_TEST(arguments_in_any_order_name_their_union) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 2000; trial++) {
        char text[MOST_ARGUMENTS][32], *arguments[MOST_ARGUMENTS];
        bool named[LARGEST + 1] = {false};
        int count = trial % (MOST_ARGUMENTS + 1);
        for (int i = 0; i < count; i++)
            type_argument(arguments[i] = text[i], named, &seed);
        struct ranges ranges;
        ck_assert_int_eq(ranges_parse(&ranges, count, arguments, NULL), ZECK_OK);
        ck_assert_msg(names_exactly(&ranges, named), "trial %d", trial);
        ranges_free(&ranges);
    }
}
END_TEST

START_TEST(a_walk_ends_at_the_largest_n) {
    struct ranges ranges;
    ck_assert_int_eq(ranges_parse(&ranges, 1, (char *[]){"4294967294..4294967295"}, NULL), ZECK_OK);
    ck_assert_uint_eq(ranges_next(&ranges, ZECK_MAX_TOTAL - 1), ZECK_MAX_TOTAL);
    ck_assert_uint_eq(ranges_next(&ranges, ZECK_MAX_TOTAL), 0);
    ranges_free(&ranges);
}
END_TEST

static const struct {
    char *typed;
    const char *reason;
} refusals[] = {
    {"0", "starts at 1"},
    {"0..5", "starts at 1"},
    {"9..3", "write 3..9"},
    {"4294967296", "past the limit"},
    {"1..4294967297", "past the limit"},
    {"18446744073709551621", "past the limit"},
    {"", "plain digits"},
    {"-5", "plain digits"},
    {"1e3", "plain digits"},
    {"10^18", "plain digits"},
    {"0x10", "plain digits"},
    {"1,000", "plain digits"},
    {"1.5", "plain digits"},
    {"5..", "plain digits"},
    {"..5", "plain digits"},
    {"1...5", "plain digits"},
    {"1..-5", "plain digits"},
    {"1..2..3", "plain digits"},
};

START_TEST(a_bad_argument_is_named_with_the_reason) {
    struct ranges ranges;
    zeck_error error;
    char *arguments[] = {"7", refusals[_i].typed};
    ck_assert_int_eq(ranges_parse(&ranges, 2, arguments, &error), ZECK_BAD_INPUT);
    ck_assert_msg(strstr(error.message, refusals[_i].typed) &&
                      strstr(error.message, refusals[_i].reason),
                  "got: %s", error.message);
}
END_TEST

START_TEST(alternate_n_are_printed_as_a_seq) {
    char *typed[] = {"2", "4", "6", "8..10", "12", "14", "4294967295"};
    struct ranges ranges;
    char text[RANGES_TEXT_SIZE];
    ck_assert_int_eq(ranges_parse(&ranges, 7, typed, NULL), ZECK_OK);
    ck_assert_uint_eq(ranges_print(&ranges, text), 9);
    ck_assert_str_eq(text, "$(seq 2 2 8) 9..10 12 14 4294967295");
    ranges_free(&ranges);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("ranges");
    tcase_add_test(tests, arguments_in_any_order_name_their_union);
    tcase_add_test(tests, a_walk_ends_at_the_largest_n);
    tcase_add_test(tests, alternate_n_are_printed_as_a_seq);
    tcase_add_loop_test(tests, a_bad_argument_is_named_with_the_reason, 0,
                        sizeof refusals / sizeof *refusals);
    Suite *suite = suite_create("ranges");
    suite_add_tcase(suite, tests);
    return suite;
}
