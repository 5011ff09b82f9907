#include "tools/study/sheet.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "format/base/error.h"

void sheet_open(struct sheet *sheet, const struct column *columns, enum output_style style,
                bool keeps) {
    *sheet = (struct sheet){.column = columns,
                            .output = {.out = stdout, .style = style, .field = sheet->field},
                            .keeps = keeps};
    for (; columns[sheet->columns].name; sheet->columns++)
        sheet->field[sheet->columns] = columns[sheet->columns].name;
}

void sheet_close(struct sheet *sheet) {
    free(sheet->cell);
    *sheet = (struct sheet){0};
}

zeck_status sheet_find(const struct sheet *sheet, const char *option, const char *name,
                       enum column_kind kind, int *column, zeck_error *error) {
    error_write(error, "%s cannot use '%.80s'; it takes one of:", option, name);
    for (int c = 1; c < sheet->columns; c++) {
        if (sheet->column[c].kind > kind)
            continue;
        if (strcasecmp(sheet->field[c], name) == 0) {
            *column = c;
            return ZECK_OK;
        }
        error_append(error, " %s", sheet->field[c]);
    }
    return ZECK_BAD_INPUT;
}

static void keep(struct sheet *sheet, double number) {
    if (sheet->cells == sheet->capacity) {
        size_t capacity = 2 * sheet->capacity + 1024;
        double *cell = reallocarray(sheet->cell, capacity, sizeof *cell);
        sheet->out_of_memory = !cell;
        if (!cell)
            return;
        sheet->cell = cell;
        sheet->capacity = capacity;
    }
    sheet->cell[sheet->cells++] = number;
}

/* Returns whether to print the cell in the rows. */
static bool fill(struct sheet *sheet, uint64_t in_bfile, double in_plot) {
    if (sheet->at == 0)
        sheet->n = in_bfile;
    else if (sheet->at == sheet->listed)
        printf("%" PRIu64 " %" PRIu64 "\n", sheet->n, in_bfile);
    if (sheet->keeps && !sheet->out_of_memory)
        keep(sheet, in_plot);
    sheet->at = (sheet->at + 1) % sheet->columns;
    return !sheet->silent;
}

void sheet_number(struct sheet *sheet, uint64_t number) {
    if (fill(sheet, number, (double)number))
        output_number(&sheet->output, number);
}

void sheet_real(struct sheet *sheet, long double number) {
    if (fill(sheet, 0, (double)number))
        output_real(&sheet->output, number, REAL_DIGITS);
}

void sheet_missing(struct sheet *sheet) {
    sheet_real(sheet, NAN);
}

struct output *sheet_list(struct sheet *sheet) {
    return fill(sheet, 0, NAN) ? &sheet->output : NULL;
}

zeck_status sheet_kept(const struct sheet *sheet, size_t *rows, zeck_error *error) {
    *rows = sheet->cells / (size_t)sheet->columns;
    return sheet->out_of_memory ? FAIL_MEMORY(error, "the plot") : ZECK_OK;
}
