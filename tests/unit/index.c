/* The index: its counts, its inverse, its order and its limits. */
#include <stdio.h>
#include <string.h>

#include "format/base/random.h"
#include "format/game/index.h"
#include "format/game/moves.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"

/* The index depends only on the piece values, which each run of eight variants shares. */
enum { FAMILIES = (VARIANTS + 7) / 8 };

static struct game game;
static struct index numbering;

static void open_index(int variant, uint32_t max_n) {
    index_free(&numbering);
    game_init(&game, variant_numbered(variant));
    ck_assert_int_eq(index_init(&numbering, &game, max_n, NULL), ZECK_OK);
}

static void close_index(void) {
    index_free(&numbering);
}

static bool same(const zeck_position *a, const zeck_position *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* OEIS A003107, the partitions of n into Fibonacci numbers. */
START_TEST(counts_are_the_published_ones) {
    static const uint64_t first[] = {1,  2,  3,  4,  6,  8,  10, 14, 17,  22,
                                     27, 33, 41, 49, 59, 71, 83, 99, 115, 134};
    open_index(0, 200);
    for (uint32_t n = 1; n <= 20; n++)
        ck_assert_uint_eq(index_positions(&numbering, n), first[n - 1]);
    ck_assert_uint_eq(index_positions(&numbering, 100), 97075);
    ck_assert_uint_eq(index_positions(&numbering, 129), 384715);
    ck_assert_uint_eq(index_positions(&numbering, 200), 5192004);
}
END_TEST

struct walk {
    zeck_position stepped; /* reached by position_next alone */
    uint64_t rank;
};

/* The reference lists positions in the order that the index is meant to have. */
static void expect_next(void *context, const uint32_t *heights) {
    struct walk *walk = context;
    zeck_position listed = {.n = walk->stepped.n}, unranked;
    memcpy(listed.height, heights, REFERENCE_BINS * sizeof *heights);
    index_unrank(&numbering, listed.n, walk->rank, &unranked);
    if (index_rank(&numbering, &listed) != walk->rank || !same(&unranked, &listed) ||
        !same(&walk->stepped, &listed))
        ck_abort_msg("%s n=%u differs at index %ju", game.name, listed.n, (uintmax_t)walk->rank);
    position_next(&game, &walk->stepped);
    walk->rank++;
}

START_TEST(small_tables_are_numbered_in_order_without_gaps) {
    enum { LARGEST = 36 };
    for (int family = 0; family < FAMILIES; family++) {
        open_index(8 * family, LARGEST);
        for (uint32_t n = 1; n <= LARGEST; n++) {
            reference_rules rules;
            reference_describe(variant_for_reference(game.variant), n, &rules);
            struct walk walk = {.stepped.n = n};
            position_fill_greedily(&game, game_top_bin(&game, n), n, &walk.stepped);
            reference_positions(&rules, expect_next, &walk);
            ck_assert_uint_eq(walk.rank, index_positions(&numbering, n));
        }
    }
}
END_TEST

static bool adds_up(const zeck_position *position) {
    uint64_t total = 0;
    for (int bin = 1; bin <= game.bins; bin++)
        total += (uint64_t)position->height[bin] * game.value[bin];
    return total == position->n;
}

/* A step lands on the neighbouring index or, at the table's end, refuses and changes nothing. */
static bool steps_to_neighbours(const zeck_position *position, uint64_t rank, uint64_t last) {
    zeck_position next = *position, previous = *position;
    return position_next(&game, &next) == (rank < last) &&
           position_previous(&game, &previous) == (rank > 0) && adds_up(&next) &&
           adds_up(&previous) && index_rank(&numbering, &next) == rank + (rank < last) &&
           index_rank(&numbering, &previous) == rank - (rank > 0);
}

START_TEST(random_indices_round_trip_and_step) {
    enum { LARGEST = 1500 };
    uint64_t seed = 1;
    for (int family = 0; family < FAMILIES; family++) {
        open_index(8 * family, LARGEST);
        for (int trial = 0; trial < 600; trial++) {
            uint32_t n = 1 + (uint32_t)random_below(&seed, LARGEST);
            uint64_t last = index_positions(&numbering, n) - 1;
            uint64_t ranks[] = {0, last, random_below(&seed, last + 1)};
            uint64_t rank = ranks[trial % 10 < 2 ? trial % 10 : 2];
            zeck_position position;
            index_unrank(&numbering, n, rank, &position);
            if (position.n != n || !adds_up(&position) ||
                index_rank(&numbering, &position) != rank ||
                !steps_to_neighbours(&position, rank, last))
                ck_abort_msg("%s n=%u fails at index %ju", game.name, n, (uintmax_t)rank);
        }
    }
}
END_TEST

/* Whether the walk's move keeps the total and takes the index the way that the sweep assumes. */
static bool moves_the_right_way(const struct successors *walk, uint64_t from) {
    uint64_t to = index_rank(&numbering, &walk->position);
    bool rises = game.variant.reversed || game.rule[walk->move.rule].last_resort;
    return adds_up(&walk->position) && (rises ? to > from : to < from);
}

START_TEST(every_move_takes_the_index_the_right_way) {
    enum { LARGEST = 600 };
    uint64_t seed = 2;
    for (int variant = 0; variant < VARIANTS; variant++) {
        open_index(variant, LARGEST);
        int moves = 0;
        for (int trial = 0; trial < 100; trial++) {
            uint32_t n = 1 + (uint32_t)random_below(&seed, trial % 2 ? LARGEST : 12);
            uint64_t rank = random_below(&seed, index_positions(&numbering, n));
            zeck_position position;
            index_unrank(&numbering, n, rank, &position);
            struct successors walk;
            for (successors_start(&walk, &game, &position); successors_next(&walk); moves++)
                if (!moves_the_right_way(&walk, rank))
                    ck_abort_msg("%s n=%u index %ju", game.name, n, (uintmax_t)rank);
        }
        ck_assert_int_gt(moves, 0);
    }
}
END_TEST

/* The last n with fewer than 2^63 positions, counted apart from the index. A sum of two counts
 * below 2^63 cannot wrap, and counts never fall as n grows. */
static uint32_t last_n_that_fits(void) {
    static uint64_t ways[INDEX_MAX_N + 1];
    memset(ways, 0, sizeof ways);
    ways[0] = 1;
    uint32_t last = INDEX_MAX_N;
    for (int bin = 1; bin <= game.bins; bin++)
        for (uint32_t n = game.value[bin]; n <= last; n++)
            if ((ways[n] += ways[n - game.value[bin]]) >> 63)
                last = n - 1;
    return last;
}

static const char *const limited[] = {"classic", "quilt", "c2k1", "c9k9"};

START_TEST(the_limit_on_n_is_exact) {
    ck_assert_int_eq(game_parse(&game, limited[_i], NULL), ZECK_OK);
    uint32_t limit = last_n_that_fits();
    char mention[32];
    snprintf(mention, sizeof mention, "which is n=%u", limit);

    zeck_error error;
    ck_assert_int_eq(index_init(&numbering, &game, 0, &error), ZECK_BAD_INPUT);
    const uint64_t too_large[] = {limit + 1, (1ULL << 32) + 5, UINT64_MAX};
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(index_init(&numbering, &game, too_large[i], &error), ZECK_BAD_INPUT);
        ck_assert_msg(strstr(error.message, mention), "got: %s", error.message);
    }

    ck_assert_int_eq(index_init(&numbering, &game, limit, &error), ZECK_OK);
    uint64_t last = index_positions(&numbering, limit) - 1;
    zeck_position ones;
    index_unrank(&numbering, limit, last, &ones);
    ck_assert_uint_eq(ones.height[1], limit);
    ck_assert_uint_eq(index_rank(&numbering, &ones), last);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("index");
    tcase_add_checked_fixture(tests, NULL, close_index);
    tcase_add_test(tests, counts_are_the_published_ones);
    tcase_add_test(tests, small_tables_are_numbered_in_order_without_gaps);
    tcase_add_test(tests, random_indices_round_trip_and_step);
    tcase_add_test(tests, every_move_takes_the_index_the_right_way);
    tcase_add_loop_test(tests, the_limit_on_n_is_exact, 0, sizeof limited / sizeof *limited);
    Suite *suite = suite_create("index");
    suite_add_tcase(suite, tests);
    return suite;
}
