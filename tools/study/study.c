/* Options that several commands read alike. */
#include "tools/study/study.h"

#include "format/notation/notation.h"

zeck_status study_open_series(struct study *study, const struct column *columns,
                              zeck_error *error) {
    const struct given *given = &study->given;
    struct series *series = &study->series;
    series_open(series, columns, study_output(study, NULL).style, given->plot || given->fit);
    if (given->y)
        TRY(series_find(series, "--y", given->y, COLUMN_REAL, &series->plotted, error));
    if (given->bfile)
        TRY(series_find(series, "--bfile", given->bfile, COLUMN_WHOLE, &series->listed, error));
    series->silent = given->bfile || given->fit;
    if (!series->silent)
        output_header(&series->output);
    return ZECK_OK;
}

zeck_status study_number(const char *option, const char *text, uint64_t low, uint64_t high,
                         uint64_t *number, zeck_error *error) {
    return text ? command_number(option, text, low, high, number, error) : ZECK_OK;
}

zeck_status study_position(const struct study *study, const char *text, zeck_position *position,
                           zeck_error *error) {
    zeck_list list = ZECK_LIST_REFUSED;
    if (study->given.list)
        TRY(list_parse(study->given.list, &list, error));
    return position_parse(&study->game, text, list, position, error);
}

zeck_status study_one_n(const struct study *study, const char *what, zeck_error *error) {
    if (ranges_next(&study->ns, 0) == ranges_largest(&study->ns))
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT, "%s shows one n at a time; give a single n", what);
}

zeck_status study_needs_reversed(const struct study *study, zeck_error *error) {
    if (study->game.bins < 3)
        return FAIL(error, ZECK_BAD_INPUT, "%s has no third bin", study->game.name);
    if (study->game.variant.reversed)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "moves of %s lead out of the three lowest bins, which only reversed moves never "
                "do; name a reversed game, or read its table with zeck-db export --max-piece 3",
                study->game.name);
}
