#include "tools/study/series.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "format/base/array.h"
#include "format/base/error.h"

void series_open(struct series *series, const struct column *columns, enum output_style style,
                 bool keeps) {
    *series = (struct series){.column = columns,
                              .output = {.out = stdout, .style = style, .field = series->field},
                              .keeps = keeps};
    for (; columns[series->columns].name; series->columns++)
        series->field[series->columns] = columns[series->columns].name;
}

void series_close(struct series *series) {
    free(series->cell);
    *series = (struct series){0};
}

zeck_status series_find(const struct series *series, const char *option, const char *name,
                        enum column_kind kind, int *column, zeck_error *error) {
    error_write(error, "%s cannot use '%.80s'; it takes one of:", option, name);
    for (int c = 1; c < series->columns; c++) {
        if (series->column[c].kind > kind)
            continue;
        if (strcasecmp(series->field[c], name) == 0) {
            *column = c;
            return ZECK_OK;
        }
        error_append(error, " %s", series->field[c]);
    }
    return ZECK_BAD_INPUT;
}

static void keep(struct series *series, double number) {
    double *cell = array_grow(series->cell, series->cells, sizeof *cell);
    series->out_of_memory = !cell;
    if (!cell)
        return;
    series->cell = cell;
    series->cell[series->cells++] = number;
}

/* Returns whether to print the cell in the rows. */
static bool fill(struct series *series, uint64_t in_bfile, double in_plot) {
    if (series->at == 0)
        series->n = in_bfile;
    else if (series->at == series->listed)
        printf("%" PRIu64 " %" PRIu64 "\n", series->n, in_bfile);
    if (series->keeps && !series->out_of_memory)
        keep(series, in_plot);
    series->at = (series->at + 1) % series->columns;
    return !series->silent;
}

void series_number(struct series *series, uint64_t number) {
    if (fill(series, number, (double)number))
        output_number(&series->output, number);
}

void series_real(struct series *series, long double number) {
    if (fill(series, 0, (double)number))
        output_real(&series->output, number, REAL_DIGITS);
}

void series_missing(struct series *series) {
    series_real(series, NAN);
}

struct output *series_list(struct series *series) {
    return fill(series, 0, NAN) ? &series->output : NULL;
}

zeck_status series_kept(const struct series *series, size_t *rows, zeck_error *error) {
    *rows = series->cells / (size_t)series->columns;
    return series->out_of_memory ? FAIL_MEMORY(error, "the plot") : ZECK_OK;
}
