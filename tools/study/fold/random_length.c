#include "tools/study/fold/random_length.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"

struct moments histogram_moments(const struct histogram *histogram) {
    struct moments moments = {0};
    for (size_t i = 0; i < histogram->lengths; i++) {
        uint64_t length = histogram->first + i;
        double weight = (double)histogram->weight[i];
        struct moments bar = {
            .weight = weight, .mean = (double)length, .odd = length % 2 ? weight : 0};
        if (weight > 0)
            moments_merge(&moments, &bar);
    }
    return moments;
}

double moments_statistic(const struct moments *moments, enum statistic statistic) {
    double variance = moments->squares / moments->weight;
    const double figure[STATISTICS] = {[MEAN] = moments->mean,
                                       [DEVIATION] = sqrt(variance),
                                       [SKEWNESS] =
                                           moments->cubes / moments->squares / sqrt(variance),
                                       [KURTOSIS] = moments->fourths / moments->squares / variance,
                                       [ODD_SHARE] = moments->odd / moments->weight};
    return figure[statistic];
}

/* How far one game of this length pulls a statistic, times the number of games. */
static double influence(const struct moments *moments, enum statistic statistic, uint64_t length) {
    double deviation = moments_statistic(moments, DEVIATION);
    double skewness = moments_statistic(moments, SKEWNESS);
    double kurtosis = moments_statistic(moments, KURTOSIS);
    double z = deviation > 0 ? ((double)length - moments->mean) / deviation : 0;
    double spread = z * z - 1;
    const double pull[STATISTICS] = {
        [MEAN] = z * deviation,
        [DEVIATION] = spread * deviation / 2,
        [SKEWNESS] = z * z * z - 3 * z - skewness * (1 + 1.5 * spread),
        [KURTOSIS] = z * z * z * z - 4 * skewness * z - kurtosis * (1 + 2 * spread),
        [ODD_SHARE] = (double)(length % 2) - moments_statistic(moments, ODD_SHARE)};
    return pull[statistic];
}

/* By the delta method, which unlike the textbook formulas assumes no Gaussian. */
double histogram_error(const struct histogram *histogram, enum statistic statistic) {
    struct moments moments = histogram_moments(histogram);
    double squares = 0;
    for (size_t i = 0; i < histogram->lengths; i++) {
        double pull = influence(&moments, statistic, histogram->first + i);
        squares += (double)histogram->weight[i] * pull * pull;
    }
    return sqrt(squares / moments.weight / (moments.weight - 1));
}

/* Each position's distribution weighs 1, so the weight of a sum counts the turns in it. */
INLINED void pool_moments(void *restrict into, const void *restrict from, size_t bytes) {
    struct moments *sum = into;
    const struct moments *part = from;
    for (size_t i = 0; i < bytes / sizeof *sum; i++)
        moments_merge(&sum[i], &part[i]);
}

INLINED void settle_moments(void *value, size_t size) {
    (void)size;
    struct moments *sum = value;
    double turns = sum->weight;
    *sum = turns == 0 ? (struct moments){.weight = 1}
                      : (struct moments){.weight = 1,
                                         .mean = sum->mean + 1,
                                         .squares = sum->squares / turns,
                                         .cubes = sum->cubes / turns,
                                         .fourths = sum->fourths / turns,
                                         .odd = 1 - sum->odd / turns};
}

VECTORIZED static void fold_moments(struct fold_plane *plane) {
    struct moments spare;
    fold_plane(plane, &spare, sizeof spare, pool_moments, settle_moments);
}

const struct fold moments_fold = {sizeof(struct moments), pool_moments, settle_moments,
                                  fold_moments};

zeck_status random_length_moments(struct fold_job job, struct moments *moments, zeck_error *error) {
    return fold_positions(&moments_fold, job, moments, error);
}

/* Probabilities are held times this, which puts the upper half of a double's range to use. */
static const double certain = 0x1p960;

/* A value is the probability of each length from 0 to the longest, and then the weight. */
#define DEFINE_PROBABILITIES(real, add, settle, fold)                                              \
    INLINED void add(void *restrict into, const void *restrict from, size_t bytes) {               \
        for (size_t i = 0; i < bytes / sizeof(real); i++)                                          \
            ((real *)into)[i] += ((const real *)from)[i];                                          \
    }                                                                                              \
    INLINED void settle(void *value, size_t size) {                                                \
        __typeof__(real) *probability = value;                                                     \
        size_t lengths = size / sizeof(real) - 1;                                                  \
        real turns = probability[lengths];                                                         \
        real share = turns > 0 ? 1 / turns : 0;                                                    \
        memmove(probability + 1, probability, (lengths - 1) * sizeof(real));                       \
        for (size_t length = 1; length < lengths; length++)                                        \
            probability[length] *= share;                                                          \
        probability[0] = turns == 0 ? certain : 0;                                                 \
        probability[lengths] = 1;                                                                  \
    }                                                                                              \
    VECTORIZED static void fold(struct fold_plane *plane) {                                        \
        fold_plane(plane, plane->spare, plane->size, add, settle);                                 \
    }

DEFINE_PROBABILITIES(double, add_doubles, settle_doubles, fold_doubles)
DEFINE_PROBABILITIES(long double, add_longs, settle_longs, fold_longs)

size_t random_length_histogram_size(uint32_t longest, enum precision precision) {
    return ((size_t)longest + 2) *
           (precision == PRECISION_LONG ? sizeof(long double) : sizeof(double));
}

zeck_status random_length_histogram(struct fold_job job, uint32_t longest, enum precision precision,
                                    struct histogram *histogram, bool *underflowed,
                                    zeck_error *error) {
    bool longs = precision == PRECISION_LONG;
    struct fold fold = {random_length_histogram_size(longest, precision),
                        longs ? add_longs : add_doubles, longs ? settle_longs : settle_doubles,
                        longs ? fold_longs : fold_doubles};
    size_t lengths = (size_t)longest + 1;
    *histogram = (struct histogram){0, lengths, calloc(lengths, sizeof *histogram->weight)};
    void *opening = malloc(fold.size);
    feclearexcept(FE_UNDERFLOW);
    zeck_status status = opening && histogram->weight ? fold_positions(&fold, job, opening, error)
                                                      : FAIL_MEMORY(error, "a histogram");
    for (size_t i = 0; status == ZECK_OK && i < lengths; i++)
        histogram->weight[i] =
            (longs ? ((long double *)opening)[i] : ((double *)opening)[i]) / certain;
    *underflowed = fetestexcept(FE_UNDERFLOW);
    free(opening);
    return status;
}
