/* Opens a scan's tables, and puts its question to them. */
#include "query/scan.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "query/reader.h"
#include "query/scan/counting.h"
#include "query/scan/exceptions.h"

enum { MOST_THREADS = 1024 };

zeck_status zeck_scan_open(const zeck_database *database, int threads, zeck_scan **scan,
                           zeck_error *error) {
    *scan = NULL;
    if (threads < 1 || threads > MOST_THREADS)
        return FAIL(error, ZECK_BAD_INPUT, "a scan takes 1 to %d threads, not %d", MOST_THREADS,
                    threads);
    zeck_scan *opened = calloc(1, sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "a scan");
    opened->database = database;
    opened->settings = pass_usual_settings(threads);
    zeck_status status = question_init(&opened->question, error);
    if (status == ZECK_OK)
        *scan = opened;
    else
        free(opened);
    return status;
}

static void close_source(zeck_scan *scan) {
    matches_close(scan->matches);
    scan->matches = NULL;
    table_close(scan->source.table);
    scan->source.table = NULL;
    index_free(&scan->index);
}

void scan_reset(zeck_scan *scan) {
    close_source(scan);
    classes_free(&scan->classes);
}

void zeck_scan_close(zeck_scan *scan) {
    if (!scan)
        return;
    scan_reset(scan);
    for (int k = 0; k < scan->question.keys; k++)
        free(scan->key_name[k]);
    expressions_free(&scan->question.expressions);
    free(scan);
}

void zeck_scan_watch(zeck_scan *scan, zeck_progress *progress, void *context) {
    scan_reset(scan);
    scan->settings.progress = progress;
    scan->settings.progress_context = context;
}

void zeck_scan_prefer(zeck_scan *scan, zeck_store store) {
    scan_reset(scan);
    scan->preferred = (enum store)store;
}

void zeck_scan_lend(zeck_scan *scan, uint32_t n, const uint8_t *losses) {
    scan_reset(scan);
    scan->lent_n = n;
    scan->lent = losses;
}

zeck_store zeck_scan_needs(const zeck_scan *scan) {
    bool depths = store_has_depths(scan->preferred) ||
                  expressions_name(&scan->question.expressions, VARIABLE_DEPTH);
    return depths ? ZECK_STORE_DEPTH : ZECK_STORE_OUTCOME;
}

static zeck_status open_source(zeck_scan *scan, uint32_t n, zeck_error *error) {
    const struct game *game = &scan->database->game.rules;
    if (n == 0)
        return FAIL(error, ZECK_BAD_INPUT, "n starts at 1");
    struct table_id id = {game, n, (enum store)zeck_scan_needs(scan)};
    struct source *source = &scan->source;
    *source = (struct source){&scan->index, n, STORE_OUTCOME, .losses = scan->lent};
    if (!scan->lent || scan->lent_n != n || store_has_depths(id.store))
        TRY(table_search_to_scan(&scan->database->folders, id, scan->preferred == id.store,
                                 &source->table, error));
    TRY(index_init(&scan->index, game, MAX(n, game->value[2]), error));
    if (!source->table)
        return ZECK_OK;
    source->store = table_identity(source->table).store;
    return table_check_count(source->table, &scan->index, error);
}

/* Closes the source, and passes on the status of its use. */
static zeck_status finish_source(zeck_scan *scan, zeck_status status, zeck_error *error) {
    if (scan->source.table)
        advise_on_table(scan->source.table, &scan->database->folders, status, error);
    close_source(scan);
    return status;
}

zeck_status zeck_scan_count(zeck_scan *scan, const uint32_t *ns, size_t count,
                            zeck_classes *classes, zeck_error *error) {
    scan_reset(scan);
    scan->classes.keys = (size_t)scan->question.keys;
    for (size_t i = 0; i < count; i++) {
        zeck_status status = open_source(scan, ns[i], error);
        if (status == ZECK_OK)
            status = count_classes(&scan->question, &scan->source, scan->settings, &scan->classes,
                                   error);
        TRY(finish_source(scan, status, error));
    }
    classes_sort(&scan->classes);
    *classes = (zeck_classes){scan->classes.count, scan->classes.keys,
                              (const char *const *)scan->key_name, scan->classes.rows};
    return ZECK_OK;
}

zeck_status zeck_scan_check(zeck_scan *scan, uint32_t n, const char *claim, zeck_verdict *verdict,
                            zeck_error *error) {
    scan_reset(scan);
    struct expressions *expressions = &scan->question.expressions;
    int nodes = expressions->count;
    struct parsed parsed;
    int count = 0;
    zeck_status status = expressions_parse(expressions, claim, 1, &parsed, &count, error);
    if (status == ZECK_OK)
        status = open_source(scan, n, error);
    if (status == ZECK_OK)
        status = find_exceptions(&scan->question, parsed.node, &scan->source, scan->settings,
                                 verdict, error);
    expressions->count = nodes;
    return finish_source(scan, status, error);
}

zeck_status zeck_scan_start(zeck_scan *scan, uint32_t n, int *bins, zeck_store *store,
                            zeck_error *error) {
    scan_reset(scan);
    scan->listed = scan->question;
    scan->listed.keys = 0;
    zeck_status status = open_source(scan, n, error);
    if (status == ZECK_OK)
        status = matches_open(&scan->listed, &scan->source, scan->settings, &scan->matches, error);
    if (status != ZECK_OK)
        return finish_source(scan, status, error);
    *bins = game_top_bin(scan->index.game, n);
    *store = (zeck_store)scan->source.store;
    return ZECK_OK;
}

zeck_status zeck_scan_next(zeck_scan *scan, const zeck_chunk *chunk, size_t *count,
                           zeck_error *error) {
    if (!scan->matches)
        return FAIL(error, ZECK_BAD_INPUT, "no listing is under way; call zeck_scan_start");
    if (chunk->capacity == 0)
        return FAIL(error, ZECK_BAD_INPUT, "a chunk needs room for at least one position");
    zeck_status status = matches_next(scan->matches, chunk, count, error);
    return status == ZECK_OK ? ZECK_OK : finish_source(scan, status, error);
}
