/* A picture that another program renders. That program reads a source written by us alone, and
 * writes to a descriptor, so the file's name never reaches it or a shell. */
#ifndef TOOLS_STUDY_DRAWING_PICTURE_H
#define TOOLS_STUDY_DRAWING_PICTURE_H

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

enum renderer { RENDERER_GNUPLOT, RENDERER_GRAPHVIZ };

struct picture {
    enum renderer renderer;
    const char *path;
    bool png;     /* or else SVG */
    FILE *source; /* the script, or the DOT */
    FILE *rendered;
};

/* Fails now, before any long work, if the name, its folder or the renderer will not do. */
zeck_status picture_open(struct picture *picture, enum renderer renderer, const char *path,
                         zeck_error *error);

/* Touches the file only once the renderer has succeeded. */
zeck_status picture_draw(struct picture *picture, struct progress *progress, zeck_error *error);

/* Also for one that is all zeros, or that failed to open. */
void picture_close(struct picture *picture);

#endif
