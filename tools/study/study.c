/* Options that several commands read alike. */
#include "tools/study/study.h"

#include <inttypes.h>

#include "format/game/moves.h"
#include "format/notation/notation.h"

zeck_status study_open_series(struct study *study, const struct column *columns,
                              zeck_error *error) {
    const struct given *given = &study->given;
    struct series *series = &study->series;
    series_open(series, columns, study_output(study, NULL).style, given->plot || given->fit);
    if (given->y)
        TRY(series_find(series, "--y", given->y, COLUMN_REAL, &series->plotted, error));
    if (given->bfile &&
        ranges_count(&study->ns) <= ranges_largest(&study->ns) - ranges_next(&study->ns, 0))
        return FAIL(error, ZECK_BAD_INPUT, "a b-file has no gaps; give one range, such as 1..100");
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

zeck_status study_read_from(struct study *study, zeck_error *error) {
    if (!study->given.from && study->given.list)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--list says how to read a position; add --from POSITION");
    if (!study->given.from)
        return ZECK_OK;
    TRY(study_position(study, study->given.from, &study->from, error));
    TRY(study_one_n(study, "--from", error));
    uint32_t n = ranges_largest(&study->ns);
    if (n && n != study->from.n)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--from is a position of n=%" PRIu32 ", not of n=%" PRIu32 "; leave out the n",
                    study->from.n, n);
    return n ? ZECK_OK : ranges_add(&study->ns, study->from.n, study->from.n, error);
}

zeck_status study_read_root(struct study *study, const char *what, zeck_error *error) {
    TRY(study_one_n(study, what, error));
    if (!study->given.from)
        position_opening(&study->game, ranges_largest(&study->ns), &study->from);
    return study_read_from(study, error);
}

zeck_status study_open_outcomes(struct study *study, zeck_error *error) {
    TRY(tables_open(&study->tables, &study->folders, &study->game, error));
    const zeck_choice *choice = NULL;
    size_t count = 0;
    TRY(zeck_ranked_moves(study->tables.reader, &study->from, &choice, &count, error));
    for (size_t c = 0; c < count; c++) { /* a summary answers for the opening, and no further */
        zeck_position next = study->from;
        zeck_value unused;
        position_play(&study->game, &next, choice[c].move);
        TRY(zeck_probe(study->tables.reader, &next, &unused, error));
    }
    return ZECK_OK;
}

zeck_status study_open_scan(struct study *study, zeck_error *error) {
    return scanning_open(&study->scanning, &study->folders, &study->game, study->threads,
                         study->given.where, error);
}

zeck_status study_add_key(struct study *study, const char *option, const char *text,
                          const char **name, zeck_error *error) {
    zeck_scan *scan = study->scanning.scan;
    zeck_classes before; /* a count of no n has only the keys */
    zeck_classes after;
    TRY(zeck_scan_count(scan, NULL, 0, &before, error));
    TRY(zeck_scan_by(scan, text, error));
    TRY(zeck_scan_count(scan, NULL, 0, &after, error));
    if (after.keys > before.keys + 1)
        return FAIL(error, ZECK_BAD_INPUT,
                    "%s takes one expression; join tests by 'and', or parities as in "
                    "h2 %% 2 + h3 %% 2 * 2",
                    option);
    if (name)
        *name = after.name[before.keys];
    return ZECK_OK;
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
