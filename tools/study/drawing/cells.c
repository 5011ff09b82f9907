#include "tools/study/drawing/cells.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "tools/study/drawing/plot.h"

/* Okabe and Ito's colours, then the darkest of Paul Tol's muted ones. */
static const char *const palette[] = {COLOUR_BLUE, COLOUR_VERMILION, COLOUR_GREEN, COLOUR_LOSS,
                                      "#CC79A7",   "#56B4E9",        "#000000",    "#F0E442",
                                      "#332288",   "#882255",        "#999933",    "#117733"};
#define COLOUR_PLAIN_WIN "#F0F0F0"  /* which leaves every hue to the losses */
#define COLOUR_ALL_LOSSES "#08306B" /* the dark end of the scale of shares */

#define THINNEST_CELL 0.002 /* of its axis */

enum { LONGEST_KEY_TITLE = 24 }; /* a longer one would push the key over the cells */

enum { MOST_COLOURS = sizeof palette / sizeof *palette };

/* What the script needs to know before its first cell. */
struct survey {
    size_t cells;
    bool mixed; /* some cell has both wins and losses */
    struct extent x, y;
    size_t colours;
    int64_t coloured[MOST_COLOURS]; /* the values of the third key among losses, in rising order */
};

static const int64_t *row_at(const zeck_classes *classes, size_t at) {
    return classes->rows + at * (classes->keys + 2);
}

static bool is_coloured(const zeck_classes *classes) {
    return classes->keys > 2;
}

/* The first row after those that share this one's cell. */
static size_t cell_end(const zeck_classes *classes, size_t first) {
    size_t end = first + 1;
    while (end < classes->count &&
           memcmp(row_at(classes, first), row_at(classes, end), 2 * sizeof(int64_t)) == 0)
        end++;
    return end;
}

/* Where a value stands among the coloured ones, or would. */
static size_t colour_number(const struct survey *survey, int64_t value) {
    size_t at = 0;
    while (at < survey->colours && survey->coloured[at] < value)
        at++;
    return at;
}

static zeck_status note_colour(struct survey *survey, int64_t value, zeck_error *error) {
    size_t at = colour_number(survey, value);
    if (at < survey->colours && survey->coloured[at] == value)
        return ZECK_OK;
    if (survey->colours == MOST_COLOURS)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--colour has over %d values among the losses; take a remainder or a quotient",
                    MOST_COLOURS);
    memmove(&survey->coloured[at + 1], &survey->coloured[at],
            (survey->colours++ - at) * sizeof value);
    survey->coloured[at] = value;
    return ZECK_OK;
}

static void extend(struct extent *extent, int64_t value) {
    *extent = (struct extent){fmin(extent->low, (double)value), fmax(extent->high, (double)value)};
}

static zeck_status take_survey(const zeck_classes *classes, struct survey *survey,
                               zeck_error *error) {
    *survey = (struct survey){.x = {INFINITY, -INFINITY}, .y = {INFINITY, -INFINITY}};
    for (size_t at = 0; at < classes->count; at++) {
        const int64_t *row = row_at(classes, at);
        int64_t losses = row[classes->keys + 1];
        survey->cells += cell_end(classes, at) == at + 1;
        survey->mixed |= losses > 0 && losses < row[classes->keys];
        extend(&survey->x, row[0]);
        extend(&survey->y, row[1]);
        if (is_coloured(classes) && losses > 0)
            TRY(note_colour(survey, row[2], error));
    }
    if (survey->cells == 0)
        return FAIL(error, ZECK_BAD_INPUT, "no position matches, so there is nothing to draw");
    if (survey->cells > CELLS_MOST)
        return FAIL(
            error, ZECK_BAD_INPUT,
            "the map has %zu cells, and a picture holds %d; take coarser axes, such as h2 / 4",
            survey->cells, CELLS_MOST);
    return ZECK_OK;
}

static bool shows_shares(const zeck_classes *classes, const struct survey *survey) {
    return survey->mixed && !is_coloured(classes);
}

static const char *win_colour(const zeck_classes *classes) {
    return is_coloured(classes) ? COLOUR_PLAIN_WIN : COLOUR_WIN;
}

/* The sums of red, green and blue over some positions. */
struct blend {
    double sum[3], positions;
};

static void blend_in(struct blend *blend, const char *colour, int64_t positions) {
    unsigned long rgb = strtoul(colour + 1, NULL, 16);
    for (int part = 0; part < 3; part++)
        blend->sum[part] += (double)(rgb >> 8 * (2 - part) & 0xFF) * (double)positions;
    blend->positions += (double)positions;
}

/* The mean of those of a cell's positions. */
static long cell_colour(const zeck_classes *classes, const struct survey *survey, size_t first) {
    size_t end = cell_end(classes, first);
    struct blend blend = {0};
    for (size_t at = first; at < end; at++) {
        const int64_t *row = row_at(classes, at);
        int64_t losses = row[classes->keys + 1];
        blend_in(&blend, win_colour(classes), row[classes->keys] - losses);
        if (losses > 0)
            blend_in(&blend,
                     is_coloured(classes) ? palette[colour_number(survey, row[2])] : COLOUR_LOSS,
                     losses);
    }
    long rgb = 0;
    for (int part = 0; part < 3; part++)
        rgb = rgb << 8 | lround(blend.sum[part] / blend.positions);
    return rgb;
}

static void write_cells(FILE *script, const zeck_classes *classes, const struct survey *survey) {
    fputs("$cells << END\n", script);
    for (size_t at = 0; at < classes->count; at = cell_end(classes, at)) {
        const int64_t *row = row_at(classes, at);
        fprintf(script, "%" PRId64 " %" PRId64 " %.9g\n", row[0], row[1],
                shows_shares(classes, survey) ? (double)row[3] / (double)row[2]
                                              : (double)cell_colour(classes, survey, at));
    }
    fputs("END\n", script);
}

/* No expression has a quote. On a long axis, such as h1*h1, cells widen so that they still show. */
static void write_axis(FILE *script, char axis, const char *label, struct extent extent,
                       bool spaced) {
    double half = fmax(0.5, (extent.high - extent.low) * THINNEST_CELL / 2);
    fprintf(script, "set %clabel '%s'\nset %crange [%.17g:%.17g]\nhalf_%c = %.9f\n", axis, label,
            axis, extent.low - 1.4 * half, extent.high + 1.4 * half, axis,
            spaced ? 0.9 * half : half);
    if (extent.high - extent.low < 10)
        fprintf(script, "set %ctics 1\n", axis);
}

/* The key takes up to half the width, and a line for each entry. */
static bool key_would_hide_cells(const zeck_classes *classes, const struct survey *survey) {
    double left = (survey->x.low + survey->x.high) / 2;
    double bottom =
        survey->y.high - (survey->y.high - survey->y.low) * 0.07 * (double)(survey->colours + 3);
    for (size_t at = 0; at < classes->count; at++)
        if ((double)row_at(classes, at)[0] > left && (double)row_at(classes, at)[1] > bottom)
            return true;
    return false;
}

static void write_plot(FILE *script, const zeck_classes *classes, const struct survey *survey) {
    static const char plot[] = "plot $cells using 1:2:(half_x):(half_y):3 with boxxyerror notitle";
    static const char entry[] = ", \\\n    keyentry with boxes fillcolor rgb";
    if (shows_shares(classes, survey)) {
        fprintf(script,
                "set palette defined (0 '" COLOUR_WIN "', 1 '" COLOUR_ALL_LOSSES "')\n"
                "set cbrange [0:1]\nset cblabel 'share of losses'\n%s linecolor palette\n",
                plot);
        return;
    }
    if (key_would_hide_cells(classes, survey))
        fputs(is_coloured(classes) ? "set key outside\n" : "set key below\n", script);
    if (is_coloured(classes) && strlen(classes->name[2]) <= LONGEST_KEY_TITLE)
        fprintf(script, "set key title '%s'\n", classes->name[2]);
    fprintf(script, "%s linecolor rgb variable%s '%s' title 'win%s'", plot, entry,
            win_colour(classes), is_coloured(classes) ? "" : " for the player to move");
    if (!is_coloured(classes))
        fprintf(script, "%s '" COLOUR_LOSS "' title 'loss for the player to move'", entry);
    for (size_t c = 0; c < survey->colours; c++)
        fprintf(script, "%s '%s' title 'loss, %" PRId64 "'", entry, palette[c],
                survey->coloured[c]);
    fputc('\n', script);
}

zeck_status cells_write(const struct cell_map *map, const struct picture *picture,
                        zeck_error *error) {
    struct survey survey;
    TRY(take_survey(map->classes, &survey, error));
    FILE *script = picture->source;
    plot_write_style(picture, map->game, map->title);
    fputs("set termoption noenhanced\n", script); /* a ^, _ or & is no markup here */
    write_cells(script, map->classes, &survey);
    bool spaced = fmax(survey.x.high - survey.x.low, survey.y.high - survey.y.low) < 60;
    write_axis(script, 'x', map->x_label, survey.x, spaced);
    write_axis(script, 'y', map->y_label, survey.y, spaced);
    fputs("set style fill solid noborder\n", script);
    write_plot(script, map->classes, &survey);
    return ZECK_OK;
}
