#include "tools/scanning/scanning.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/game/index.h"
#include "format/table/folder.h"

enum { INT64_DIGITS = 19 }; /* which a long double holds exactly */

zeck_status scanning_open(struct scanning *scanning, const struct folders *folders,
                          const struct game *game, int threads, const char *where,
                          zeck_error *error) {
    *scanning = (struct scanning){.folders = folders, .game = game};
    TRY(zeck_open_folders(folders->name, folders->count, game->name, &scanning->database, error));
    TRY(zeck_scan_open(scanning->database, threads, &scanning->scan, error));
    return where ? zeck_scan_where(scanning->scan, where, error) : ZECK_OK;
}

void scanning_close(struct scanning *scanning) {
    progress_clear(&scanning->progress);
    ranges_free(&scanning->missing);
    zeck_scan_close(scanning->scan);
    zeck_close(scanning->database);
}

zeck_status scanning_require(struct scanning *scanning, const struct ranges *ns,
                             zeck_error *error) {
    enum store store = (enum store)zeck_scan_needs(scanning->scan);
    struct listing listing;
    if (folders_list(scanning->folders, LIST_TABLES, &listing, NULL) != ZECK_OK)
        return ZECK_OK; /* tables may open in a folder that cannot be listed */
    zeck_status status =
        missing_find(&listing, scanning->game, store, ns, &scanning->missing, error);
    if (status == ZECK_OK)
        status =
            missing_advise(scanning->folders, scanning->game, store, &scanning->missing, error);
    listing_free(&listing);
    return status;
}

static void show_progress(void *progress, uint32_t n, uint64_t positions) {
    progress_advance(progress, n, (double)positions);
}

zeck_status scanning_watch(struct scanning *scanning, const struct ranges *ns, bool quiet,
                           zeck_error *error) {
    struct index index;
    TRY(index_init(&index, scanning->game, ranges_largest(ns), error));
    double positions = 0;
    for (uint32_t n = 0; (n = ranges_next(ns, n));)
        if (!ranges_contain(&scanning->missing, n))
            positions += (double)index_positions(&index, n);
    index_free(&index);
    progress_start(&scanning->progress, positions, "positions", quiet);
    zeck_scan_watch(scanning->scan, show_progress, &scanning->progress);
    return ZECK_OK;
}

zeck_status scanning_count(struct scanning *scanning, const struct ranges *ns, bool quiet,
                           zeck_classes *classes, zeck_error *error) {
    TRY(scanning_require(scanning, ns, error));
    TRY(scanning_watch(scanning, ns, quiet, error));
    uint32_t *each = calloc(ranges_count(ns), sizeof *each);
    if (!each)
        return FAIL_MEMORY(error, "the list of n");
    size_t count = 0;
    for (uint32_t n = 0; (n = ranges_next(ns, n));)
        each[count++] = n;
    zeck_status status = zeck_scan_count(scanning->scan, each, count, classes, error);
    free(each);
    progress_clear(&scanning->progress);
    return status;
}

/* A key such as min(h1, h2) needs quotes in CSV. None has a quote of its own. */
static void print_header(const char *const *field, enum output_style style) {
    for (; style != OUTPUT_JSON && *field; field++) {
        const char *quote = style == OUTPUT_CSV && strchr(*field, ',') ? "\"" : "";
        const char *after = style == OUTPUT_CSV ? "," : "\t";
        printf("%s%s%s%s", quote, *field, quote, field[1] ? after : "\n");
    }
}

void classes_print(const zeck_classes *classes, enum output_style style) {
    const char *field[ZECK_MAX_KEYS + 3] = {0};
    memcpy(field, classes->name, classes->keys * sizeof *field);
    field[classes->keys] = "positions";
    field[classes->keys + 1] = "losses";
    print_header(field, style);
    struct output output = {.out = stdout, .style = style, .field = field};
    for (size_t at = 0; at < classes->count * (classes->keys + 2); at++)
        if (classes->rows[at] < 0)
            output_real(&output, classes->rows[at], INT64_DIGITS);
        else
            output_number(&output, (uint64_t)classes->rows[at]);
}
