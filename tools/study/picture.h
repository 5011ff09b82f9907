/* A picture that another program paints. That program reads a source written by us alone, and
 * writes to a descriptor, so the file's name never reaches it or a shell. */
#ifndef TOOLS_STUDY_PICTURE_H
#define TOOLS_STUDY_PICTURE_H

#include <stdbool.h>
#include <stdio.h>

#include "format/cli/progress.h"
#include "zeck_types.h"

/* From Okabe and Ito's palette for colour-blind readers. The tints also differ in grey. */
#define COLOUR_BLUE "#0072B2"
#define COLOUR_VERMILION "#D55E00"
#define COLOUR_GREEN "#009E73"
#define COLOUR_WIN "#CFE6F5"
#define COLOUR_LOSS "#E69F00"

enum painter { PAINTER_GNUPLOT, PAINTER_GRAPHVIZ };

struct picture {
    enum painter painter;
    const char *path;
    bool png;     /* or else SVG */
    FILE *source; /* the script, or the DOT */
    FILE *painted;
};

/* Fails now, before any long work, if the name, its folder or the painter will not do. */
zeck_status picture_open(struct picture *picture, enum painter painter, const char *path,
                         zeck_error *error);

/* Touches the file only once the painter has succeeded. */
zeck_status picture_draw(struct picture *picture, struct progress *progress, zeck_error *error);

/* Also for one that is all zeros, or that failed to open. */
void picture_close(struct picture *picture);

#endif
