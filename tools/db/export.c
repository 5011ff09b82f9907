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

static void write_row(struct export *export, const zeck_position *position, size_t at) {
    char text[POSITION_TEXT_SIZE];
    position_print(export->request->game, position, text);
    output_text(&export->output, text);
    output_text(&export->output, export->loss[at] ? "loss" : "win");
    if (export->depth[at] == ZECK_NO_DEPTH || request_drops_depths(export->request))
        output_missing(&export->output);
    else
        output_number(&export->output, (uint64_t) export->depth[at]);
    for (int bin = 1; bin <= export->height_fields; bin++)
        output_number(&export->output, position->height[bin]);
}

static zeck_status write_table(struct export *export, uint32_t n, zeck_error *error) {
    zeck_scan *scan = export->scanning.scan;
    int bins = 0;
    zeck_store store = ZECK_STORE_SUMMARY;
    TRY(zeck_scan_start(scan, n, &bins, &store, error));
    zeck_position position = {.n = n};
    for (size_t count = 1; count > 0 && export->rows_left > 0 && !ferror(stdout);
         export->rows_left -= count) {
        zeck_chunk chunk = {MIN(CHUNK_POSITIONS, export->rows_left), export->heights, export->loss,
                            export->depth};
        TRY(zeck_scan_next(scan, &chunk, &count, error));
        for (size_t at = 0; at < count; at++) {
            memcpy(position.height + 1, export->heights + at * bins, bins * sizeof(uint32_t));
            write_row(export, &position, at);
        }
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
