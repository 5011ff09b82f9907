/* zeck-db export: a row for each position that a scan lists. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/notation/notation.h"
#include "tools/db/request.h"

enum { CHUNK_POSITIONS = 256, FIXED_FIELDS = 3 };

struct export {
    const struct request *request;
    struct scanning scanning;
    uint64_t rows_left;
    struct output output;
    int height_fields;
    const char *field[FIXED_FIELDS + ZECK_MAX_BIN + 1];
    char height_name[ZECK_MAX_BIN][sizeof "h255"];
    uint32_t heights[CHUNK_POSITIONS * ZECK_MAX_BIN];
    uint8_t loss[CHUNK_POSITIONS];
    int32_t depth[CHUNK_POSITIONS];
};

/* A position in two parts, as the text of the pieces above bin 2 serves for a whole row. */
struct position_text {
    zeck_position high, low;
    size_t high_length; /* with its plus sign */
    char text[2 * POSITION_TEXT_SIZE];
};

static void print_position(const struct game *game, const uint32_t *heights, int bins,
                           struct position_text *last) {
    size_t high_size = (size_t)MAX(bins - 2, 0) * sizeof *heights;
    if (memcmp(last->high.height + 3, heights + 2, high_size) != 0) {
        memcpy(last->high.height + 3, heights + 2, high_size);
        last->high_length = position_print(game, &last->high, last->text);
        last->high_length += last->high_length > 0;
    }
    last->low.height[1] = heights[0];
    last->low.height[2] = bins > 1 ? heights[1] : 0;
    size_t low_length = position_print(game, &last->low, last->text + last->high_length);
    if (last->high_length > 0)
        last->text[last->high_length - 1] = low_length > 0 ? '+' : '\0';
}

static void write_row(struct export *export, struct position_text *last, int bins, size_t at) {
    const uint32_t *heights = export->heights + at * bins;
    print_position(export->request->game, heights, bins, last);
    output_text(&export->output, last->text);
    output_text(&export->output, export->loss[at] ? "loss" : "win");
    if (export->depth[at] == ZECK_NO_DEPTH || request_drops_depths(export->request))
        output_missing(&export->output);
    else
        output_number(&export->output, (uint64_t) export->depth[at]);
    for (int bin = 1; bin <= export->height_fields; bin++)
        output_number(&export->output, bin <= bins ? heights[bin - 1] : 0);
}

static zeck_status write_table(struct export *export, uint32_t n, zeck_error *error) {
    zeck_scan *scan = export->scanning.scan;
    int bins = 0;
    zeck_store store = ZECK_STORE_SUMMARY;
    TRY(zeck_scan_start(scan, n, &bins, &store, error));
    struct position_text last = {.high.n = n, .low.n = export->request->game->value[2]};
    for (size_t count = 1; count > 0 && export->rows_left > 0 && !ferror(stdout);
         export->rows_left -= count) {
        zeck_chunk chunk = {MIN(CHUNK_POSITIONS, export->rows_left), export->heights, export->loss,
                            export->depth};
        TRY(zeck_scan_next(scan, &chunk, &count, error));
        for (size_t at = 0; at < count; at++)
            write_row(export, &last, bins, at);
    }
    return ZECK_OK;
}

static void write_header(struct export *export) {
    const struct request *request = export->request;
    export->field[0] = "position";
    export->field[1] = "outcome";
    export->field[2] = "depth";
    if (request->heights)
        export->height_fields = game_top_bin(request->game, ranges_largest(&request->ns));
    for (int h = 0; h < export->height_fields; h++) {
        snprintf(export->height_name[h], sizeof export->height_name[h], "h%u", (uint8_t)(h + 1));
        export->field[FIXED_FIELDS + h] = export->height_name[h];
    }
    export->output =
        (struct output){.out = stdout, .style = request->style, .field = export->field};
    output_header(&export->output);
}

static zeck_status write_tables(struct export *export, zeck_error *error) {
    const struct request *request = export->request;
    TRY(request_scan(request, &export->scanning, error));
    TRY(scanning_require(&export->scanning, &request->ns, error));
    /* No row is written unless every table opens. */
    for (uint32_t n = 0; (n = ranges_next(&request->ns, n));)
        TRY(zeck_scan_start(export->scanning.scan, n, &(int){0}, &(zeck_store){0}, error));
    write_header(export);
    for (uint32_t n = 0; (n = ranges_next(&request->ns, n));)
        TRY(write_table(export, n, error));
    return ZECK_OK;
}

int db_export(const struct request *request) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    zeck_error error;
    if (request->raw)
        return command_report(export_raw(request, &error), &error);
    struct export *export = calloc(1, sizeof *export);
    if (!export)
        return command_report(FAIL_BYTES(&error, "an export", sizeof *export), &error);
    export->request = request;
    export->rows_left = request->limit;
    zeck_status status = write_tables(export, &error);
    scanning_close(&export->scanning);
    free(export);
    return command_report(status, &error);
}
