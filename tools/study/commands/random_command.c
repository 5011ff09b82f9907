/* zeck-study random: the length of a random game, exactly or from playouts. */
#include <inttypes.h>
#include <stdlib.h>

#include "format/cli/amounts.h"
#include "tools/study/commands/distribution.h"
#include "tools/study/commands/trend.h"
#include "tools/study/compute/playout.h"
#include "tools/study/exact.h"
#include "tools/study/fold/lengths.h"

#define WAY_OUT "to sample larger games, add --games 100000"

/* Counts of games are held in doubles. */
#define MOST_GAMES ((uint64_t)1 << 53)

static zeck_status find_moments(const struct study *study, struct fold_job job, void *moments,
                                zeck_error *error) {
    (void)study;
    return random_length_moments(job, moments, error);
}

static void print_moments(struct study *study, uint32_t n, void *moments) {
    trend_print(study, n, moments, NULL);
}

static zeck_status show_exact_trend(struct study *study, zeck_error *error) {
    static const struct exact exact = {
        true,         WAY_OUT,      exact_moments_bytes, exact_positions, sizeof(struct moments),
        find_moments, print_moments};
    TRY(exact_prepare(study, &exact, ranges_largest(&study->ns), error));
    TRY(trend_open(study, error));
    TRY(exact_run(study, &exact, error));
    return trend_finish(study, error);
}

static zeck_status show_sampled_trend(struct study *study, const struct playouts *playouts,
                                      zeck_error *error) {
    TRY(trend_open(study, error));
    for (uint32_t n = 0; (n = ranges_next(&study->ns, n));) {
        struct histogram histogram;
        zeck_status status = playouts_run(playouts, n, &histogram, error);
        progress_clear(&study->progress);
        if (status == ZECK_OK) {
            struct moments moments = histogram_moments(&histogram);
            trend_print(study, n, &moments, &histogram);
            fflush(stdout);
        }
        free(histogram.weight);
        TRY(status);
    }
    return trend_finish(study, error);
}

static double histogram_bytes(const struct study *study, uint32_t n) {
    size_t size = random_length_histogram_size(lengths_estimate(&study->game, n), PRECISION_DOUBLE);
    return fold_memory(&study->index, n, size);
}

static zeck_status fold_histogram(struct study *study, uint32_t n, uint32_t longest,
                                  enum precision precision, struct histogram *histogram,
                                  zeck_error *error) {
    double bytes = fold_memory(&study->index, n, random_length_histogram_size(longest, precision));
    if (precision == PRECISION_LONG && bytes > (double)study->memory)
        return FAIL(error, ZECK_SYSTEM,
                    "the rarest lengths of %s n=%" PRIu32
                    " need %s of memory and %s is available; " WAY_OUT,
                    study->game.name, n, size_words((uint64_t)bytes).text,
                    size_words(study->memory).text);
    bool underflowed = false;
    study_progress(study, exact_positions(study, n), "positions");
    TRY(random_length_histogram(exact_job(study, n), longest, precision, histogram, &underflowed,
                                error));
    /* The rarest lengths show in the rows alone, and not in a picture. */
    if (!underflowed || !study->given.histogram)
        return ZECK_OK;
    if (precision == PRECISION_LONG)
        return FAIL(error, ZECK_BAD_INPUT,
                    "some lengths of %s n=%" PRIu32
                    " are too rare to compute, below 1e-4900; " WAY_OUT,
                    study->game.name, n);
    free(histogram->weight);
    histogram->weight = NULL;
    return fold_histogram(study, n, longest, PRECISION_LONG, histogram, error);
}

static zeck_status find_histogram(struct study *study, uint32_t n, struct histogram *histogram,
                                  zeck_error *error) {
    static const struct exact exact = {true, WAY_OUT, .bytes = histogram_bytes};
    TRY(exact_prepare(study, &exact, n, error));
    struct lengths lengths;
    study_progress(study, exact_positions(study, n), "positions");
    TRY(lengths_measure(exact_job(study, n), &lengths, error));
    return fold_histogram(study, n, lengths.longest, PRECISION_DOUBLE, histogram, error);
}

static zeck_status show_histogram(struct study *study, uint32_t n,
                                  const struct histogram *histogram, zeck_error *error) {
    if (!study->given.histogram) {
        struct moments moments = histogram_moments(histogram);
        TRY(trend_open(study, error));
        trend_print(study, n, &moments, histogram);
    }
    return distribution_show(study, n, histogram, error);
}

/* `playouts` is NULL for the exact one. */
static zeck_status show_distribution(struct study *study, const struct playouts *playouts,
                                     zeck_error *error) {
    TRY(study_one_n(study, "--histogram", error));
    uint32_t n = ranges_largest(&study->ns);
    struct histogram histogram = {0};
    zeck_status status = playouts ? playouts_run(playouts, n, &histogram, error)
                                  : find_histogram(study, n, &histogram, error);
    progress_clear(&study->progress);
    if (status == ZECK_OK)
        status = show_histogram(study, n, &histogram, error);
    free(histogram.weight);
    return status;
}

zeck_status study_random(struct study *study, zeck_error *error) {
    const struct given *given = &study->given;
    uint64_t count = ranges_count(&study->ns);
    /* Of a single n, the picture worth having is its distribution. */
    bool distribution = given->histogram || (count == 1 && given->plot && !given->y && !given->fit);
    if (given->seed && !given->games)
        return FAIL(error, ZECK_BAD_INPUT, "--seed is for playouts; add --games K");
    if (!given->games)
        return distribution ? show_distribution(study, NULL, error)
                            : show_exact_trend(study, error);

    struct playouts playouts = {&study->game, 0, 1, study->threads, &study->progress};
    TRY(study_number("--games", given->games, 1, MOST_GAMES, &playouts.games, error));
    TRY(study_number("--seed", given->seed, 0, UINT64_MAX, &playouts.seed, error));
    study_progress(study, (double)count * (double)playouts.games, "games");
    return (distribution ? show_distribution : show_sampled_trend)(study, &playouts, error);
}
