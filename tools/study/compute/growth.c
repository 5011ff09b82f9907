#include "tools/study/compute/growth.h"

#include <math.h>

bool fit_growth(enum growth growth, struct points points, struct fit *fit) {
    /* Running means, and sums of products about them, after Welford. */
    double used = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < points.count * points.stride; i += points.stride) {
        if (!(points.x[i] > 1 && points.y[i] > 0))
            continue;
        double x = log(growth == GROWTH_POWER ? points.x[i] : log(points.x[i]));
        double y = log(points.y[i]);
        double dx = x - mean_x, dy = y - mean_y;
        used++;
        mean_x += dx / used;
        mean_y += dy / used;
        xx += dx * (x - mean_x);
        xy += dx * (y - mean_y);
        yy += dy * (y - mean_y);
    }
    if (used < FIT_LEAST_POINTS)
        return false;
    fit->exponent = xy / xx;
    fit->factor = exp(mean_y - fit->exponent * mean_x);
    fit->residual = sqrt(fmax(0, yy - fit->exponent * xy) / used);
    return true;
}
