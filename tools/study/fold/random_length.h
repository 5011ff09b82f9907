/* The length of a random game, in which each legal turn is equally likely. In an accelerated game,
 * every count of repeats is a turn of its own. */
#ifndef TOOLS_STUDY_FOLD_RANDOM_LENGTH_H
#define TOOLS_STUDY_FOLD_RANDOM_LENGTH_H

#include "tools/study/fold/fold.h"
#include "tools/study/fold/moments.h"

/* weight[i] is the probability of length first + i, or its count among playouts. The caller frees
 * `weight`. */
struct histogram {
    uint64_t first;
    size_t lengths;
    long double *weight;
};

struct moments histogram_moments(const struct histogram *histogram);

/* The figures that are reported of a distribution. Kurtosis is 3 for a Gaussian. */
enum statistic { MEAN, DEVIATION, SKEWNESS, KURTOSIS, ODD_SHARE, STATISTICS };

/* The skewness and the kurtosis are NaN if all lengths are equal. */
double moments_statistic(const struct moments *moments, enum statistic statistic);

/* The standard error of a statistic, where the histogram counts playouts. NaN for just one. */
double histogram_error(const struct histogram *histogram, enum statistic statistic);

/* Its values are struct moments. */
extern const struct fold moments_fold;

zeck_status random_length_moments(struct fold_job job, struct moments *moments, zeck_error *error);

/* Doubles hold probabilities down to about 1e-596. Long ones reach past 1e-4900, but take twice
 * the memory and several times as long. */
enum precision { PRECISION_DOUBLE, PRECISION_LONG };

/* The size of the values that random_length_histogram folds. */
size_t random_length_histogram_size(uint32_t longest, enum precision precision);

/* `longest` is the length of the longest game. *underflowed says that the least likely lengths may
 * be wrong, or 0. */
zeck_status random_length_histogram(struct fold_job job, uint32_t longest, enum precision precision,
                                    struct histogram *histogram, bool *underflowed,
                                    zeck_error *error);

#endif
