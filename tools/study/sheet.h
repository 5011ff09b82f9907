/* A result with a row for each n, or for each length. It is printed as it is filled in, as rows or
 * as a b-file, and its numbers can be kept for a plot. */
#ifndef TOOLS_STUDY_SHEET_H
#define TOOLS_STUDY_SHEET_H

#include "format/cli/output.h"

/* Each kind can stand in for the next. */
enum column_kind { COLUMN_WHOLE, COLUMN_REAL, COLUMN_LIST };

/* An array of these ends with a NULL name. */
struct column {
    const char *name;
    enum column_kind kind;
    const char *label; /* on an axis */
};

enum { SHEET_MAX_COLUMNS = 11, REAL_DIGITS = 10 };

struct sheet {
    const struct column *column;
    int columns, at;
    const char *field[SHEET_MAX_COLUMNS + 1];
    struct output output;
    bool silent;         /* prints no rows */
    int plotted, listed; /* the columns of --y and of --bfile, or 0 */
    uint64_t n;          /* of the row in hand */

    bool keeps, out_of_memory;
    size_t cells, capacity;
    double *cell; /* row after row, with NaN for whatever is no number */
};

void sheet_open(struct sheet *sheet, const struct column *columns, enum output_style style,
                bool keeps);
void sheet_close(struct sheet *sheet);

/* Finds the column that an option names. It must come after the first, and be at least `kind`. */
zeck_status sheet_find(const struct sheet *sheet, const char *option, const char *name,
                       enum column_kind kind, int *column, zeck_error *error);

/* Each fills in the next cell. A b-file has 0 for a missing one, and NaN counts as missing. */
void sheet_number(struct sheet *sheet, uint64_t number);
void sheet_real(struct sheet *sheet, long double number);
void sheet_missing(struct sheet *sheet);

/* For a list, which the caller then prints in the rows returned, unless they are NULL. */
struct output *sheet_list(struct sheet *sheet);

/* How many rows were kept. Fails if memory ran out meanwhile. */
zeck_status sheet_kept(const struct sheet *sheet, size_t *rows, zeck_error *error);

static inline double sheet_cell(const struct sheet *sheet, size_t row, int column) {
    return sheet->cell[row * (size_t)sheet->columns + (size_t)column];
}

#endif
