/* Writes the gnuplot script that draws a series' columns against its first. */
#ifndef TOOLS_STUDY_DRAWING_PLOT_H
#define TOOLS_STUDY_DRAWING_PLOT_H

#include "tools/study/drawing/picture.h"
#include "tools/study/series.h"

enum mark { MARK_LINE, MARK_DOTS, MARK_BARS, MARK_DASHES };

enum { PLOT_MAX_CURVES = 4, PLOT_TEXT_SIZE = 96 };

/* What a column spans. It is empty if low > high. */
struct extent {
    double low, high;
};

/* All its texts are the product's own, in gnuplot's enhanced notation. */
struct plot {
    const char *game;
    char title[PLOT_TEXT_SIZE];
    const char *y_label;   /* if not that of the first curve */
    bool rises;            /* which leaves the top left free for the key, and not the top right */
    bool log_y;            /* if the values lie orders of magnitude apart */
    struct extent x_limit; /* unless it is all zeros, no more than this is shown */
    int curves;
    struct curve {
        enum mark mark;
        int column, error_column;     /* 0 for none */
        double width;                 /* of a bar, which shows the mean over that many whole x */
        char formula[PLOT_TEXT_SIZE]; /* in x, in place of a column */
        char title[PLOT_TEXT_SIZE];
    } curve[PLOT_MAX_CURVES];
};

/* The first curve must be a column. */
struct curve *plot_add(struct plot *plot, enum mark mark, int column, const char *title);

/* Returns ZECK_BAD_INPUT if the columns have no value. */
zeck_status plot_write(const struct plot *plot, const struct series *series,
                       const struct picture *picture, zeck_error *error);

/* Only the opening lines, which set the look that all plots share. */
void plot_write_style(const struct picture *picture, const char *game, const char *title);

#endif
