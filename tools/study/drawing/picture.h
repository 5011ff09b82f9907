/* A picture that another program renders. That program reads a source written by us alone, and
 * writes to a descriptor, so the file's name never reaches it or a shell. */
#ifndef TOOLS_STUDY_DRAWING_PICTURE_H
#define TOOLS_STUDY_DRAWING_PICTURE_H

#include <stdbool.h>
#include <stdio.h>

#include "format/cli/progress.h"
#include "tools/study/drawing/canvas.h"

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
    const char *title; /* the user's, or NULL */
    struct canvas canvas;
    FILE *source; /* the script, or the DOT */
    FILE *rendered;
};

/* Refuses a title that is not one line of UTF-8 text. */
zeck_status picture_check_title(const char *title, zeck_error *error);

/* Fill in the renderer, path and title first. Fails now, before any long work, if the name, its
 * folder, the size or the renderer will not do. `size` may be NULL. */
zeck_status picture_open(struct picture *picture, const char *size, zeck_error *error);

/* Touches the file only once the renderer has succeeded. */
zeck_status picture_draw(struct picture *picture, struct progress *progress, zeck_error *error);

/* Also for one that is all zeros, or that failed to open. */
void picture_close(struct picture *picture);

#endif
