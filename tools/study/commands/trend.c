#include "tools/study/commands/trend.h"

#include <stdlib.h>

#include "tools/study/compute/growth.h"
#include "tools/study/drawing/plot.h"

/* In the order of enum statistic. */
#define EXACT_COLUMNS                                                                              \
    {"n", COLUMN_WHOLE, "n"}, {"mean", COLUMN_REAL, "mean length in turns"},                       \
        {"deviation", COLUMN_REAL, "standard deviation of the length"},                            \
        {"skewness", COLUMN_REAL, "skewness of the length"},                                       \
        {"kurtosis", COLUMN_REAL, "kurtosis of the length"}, {                                     \
        "player1", COLUMN_REAL, "probability that Player 1 wins"                                   \
    }

static const struct column exact_columns[] = {EXACT_COLUMNS, {0}};
static const struct column sampled_columns[] = {
    EXACT_COLUMNS,
    {"mean_error", COLUMN_REAL, "standard error of the mean"},
    {"deviation_error", COLUMN_REAL, "standard error of the deviation"},
    {"skewness_error", COLUMN_REAL, "standard error of the skewness"},
    {"kurtosis_error", COLUMN_REAL, "standard error of the kurtosis"},
    {"player1_error", COLUMN_REAL, "standard error of the probability"},
    {0}};

static const struct {
    const char *name, *in_formula, *in_title;
} laws[GROWTHS] = {
    [GROWTH_POWER] = {"power", "x", "n"}, [GROWTH_POLYLOG] = {"polylog", "log(x)", "(ln n)"}};

#define TOO_FEW "--fit needs three n or more, each above 1 and with a positive value; give a range"

zeck_status trend_open(struct study *study, zeck_error *error) {
    if (study->given.fit && ranges_count(&study->ns) < FIT_LEAST_POINTS)
        return FAIL(error, ZECK_BAD_INPUT, TOO_FEW);
    return study_open_series(study, study->given.games ? sampled_columns : exact_columns, error);
}

void trend_print(struct study *study, uint32_t n, const struct moments *moments,
                 const struct histogram *playouts) {
    series_number(&study->series, n);
    for (enum statistic statistic = MEAN; statistic < STATISTICS; statistic++) {
        double figure = moments_statistic(moments, statistic);
        bool wins_if_even = statistic == ODD_SHARE && study->game.variant.misere;
        series_real(&study->series, wins_if_even ? 1 - figure : figure);
    }
    for (enum statistic statistic = MEAN; study->given.games && statistic < STATISTICS; statistic++)
        series_real(&study->series, histogram_error(playouts, statistic));
}

static void print_fits(const struct study *study, const struct fit fit[GROWTHS]) {
    static const char *const field[] = {"law", "factor", "exponent", "residual", NULL};
    struct output output = study_output(study, field);
    output_header(&output);
    for (enum growth growth = GROWTH_POWER; growth < GROWTHS; growth++) {
        output_text(&output, laws[growth].name);
        output_real(&output, fit[growth].factor, REAL_DIGITS);
        output_real(&output, fit[growth].exponent, REAL_DIGITS);
        output_real(&output, fit[growth].residual, REAL_DIGITS);
    }
}

/* `fit` may be NULL. */
static zeck_status plot_trend(const struct study *study, int y, const struct fit *fit,
                              zeck_error *error) {
    const char *games = study->given.games;
    struct plot plot = {
        .game = study->game.name, .title = "random games", .rises = fit, .log_y = fit};
    struct curve *data = plot_add(&plot, MARK_DOTS, y, "exact");
    if (games)
        snprintf(data->title, sizeof data->title, "%llu games each", strtoull(games, NULL, 10));
    if (games && y <= STATISTICS)
        data->error_column = y + STATISTICS;
    for (enum growth growth = GROWTH_POWER; fit && growth < GROWTHS; growth++) {
        struct curve *curve =
            plot_add(&plot, growth == GROWTH_POWER ? MARK_LINE : MARK_DASHES, 0, "");
        snprintf(curve->formula, sizeof curve->formula, "x > 1 ? %.17g * %s ** %.17g : NaN",
                 fit[growth].factor, laws[growth].in_formula, fit[growth].exponent);
        snprintf(curve->title, sizeof curve->title, "%.3g %s^{%.3g}", fit[growth].factor,
                 laws[growth].in_title, fit[growth].exponent);
    }
    return plot_write(&plot, &study->series, &study->picture, error);
}

zeck_status trend_finish(struct study *study, zeck_error *error) {
    const struct series *series = &study->series;
    if (!series->keeps)
        return ZECK_OK;
    size_t rows = 0;
    TRY(series_kept(series, &rows, error));
    int y = series->plotted ? series->plotted : 1 + MEAN;
    struct points points = {series->cell, series->cell + y, rows, (size_t)series->columns};
    struct fit fit[GROWTHS];
    bool fitted = (study->given.fit || y == 1 + MEAN) &&
                  fit_growth(GROWTH_POWER, points, &fit[GROWTH_POWER]) &&
                  fit_growth(GROWTH_POLYLOG, points, &fit[GROWTH_POLYLOG]);
    if (study->given.fit && !fitted)
        return FAIL(error, ZECK_BAD_INPUT, TOO_FEW);
    if (study->given.fit)
        print_fits(study, fit);
    return study->given.plot ? plot_trend(study, y, fitted ? fit : NULL, error) : ZECK_OK;
}
