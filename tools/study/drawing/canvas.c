#include "tools/study/drawing/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "format/base/error.h"

const char *const picture_endings[FORMATS] = {"svg", "png", "pdf"};

enum {
    USUAL_WIDTH = 720,
    USUAL_HEIGHT = 450,
    LEAST = 144,
    MOST = 9600,
    MOST_BARE_INCHES = 30,
    PRINTED_DPI = 300
};

/* Reads a number, and any unit after it, which is given in pixels. */
static const char *read_length(const char *text, double *number, double *unit) {
    static const struct {
        const char *name;
        double pixels;
    } units[] = {{"px", 1},
                 {"in", PIXELS_PER_INCH},
                 {"cm", PIXELS_PER_INCH / 2.54},
                 {"mm", PIXELS_PER_INCH / 25.4}};
    char *end = NULL;
    *number = strtod(text, &end);
    end += strspn(end, " ");
    for (size_t u = 0; u < sizeof units / sizeof *units; u++)
        if (strncasecmp(end, units[u].name, 2) == 0) {
            *unit = units[u].pixels;
            return end + 2 + strspn(end + 2, " ");
        }
    return end;
}

static bool is_within_limits(double pixels) {
    return pixels >= LEAST && pixels <= MOST;
}

static zeck_status read_size(struct canvas *canvas, const char *size, zeck_error *error) {
    double first_unit = 0, unit = 0;
    const char *rest = read_length(size, &canvas->width, &first_unit);
    bool read = (*rest == 'x' || *rest == 'X') && !*read_length(rest + 1, &canvas->height, &unit);
    if (!read || (first_unit > 0 && first_unit != unit))
        return FAIL(
            error, ZECK_BAD_INPUT,
            "--size takes WIDTHxHEIGHT, such as 1200x800 in pixels, 6x4in or 12x8cm, not '%.80s'",
            size);
    if (unit == 0)
        unit = fmax(canvas->width, canvas->height) <= MOST_BARE_INCHES ? PIXELS_PER_INCH : 1;
    canvas->width *= unit;
    canvas->height *= unit;
    canvas->zoom = PRINTED_DPI / PIXELS_PER_INCH;
    double pixels = canvas->format == FORMAT_PNG && unit > 1 ? canvas->zoom : 1;
    if (!is_within_limits(canvas->width) || !is_within_limits(canvas->height) ||
        fmax(canvas->width, canvas->height) * pixels > MOST)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--size %.80s is out of range; each side is to be from %d to %d pixels, or "
                    "from 1.5 to %d inches",
                    size, LEAST, MOST, MOST_BARE_INCHES);
    if (unit == 1 && canvas->format == FORMAT_PNG) {
        canvas->zoom = fmax(1, fmin(canvas->width / USUAL_WIDTH, canvas->height / USUAL_HEIGHT));
        canvas->width /= canvas->zoom;
        canvas->height /= canvas->zoom;
    }
    return ZECK_OK;
}

zeck_status canvas_parse(struct canvas *canvas, const char *path, const char *size,
                         zeck_error *error) {
    *canvas = (struct canvas){FORMAT_SVG, USUAL_WIDTH, USUAL_HEIGHT, 2.5, size != NULL};
    const char *dot = strrchr(path, '.');
    while (canvas->format < FORMATS &&
           !(dot && strcasecmp(dot + 1, picture_endings[canvas->format]) == 0))
        canvas->format++;
    if (canvas->format == FORMATS)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--plot takes a name that ends in .pdf, .svg or .png, not '%s'", path);
    if (canvas->format == FORMAT_PDF) { /* the width of a paper's text */
        canvas->width = 6 * PIXELS_PER_INCH;
        canvas->height = 3.75 * PIXELS_PER_INCH;
    }
    return size ? read_size(canvas, size, error) : ZECK_OK;
}
