#include "tools/study/commands/distribution.h"

#include <inttypes.h>
#include <math.h>

#include "tools/study/drawing/plot.h"

#define EXACT_COLUMNS                                                                              \
    {"length", COLUMN_WHOLE, "length in turns"}, {                                                 \
        "probability", COLUMN_REAL, "probability"                                                  \
    }

static const struct column exact_columns[] = {EXACT_COLUMNS, {0}};
static const struct column sampled_columns[] = {EXACT_COLUMNS, {"error", COLUMN_REAL, NULL}, {0}};

/* Beyond this many deviations from the mean, the bars are too low to see. */
static const double reach = 4.5;

/* Games that are spread over many lengths make a comb unless each bar takes in several. The width
 * is by Scott's rule. */
static void group_playouts(struct curve *bars, double games, double deviation) {
    bars->width = fmax(1, floor(3.5 * deviation / cbrt(games)));
    snprintf(bars->title, sizeof bars->title,
             bars->width > 1 ? "%.0f games, %.0f lengths to a bar" : "%.0f games", games,
             bars->width);
}

static zeck_status plot_distribution(const struct study *study, uint32_t n,
                                     const struct moments *moments, zeck_error *error) {
    double deviation = moments_statistic(moments, DEVIATION);
    struct plot plot = {
        .game = study->game.name,
        .x_limit = {moments->mean - reach * deviation, moments->mean + reach * deviation}};
    snprintf(plot.title, sizeof plot.title, "random games at n = %" PRIu32 ", μ = %.2f, σ = %.2f",
             n, moments->mean, deviation);
    struct curve *bars = plot_add(&plot, MARK_BARS, 1, "exact");
    bars->width = 1;
    if (study->given.games)
        group_playouts(bars, moments->weight, deviation);
    if (deviation > 0) {
        struct curve *bell = plot_add(&plot, MARK_LINE, 0, "Gaussian");
        snprintf(bell->formula, sizeof bell->formula,
                 "%.10e * exp(-((x - %.17e) / %.10e) ** 2 / 2)", 1 / (deviation * sqrt(2 * M_PI)),
                 moments->mean, deviation);
    }
    return plot_write(&plot, &study->series, &study->picture, error);
}

zeck_status distribution_show(struct study *study, uint32_t n, const struct histogram *histogram,
                              zeck_error *error) {
    struct series *series = &study->series;
    bool sampled = study->given.games;
    series_close(series);
    series_open(series, sampled ? sampled_columns : exact_columns, study_output(study, NULL).style,
                study->given.plot);
    series->silent = !study->given.histogram;
    if (!series->silent)
        output_header(&series->output);

    struct moments moments = histogram_moments(histogram);
    for (size_t i = 0; i < histogram->lengths; i++) {
        long double probability = histogram->weight[i] / moments.weight;
        if (probability == 0)
            continue;
        series_number(series, histogram->first + i);
        series_real(series, probability);
        if (sampled)
            series_real(series, sqrtl(probability * (1 - probability) / (moments.weight - 1)));
    }
    return study->given.plot ? plot_distribution(study, n, &moments, error) : ZECK_OK;
}
