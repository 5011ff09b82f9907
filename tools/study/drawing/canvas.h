/* The kind of file that a picture goes into, and its size. */
#ifndef TOOLS_STUDY_DRAWING_CANVAS_H
#define TOOLS_STUDY_DRAWING_CANVAS_H

#include <stdbool.h>

#include "zeck_types.h"

enum picture_format { FORMAT_SVG, FORMAT_PNG, FORMAT_PDF, FORMATS };

/* Lengths are in the pixels of an SVG file, so that lettering is the same size in any format. */
#define PIXELS_PER_INCH 96.0

struct canvas {
    enum picture_format format;
    double width, height;
    double zoom; /* how many of a PNG file's pixels make one of those */
    bool sized;  /* by the user */
};

/* Reads the ending of --plot, and --size unless it is NULL. */
zeck_status canvas_parse(struct canvas *canvas, const char *path, const char *size,
                         zeck_error *error);

/* By format: "svg" and so on. */
extern const char *const picture_endings[FORMATS];

#endif
