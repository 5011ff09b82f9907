#include "tools/study/drawing/plot.h"

#include <math.h>
#include <string.h>

#include "format/base/error.h"

struct curve *plot_add(struct plot *plot, enum mark mark, int column, const char *title) {
    struct curve *curve = &plot->curve[plot->curves++];
    *curve = (struct curve){.mark = mark, .column = column};
    snprintf(curve->title, sizeof curve->title, "%s", title);
    return curve;
}

/* gnuplot writes "&#x" into SVG as it stands, and never escapes the end of "]]>". */
static bool would_break_svg(const char *text, const char *at) {
    return strncmp(at, "&#x", 3) == 0 || (at - text >= 2 && strncmp(at - 2, "]]>", 3) == 0);
}

/* Every byte is in octal, so none can end the string or start a command or a macro. */
static void write_title(const struct picture *picture) {
    const char *text = picture->title;
    fputs("set title \"", picture->source);
    for (const char *at = text; *at; at++) {
        bool escaped = picture->canvas.format == FORMAT_SVG && would_break_svg(text, at);
        fprintf(picture->source, escaped ? "\\046#x%X;" : "\\%03o", (unsigned char)*at);
    }
    fputs("\" noenhanced\n", picture->source);
}

static void write_terminal(FILE *script, struct canvas canvas) {
    double zoom = canvas.zoom;
    if (canvas.format == FORMAT_SVG)
        fprintf(script, "set terminal svg size %.0f,%.0f font 'Helvetica,Arial,sans-serif,14'",
                canvas.width, canvas.height);
    else if (canvas.format == FORMAT_PDF)
        fprintf(script, "set terminal pdfcairo size %gin,%gin font 'Helvetica,10' fontscale 0.7",
                canvas.width / PIXELS_PER_INCH, canvas.height / PIXELS_PER_INCH);
    else
        fprintf(script,
                "set terminal pngcairo size %.0f,%.0f font 'Helvetica,12' fontscale %g linewidth "
                "%g pointscale %g dashlength 0.8",
                canvas.width * zoom, canvas.height * zoom, 0.84 * zoom, zoom, zoom);
    fputs(" enhanced background 'white'\n", script);
}

void plot_write_style(const struct picture *picture, const char *game, const char *title) {
    fputs("set encoding utf8\n", picture->source);
    write_terminal(picture->source, picture->canvas);
    if (picture->title)
        write_title(picture);
    else
        fprintf(picture->source, "set title '%s: %s'\n", game, title);
    fputs("set border 3\nset tics nomirror out\nset key top right samplen 3 spacing 1.25\n",
          picture->source);
}

static struct extent extent_of(const struct series *series, size_t rows, int column) {
    struct extent extent = {INFINITY, -INFINITY};
    for (size_t row = 0; row < rows; row++) {
        extent.low = fmin(extent.low, series_cell(series, row, column));
        extent.high = fmax(extent.high, series_cell(series, row, column));
    }
    return extent;
}

static struct extent extent_of_curves(const struct plot *plot, const struct series *series,
                                      size_t rows) {
    struct extent all = {INFINITY, -INFINITY};
    for (const struct curve *curve = plot->curve; curve < plot->curve + plot->curves; curve++) {
        if (!curve->column)
            continue;
        struct extent one = extent_of(series, rows, curve->column);
        all = (struct extent){fmin(all.low, one.low), fmax(all.high, one.high)};
    }
    return all;
}

/* A few n that lie orders of magnitude apart need a logarithmic axis. */
static void write_x_axis(FILE *script, const struct plot *plot, struct extent x, size_t rows) {
    if (plot->x_limit.high > 0)
        x = (struct extent){fmax(x.low, plot->x_limit.low), fmin(x.high, plot->x_limit.high)};
    double span = x.high - x.low;
    if (plot->curve[0].mark != MARK_BARS && x.high >= 100 * x.low && span > 20 * (double)rows) {
        fprintf(script, "set logscale x\nset format x '10^{%%L}'\nset xrange [%.17g:%.17g]\n",
                x.low / 1.5, x.high * 1.5);
        return;
    }
    double margin = fmax(span / 60, 0.6 * fmax(plot->curve[0].width, 1));
    fprintf(script, "set format x '%%.0f'\nset xrange [%.17g:%.17g]\n", x.low - margin,
            x.high + margin);
    if (span < 10)
        fputs("set xtics 1\n", script);
}

/* Left to itself, gnuplot complains of a range of one value, and puts ticks between whole ones. */
static void write_y_axis(FILE *script, const struct plot *plot, struct extent y, bool whole) {
    if (plot->curve[0].mark == MARK_BARS)
        fprintf(script,
                "set yrange [0:*]\nset offsets 0, 0, graph 0.15, 0\nset boxwidth %.17g absolute\n",
                0.8 * plot->curve[0].width);
    else if (plot->log_y && y.high >= 100 * fmax(y.low, 1))
        fputs("set logscale y\nset format y '10^{%L}'\n", script);
    else if (y.low == y.high || (whole && y.high - y.low < 10))
        fprintf(script, "set yrange [%.17g:%.17g]\n%s", y.low - 0.5, y.high + 0.5,
                whole ? "set ytics 1\n" : "");
}

static void write_cells(FILE *script, const struct series *series, size_t rows) {
    fputs("$rows << END\n", script);
    for (size_t row = 0; row < rows; row++) {
        for (int column = 0; column < series->columns; column++) {
            double cell = series_cell(series, row, column);
            fprintf(script, isfinite(cell) ? " %.17g" : " NaN", cell);
        }
        fputc('\n', script);
    }
    fputs("END\n", script);
}

static void write_curve(FILE *script, const struct curve *curve, int number, size_t rows) {
    static const char *const colour[PLOT_MAX_CURVES] = {COLOUR_BLUE, COLOUR_VERMILION, COLOUR_GREEN,
                                                        "black"};
    if (!curve->column)
        fputs(curve->formula, script);
    else if (curve->mark == MARK_BARS)
        fprintf(
            script, "$rows using (floor($1 / %.0f) * %.0f + %.1f):($%d / %.0f) smooth frequency",
            curve->width, curve->width, (curve->width - 1) / 2, curve->column + 1, curve->width);
    else if (curve->error_column)
        fprintf(script, "$rows using 1:%d:%d", curve->column + 1, curve->error_column + 1);
    else
        fprintf(script, "$rows using 1:%d", curve->column + 1);

    if (curve->mark == MARK_BARS)
        fputs(" with boxes fill solid 0.45 noborder", script);
    else if (curve->mark == MARK_DOTS || (curve->column && rows == 1))
        fprintf(script, " with %s pointtype %d pointsize %g",
                curve->error_column ? "yerrorbars" : "points", 7 + 2 * number,
                rows > 60 ? 0.35 : 0.7);
    else
        fprintf(script, " with lines linewidth 1.6 dashtype %s",
                curve->mark == MARK_DASHES ? "2" : "solid");
    fprintf(script, " linecolor '%s' title '%s'", colour[number], curve->title);
}

zeck_status plot_write(const struct plot *plot, const struct series *series,
                       const struct picture *picture, zeck_error *error) {
    size_t rows = 0;
    TRY(series_kept(series, &rows, error));
    const struct column *first = &series->column[plot->curve[0].column];
    struct extent y = extent_of_curves(plot, series, rows);
    if (y.low > y.high)
        return FAIL(error, ZECK_BAD_INPUT,
                    "nothing to draw, as %s has no value here; pick another column with --y",
                    first->name);

    FILE *script = picture->source;
    plot_write_style(picture, plot->game, plot->title);
    fprintf(script, "set xlabel '%s'\nset ylabel \"%s\"\n", series->column[0].label,
            plot->y_label ? plot->y_label : first->label);
    fputs("set grid ytics linetype 1 linewidth 0.6 linecolor '#DDDDDD'\nset samples 500\n", script);
    if (plot->rises)
        fputs("set key top left Left reverse\n", script);
    write_x_axis(script, plot, extent_of(series, rows, 0), rows);
    write_y_axis(script, plot, y, first->kind == COLUMN_WHOLE);
    write_cells(script, series, rows);
    for (int c = 0; c < plot->curves; c++) {
        fputs(c ? ", " : "plot ", script);
        write_curve(script, &plot->curve[c], c, rows);
    }
    fputc('\n', script);
    return ZECK_OK;
}
