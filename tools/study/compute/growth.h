/* Two guesses at how a quantity grows with n, fitted by least squares on its logarithm. */
#ifndef TOOLS_STUDY_COMPUTE_GROWTH_H
#define TOOLS_STUDY_COMPUTE_GROWTH_H

#include <stdbool.h>
#include <stddef.h>

/* Two columns of a table whose rows are `stride` numbers long. */
struct points {
    const double *x, *y;
    size_t count, stride;
};

/* y = factor * n^exponent, or y = factor * (ln n)^exponent. */
enum growth { GROWTH_POWER, GROWTH_POLYLOG, GROWTHS };

struct fit {
    double factor, exponent;
    double residual; /* the root mean square of ln(y / fitted y): about the relative error */
};

enum { FIT_LEAST_POINTS = 3 };

/* Uses the points with x > 1 and y > 0, and returns false if they are too few. */
bool fit_growth(enum growth growth, struct points points, struct fit *fit);

#endif
