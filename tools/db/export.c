/* zeck-db export: streams a table's values in index order, a slice at a time. */
#include <endian.h>
#include <stdlib.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/game/index.h"
#include "format/notation/notation.h"
#include "format/table/cache.h"
#include "tools/db/request.h"

enum { SLICE_FRAMES = 32, FIXED_FIELDS = 3 };

struct export {
    const struct request *request;
    struct index index;
    struct decoder *decoder;
    struct output output;
    int height_fields;
    const char *field[FIXED_FIELDS + ZECK_MAX_BIN + 1];
    char height_name[ZECK_MAX_BIN][sizeof "h255"];
    uint16_t values[SLICE_FRAMES * FRAME_DEPTHS];
};

static void write_raw(struct export *export, enum store store, uint64_t count) {
    for (uint64_t i = 0; store_has_depths(store) && i < count; i++)
        export->values[i] = htole16(export->values[i]);
    fwrite(export->values, 1, values_size(store, count), stdout);
}

static void write_row(struct export *export, const zeck_position *position, zeck_value value) {
    char text[POSITION_TEXT_SIZE];
    position_print(export->request->game, position, text);
    output_text(&export->output, text);
    output_text(&export->output, value.outcome == ZECK_LOSS ? "loss" : "win");
    if (value.depth == ZECK_NO_DEPTH)
        output_missing(&export->output);
    else
        output_number(&export->output, (uint64_t)value.depth);
    for (int bin = 1; bin <= export->height_fields; bin++)
        output_number(&export->output, position->height[bin]);
}

static void write_rows(struct export *export, struct table_id id, uint64_t first, uint64_t count) {
    zeck_position position;
    index_unrank(&export->index, id.n, first, &position);
    for (uint64_t i = 0; i < count; i++, position_next(id.game, &position)) {
        zeck_value value = decoded_value(id.game, id.store, export->values, i);
        if (export->request->only != (value.outcome == ZECK_LOSS ? ONLY_WINS : ONLY_LOSSES))
            write_row(export, &position, value);
    }
}

/* Positions are sorted by their highest bin, so those with only small pieces come last. */
static uint64_t first_wanted(const struct export *export, uint32_t n) {
    uint32_t max_piece = export->request->max_piece;
    int top = game_top_bin(export->request->game, max_piece < n ? max_piece : n);
    return index_positions(&export->index, n) - index_count(&export->index, top, n);
}

/* In place. Every slice but the last fills its last byte. */
static void keep_only_outcomes(struct export *export, uint64_t count) {
    for (uint64_t at = 0; at < count; at += 8) {
        unsigned losses = 0;
        for (unsigned bit = 0; bit < 8 && at + bit < count; bit++)
            losses |= (unsigned)depth_is_loss(export->request->game, export->values[at + bit])
                      << bit;
        ((uint8_t *)export->values)[at / 8] = (uint8_t)losses;
    }
}

static zeck_status write_table(struct export *export, const struct table *table,
                               zeck_error *error) {
    struct table_id id = table_identity(table);
    TRY(table_check_count(table, &export->index, error));
    uint64_t end = index_positions(&export->index, id.n);
    uint64_t slice = (uint64_t)SLICE_FRAMES * frame_capacity(id.store);
    bool too_rich = export->request->one_store && export->request->store < id.store;
    id.store = too_rich ? STORE_OUTCOME : id.store;
    for (uint64_t first = first_wanted(export, id.n); first < end && !ferror(stdout);
         first += slice) {
        uint64_t count = end - first < slice ? end - first : slice;
        TRY(table_read(table, export->decoder, first, count, export->values, error));
        if (too_rich)
            keep_only_outcomes(export, count);
        if (export->request->raw)
            write_raw(export, id.store, count);
        else
            write_rows(export, id, first, count);
    }
    return ZECK_OK;
}

/* zeck-build makes no outcome table beside a depth table, so that stands in for one. */
static zeck_status open_table(const struct request *request, uint32_t n, struct table **table,
                              zeck_error *error) {
    struct table_id id = {request->game, n, request_store(request)};
    for (size_t f = 0; request->one_store && f < request->folders.count; f++) {
        struct fault file = {.folder = request->folders.name[f], .id = id};
        zeck_status status = table_open(file.folder, id, TABLE_SCAN, table, error);
        if (status != ZECK_NOT_COVERED)
            return advise_on_file(file, status, error);
    }
    zeck_status status = table_search(&request->folders, id, TABLE_SCAN, table, error);
    return status == ZECK_NOT_COVERED ? advise_missing(&request->folders, id, error) : status;
}

/* Names every missing table, where opening them names only the first. If only strays stand in the
 * way, the words for the first remain. */
static zeck_status advise_on_all(const struct request *request, zeck_error *error) {
    struct request any_store = *request;
    any_store.one_store = false;
    struct listing listing;
    if (request_tables(&any_store, &listing, NULL) == ZECK_OK)
        check_none_missing(request, &listing, request_store(request), error);
    listing_free(&listing);
    return ZECK_NOT_COVERED;
}

/* With no `export`, it only makes sure that each table opens. */
static zeck_status visit_tables(const struct request *request, struct export *export,
                                zeck_error *error) {
    for (uint32_t n = 0; (n = ranges_next(&request->ns, n));) {
        struct table *table = NULL;
        TRY(open_table(request, n, &table, error));
        zeck_status status = export ? write_table(export, table, error) : ZECK_OK;
        advise_on_table(table, &request->folders, status, error);
        table_close(table);
        TRY(status);
    }
    return ZECK_OK;
}

static void name_fields(struct export *export) {
    export->field[0] = "position";
    export->field[1] = "outcome";
    export->field[2] = "depth";
    export->height_fields = export->request->heights ? export->index.bins : 0;
    for (int h = 0; h < export->height_fields; h++) {
        snprintf(export->height_name[h], sizeof export->height_name[h], "h%u", (uint8_t)(h + 1));
        export->field[FIXED_FIELDS + h] = export->height_name[h];
    }
    export->output =
        (struct output){.out = stdout, .style = export->request->style, .field = export->field};
}

static zeck_status write_tables(struct export *export, zeck_error *error) {
    const struct request *request = export->request;
    zeck_status status = visit_tables(request, NULL, error);
    TRY(status == ZECK_NOT_COVERED ? advise_on_all(request, error) : status);
    TRY(index_init(&export->index, request->game, ranges_largest(&request->ns), error));
    TRY(decoder_open(&export->decoder, error));
    name_fields(export);
    if (!request->raw)
        output_header(&export->output);
    return visit_tables(request, export, error);
}

int db_export(const struct request *request) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    zeck_error error;
    struct export *export = calloc(1, sizeof *export);
    if (!export)
        return command_report(FAIL_BYTES(&error, "an export", sizeof *export), &error);
    export->request = request;
    zeck_status status = write_tables(export, &error);
    decoder_close(export->decoder);
    index_free(&export->index);
    free(export);
    return command_report(status, &error);
}
