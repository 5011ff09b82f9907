/* A result with a row for each n, or for each length. It is printed as it is filled in, as rows or
 * as a b-file, and its numbers can be kept for a plot. */
#ifndef TOOLS_STUDY_SERIES_H
#define TOOLS_STUDY_SERIES_H

#include <stdbool.h>

#include "format/cli/output.h"

/* Each kind can stand in for the next. */
enum column_kind { COLUMN_WHOLE, COLUMN_REAL, COLUMN_LIST };

/* An array of these ends with a NULL name. */
struct column {
    const char *name;
    enum column_kind kind;
    const char *label; /* on an axis */
};

enum { SERIES_MAX_COLUMNS = 11, REAL_DIGITS = 10 };

struct series {
    const struct column *column;
    int columns, at;
    const char *field[SERIES_MAX_COLUMNS + 1];
    struct output output;
    bool silent;         /* prints no rows */
    int plotted, listed; /* the columns of --y and of --bfile, or 0 */
    uint64_t n;          /* of the row in hand */

    bool keeps, out_of_memory;
    size_t cells;
    double *cell; /* row after row, with NaN for whatever is no number */
};

void series_open(struct series *series, const struct column *columns, enum output_style style,
                 bool keeps);
void series_close(struct series *series);

/* Finds the column that an option names. It must come after the first, and be at least `kind`. */
zeck_status series_find(const struct series *series, const char *option, const char *name,
                        enum column_kind kind, int *column, zeck_error *error);

/* Each fills in the next cell. A b-file has 0 for a missing one, and NaN counts as missing. */
void series_number(struct series *series, uint64_t number);
void series_real(struct series *series, long double number);
void series_missing(struct series *series);

/* For a list, which the caller then prints to the output returned, unless it is NULL. */
struct output *series_list(struct series *series);

/* How many rows were kept. Fails if memory ran out meanwhile. */
zeck_status series_kept(const struct series *series, size_t *rows, zeck_error *error);

static inline double series_cell(const struct series *series, size_t row, int column) {
    return series->cell[row * (size_t)series->columns + (size_t)column];
}

#endif
