/* zeck-study map: positions and losses against two expressions. */
#include <stdlib.h>
#include <string.h>

#include "format/notation/notation.h"
#include "tools/study/drawing/cells.h"
#include "tools/study/study.h"

static zeck_status add_axes(struct study *study, zeck_error *error) {
    const struct given *given = &study->given;
    const char *x = given->x ? given->x : "h2";
    const char *y = given->y ? given->y : "h3";
    TRY(study_read_from(study, error));
    if (given->from)
        return zeck_scan_slice(study->scanning.scan, &study->from, x, y, error);
    TRY(study_add_key(study, "--x", x, NULL, error));
    return study_add_key(study, "--y", y, NULL, error);
}

enum { LONGEST_CONDITION_SHOWN = 40, TITLE_SIZE = POSITION_TEXT_SIZE + 100 };

static void write_title(const struct study *study, char title[TITLE_SIZE]) {
    const char *where = study->given.where;
    char *at = stpcpy(title, study->given.from ? "the slice through " : "n = ");
    if (study->given.from)
        position_print(&study->game, &study->from, at);
    else
        ranges_print(&study->ns, at);
    at += strlen(at);
    if (where && strlen(where) <= LONGEST_CONDITION_SHOWN)
        stpcpy(stpcpy(at, ", where "), where);
    else if (where)
        stpcpy(at, ", in part");
    while ((at = strpbrk(at, "\t\r\n")))
        *at = ' ';
}

static zeck_status draw(const struct study *study, const zeck_classes *classes, zeck_error *error) {
    char title[TITLE_SIZE];
    write_title(study, title);
    struct cell_map map = {study->game.name, title, classes->name[0], classes->name[1], classes};
    return cells_write(&map, &study->picture, error);
}

/* A colour tells only the picture's classes apart, so the rows of each cell are added up. */
static zeck_status print_without_colour(const zeck_classes *classes, enum output_style style,
                                        zeck_error *error) {
    int64_t(*cell)[4] = calloc(classes->count, sizeof *cell);
    if (!cell)
        return FAIL_BYTES(error, "a map", classes->count * sizeof *cell);
    size_t cells = 0;
    for (const int64_t *row = classes->rows; row < classes->rows + 5 * classes->count; row += 5) {
        if (cells == 0 || memcmp(cell[cells - 1], row, 2 * sizeof *row) != 0)
            memcpy(cell[cells++], row, 2 * sizeof *row);
        cell[cells - 1][2] += row[3];
        cell[cells - 1][3] += row[4];
    }
    classes_print(&(zeck_classes){cells, 2, classes->name, *cell}, style);
    free(cell);
    return ZECK_OK;
}

zeck_status study_map(struct study *study, zeck_error *error) {
    const struct given *given = &study->given;
    if (given->colour && !given->plot)
        return FAIL(error, ZECK_BAD_INPUT, "--colour is for the picture; add --plot FILE");
    TRY(study_open_scan(study, error));
    TRY(add_axes(study, error));
    if (given->colour)
        TRY(study_add_key(study, "--colour", given->colour, NULL, error));
    zeck_classes classes;
    TRY(scanning_count(&study->scanning, &study->ns, given->quiet, &classes, error));
    if (given->plot)
        TRY(draw(study, &classes, error));
    enum output_style style = study_output(study, NULL).style;
    if (given->colour)
        return print_without_colour(&classes, style, error);
    classes_print(&classes, style);
    return ZECK_OK;
}
