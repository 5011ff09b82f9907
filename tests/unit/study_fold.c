/* Lengths, random games and the counts of the graph, against a memoised search on the reference's
 * rules. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/game/moves.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/study/compute/graph_counts.h"
#include "tools/study/compute/occurring.h"
#include "tools/study/fold/lengths.h"
#include "tools/study/fold/random_length.h"

enum { MOST_TURNS = 128, FIBONACCI_GAMES = 8, QUILT_GAMES = 4 };

struct plain {
    bool known;
    uint32_t turns, shortest, longest;
    double probability[MOST_TURNS];
};

struct search {
    struct index index;
    reference_rules rules;
    struct plain *plain;
    uint64_t edges, finals;
};

struct visit {
    struct search *search;
    struct plain *sum;
};

static const struct plain *solve(struct search *search, const uint32_t *heights);

static void add_turn(void *context, const reference_rule *rule, uint32_t repeats,
                     const uint32_t *heights) {
    (void)rule, (void)repeats;
    struct visit *visit = context;
    struct plain *sum = visit->sum;
    const struct plain *next = solve(visit->search, heights);
    if (next->longest + 1 >= MOST_TURNS)
        ck_abort_msg("the test's games are too long for its arrays");
    if (sum->turns++ == 0 || next->shortest + 1 < sum->shortest)
        sum->shortest = next->shortest + 1;
    if (next->longest + 1 > sum->longest)
        sum->longest = next->longest + 1;
    for (uint32_t length = next->shortest; length <= next->longest; length++)
        sum->probability[length + 1] += next->probability[length];
}

static const struct plain *solve(struct search *search, const uint32_t *heights) {
    zeck_position position = {.n = search->rules.n};
    memcpy(position.height + 1, heights + 1, (size_t)search->rules.bins * sizeof *heights);
    struct plain *plain = &search->plain[index_rank(&search->index, &position)];
    if (plain->known)
        return plain;
    reference_turns(&search->rules, heights, add_turn, &(struct visit){search, plain});
    for (uint32_t length = 1; length <= plain->longest; length++)
        plain->probability[length] /= plain->turns;
    plain->probability[0] = plain->turns == 0;
    search->edges += plain->turns;
    search->finals += plain->turns == 0;
    plain->known = true;
    return plain;
}

static void expect_near(double got, double wanted, const char *what, struct fold_job job) {
    if (!(fabs(got - wanted) <= 1e-9 * (1 + fabs(wanted))))
        ck_abort_msg("%s n=%u: %s is %.15g, not %.15g", job.index->game->name, job.n, what, got,
                     wanted);
}

static void compare_moments(const struct moments *got, const struct plain *plain,
                            struct fold_job job) {
    double mean = 0, odd = 0, about_mean[5] = {0};
    for (uint32_t length = plain->shortest; length <= plain->longest; length++) {
        mean += length * plain->probability[length];
        odd += length % 2 * plain->probability[length];
    }
    for (uint32_t length = plain->shortest; length <= plain->longest; length++) {
        double term = plain->probability[length];
        for (int power = 1; power <= 4; power++)
            about_mean[power] += term *= length - mean;
    }
    expect_near(got->mean, mean, "the mean", job);
    expect_near(got->odd / got->weight, odd, "the share of odd lengths", job);
    expect_near(got->squares / got->weight, about_mean[2], "the variance", job);
    expect_near(got->cubes / got->weight, about_mean[3], "the third moment", job);
    expect_near(got->fourths / got->weight, about_mean[4], "the fourth moment", job);
}

static void keep_moments(void *all, uint64_t rank, const void *values, size_t count) {
    memcpy((struct moments *)all + rank, values, count * sizeof(struct moments));
}

static void compare_every_position(struct search *search, struct fold_job job) {
    uint64_t positions = index_positions(job.index, job.n);
    struct moments opening, *all = calloc(positions, sizeof *all);
    job.visit = keep_moments;
    job.context = all;
    ck_assert_int_eq(fold_positions(&moments_fold, job, &opening, NULL), ZECK_OK);
    for (uint64_t rank = 0; rank < positions; rank++) {
        zeck_position position;
        index_unrank(job.index, job.n, rank, &position);
        compare_moments(&all[rank], solve(search, position.height), job);
    }
    free(all);
}

static void compare_distribution(const struct plain *plain, struct fold_job job) {
    struct moments moments;
    ck_assert_int_eq(random_length_moments(job, &moments, NULL), ZECK_OK);
    compare_moments(&moments, plain, job);
    for (enum precision precision = PRECISION_DOUBLE; precision <= PRECISION_LONG; precision++) {
        struct histogram histogram;
        bool underflowed = true;
        ck_assert_int_eq(
            random_length_histogram(job, plain->longest, precision, &histogram, &underflowed, NULL),
            ZECK_OK);
        ck_assert(!underflowed);
        for (size_t length = 0; length < histogram.lengths; length++)
            expect_near((double)histogram.weight[length], plain->probability[length],
                        "a probability", job);
        moments = histogram_moments(&histogram);
        compare_moments(&moments, plain, job);
        free(histogram.weight);
    }
}

static void replay_extreme_game(struct fold_job job, bool longest, uint32_t turns) {
    const struct game *game = job.index->game;
    struct whole_game line;
    ck_assert_int_eq(lengths_attain(job, longest, &line, NULL), ZECK_OK);
    ck_assert_uint_eq(line.turns, turns);
    zeck_position position;
    position_opening(game, job.n, &position);
    for (uint32_t turn = 0; turn < turns; turn++) {
        if (!move_is_legal(game, &position, line.move[turn]))
            ck_abort_msg("%s n=%u: turn %u is illegal", game->name, job.n, turn + 1);
        position_play(game, &position, line.move[turn]);
    }
    zeck_move legal[GAME_MAX_RULES];
    ck_assert_int_eq(position_legal_rules(game, &position, legal), 0);
    free(line.move);
}

static void compare_lengths(const struct plain *plain, struct fold_job job) {
    struct lengths lengths;
    ck_assert_int_eq(lengths_measure(job, &lengths, NULL), ZECK_OK);
    ck_assert_uint_eq(lengths.shortest, plain->shortest);
    ck_assert_uint_eq(lengths.longest, plain->longest);
    ck_assert_uint_ge(lengths_estimate(job.index->game, job.n), plain->longest);
    if (strcmp(job.index->game->name, "classic") == 0) {
        uint32_t absent = 0, expected = plain->shortest;
        while (plain->probability[expected] > 0)
            expected++;
        ck_assert_int_eq(first_absent_length(job.index, job.n, plain->shortest, plain->longest + 1,
                                             &absent, NULL),
                         ZECK_OK);
        ck_assert_uint_eq(absent, expected);
    }
    replay_extreme_game(job, false, plain->shortest);
    replay_extreme_game(job, true, plain->longest);
}

static void compare(int variant, uint32_t n) {
    struct game game;
    game_init(&game, variant_numbered(variant));
    static struct search search;
    search.edges = search.finals = 0;
    ck_assert_int_eq(index_init(&search.index, &game, n, NULL), ZECK_OK);
    reference_describe(variant_for_reference(game.variant), n, &search.rules);
    search.plain = calloc(index_positions(&search.index, n), sizeof *search.plain);
    uint32_t opening[REFERENCE_BINS];
    reference_start(&search.rules, opening);

    struct fold_job job = {&search.index, .n = n};
    compare_every_position(&search, job);
    compare_distribution(solve(&search, opening), job);
    compare_lengths(solve(&search, opening), job);
    struct dead_ends ends;
    count_dead_ends(&game, n, &ends);
    ck_assert_uint_eq(ends.finals, search.finals);
    ck_assert_uint_eq(count_edges(&search.index, n), search.edges);
    free(search.plain);
    index_free(&search.index);
}

START_TEST(the_fibonacci_games_agree) {
    for (uint32_t n = 1; n <= 42; n++)
        compare(_i, n);
}
END_TEST

START_TEST(the_quilt_agrees_with_its_last_resort) {
    for (uint32_t n = 1; n <= 30; n++)
        compare(VARIANTS - 1 - _i, n);
}
END_TEST

/* Misere play changes no length, and is left out. n passes the third value of each game. */
START_TEST(every_generalized_game_agrees) {
    for (int variant = FIBONACCI_GAMES; variant < VARIANTS - QUILT_GAMES; variant++) {
        struct variant named = variant_numbered(variant);
        if (!named.misere)
            compare(variant, 25U * named.c + 3U * named.k);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("study_fold");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, the_fibonacci_games_agree, 0, FIBONACCI_GAMES);
    tcase_add_loop_test(tests, the_quilt_agrees_with_its_last_resort, 0, QUILT_GAMES);
    tcase_add_test(tests, every_generalized_game_agrees);
    Suite *suite = suite_create("study_fold");
    suite_add_tcase(suite, tests);
    return suite;
}
