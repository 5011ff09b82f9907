/* Playouts against the exact distribution, their standard errors, and the fits. */
#include <math.h>
#include <stdlib.h>

#include "tests/support/suite.h"
#include "tools/study/compute/growth.h"
#include "tools/study/compute/playout.h"

/* Many quilt games on 6 pass through 5+1, where only the last resort is left. */
static const struct {
    const char *game;
    uint32_t n;
} samples[] = {{"classic", 62},
               {"accelerated", 62},
               {"reversed", 62},
               {"reversed-accelerated", 62},
               {"quilt", 6},
               {"quilt", 40},
               {"accelerated-quilt", 40},
               {"c2k1", 100},
               {"reversed-accelerated-c1k3", 62}};

static struct histogram sample(const struct game *game, uint32_t n, uint64_t games, uint64_t seed,
                               int threads) {
    struct histogram histogram;
    struct playouts playouts = {game, games, seed, threads, NULL};
    ck_assert_int_eq(playouts_run(&playouts, n, &histogram, NULL), ZECK_OK);
    return histogram;
}

START_TEST(playouts_come_within_their_errors_of_the_exact_figures) {
    enum { GAMES = 40000 }; /* more than one batch */
    uint32_t n = samples[_i].n;
    struct game game;
    struct index index;
    struct moments exact;
    ck_assert_int_eq(game_parse(&game, samples[_i].game, NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&index, &game, n, NULL), ZECK_OK);
    ck_assert_int_eq(random_length_moments((struct fold_job){&index, .n = n}, &exact, NULL),
                     ZECK_OK);

    struct histogram histogram = sample(&game, n, GAMES, 1, 1);
    struct moments sampled = histogram_moments(&histogram);
    ck_assert_double_eq(sampled.weight, GAMES);
    for (enum statistic statistic = MEAN; statistic < STATISTICS; statistic++)
        ck_assert_double_eq_tol(moments_statistic(&sampled, statistic),
                                moments_statistic(&exact, statistic),
                                4 * histogram_error(&histogram, statistic));
    free(histogram.weight);
    index_free(&index);
}
END_TEST

static bool are_equal(struct histogram a, struct histogram b) {
    bool equal = a.first == b.first && a.lengths == b.lengths;
    for (size_t i = 0; equal && i < a.lengths; i++)
        equal = a.weight[i] == b.weight[i];
    free(a.weight);
    free(b.weight);
    return equal;
}

START_TEST(the_seed_decides_the_games_and_the_threads_do_not) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, "accelerated", NULL), ZECK_OK);
    uint32_t n = ZECK_MAX_TOTAL;
    ck_assert(are_equal(sample(&game, n, 200, 7, 1), sample(&game, n, 200, 7, 3)));
    ck_assert(!are_equal(sample(&game, n, 200, 7, 1), sample(&game, n, 200, 8, 1)));
}
END_TEST

/* At n = 14 the distribution is far from a Gaussian. */
START_TEST(a_standard_error_is_the_scatter_between_seeds) {
    enum { SEEDS = 400 };
    struct game game;
    ck_assert_int_eq(game_parse(&game, "classic", NULL), ZECK_OK);
    struct moments scatter[STATISTICS] = {0};
    double reported[STATISTICS] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct histogram histogram = sample(&game, 14, 1500, seed, 1);
        struct moments moments = histogram_moments(&histogram);
        for (enum statistic statistic = MEAN; statistic < STATISTICS; statistic++) {
            struct moments one = {.weight = 1, .mean = moments_statistic(&moments, statistic)};
            moments_merge(&scatter[statistic], &one);
            reported[statistic] += histogram_error(&histogram, statistic) / SEEDS;
        }
        free(histogram.weight);
    }
    for (enum statistic statistic = MEAN; statistic < STATISTICS; statistic++)
        ck_assert_double_eq_tol(
            reported[statistic] / moments_statistic(&scatter[statistic], DEVIATION), 1, 0.15);
}
END_TEST

START_TEST(a_fit_recovers_its_own_law_and_not_the_other) {
    enum growth growth = (enum growth)_i;
    double table[30][2];
    for (int row = 0; row < 30; row++) {
        table[row][0] = pow(2, row);
        table[row][1] = 1.5 * pow(growth == GROWTH_POWER ? table[row][0] : row * log(2), 0.75);
    }
    table[9][1] = NAN;
    struct points points = {&table[0][0], &table[0][1], 30, 2};
    struct fit fit;
    ck_assert(fit_growth(growth, points, &fit));
    ck_assert_double_eq_tol(fit.factor, 1.5, 1e-9);
    ck_assert_double_eq_tol(fit.exponent, 0.75, 1e-9);
    ck_assert_double_lt(fit.residual, 1e-6);
    ck_assert(fit_growth(GROWTHS - 1 - growth, points, &fit));
    ck_assert_double_gt(fit.residual, 0.1);
    points.count = FIT_LEAST_POINTS; /* of which the first, n = 1, is of no use */
    ck_assert(!fit_growth(growth, points, &fit));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("study_samples");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, playouts_come_within_their_errors_of_the_exact_figures, 0,
                        sizeof samples / sizeof *samples);
    tcase_add_test(tests, the_seed_decides_the_games_and_the_threads_do_not);
    tcase_add_test(tests, a_standard_error_is_the_scatter_between_seeds);
    tcase_add_loop_test(tests, a_fit_recovers_its_own_law_and_not_the_other, 0, GROWTHS);
    Suite *suite = suite_create("study_samples");
    suite_add_tcase(suite, tests);
    return suite;
}
