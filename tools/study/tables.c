#include "tools/study/tables.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/base/error.h"

zeck_status tables_open(struct tables *tables, const struct folders *folders,
                        const struct game *game, zeck_error *error) {
    *tables = (struct tables){.folders = folders, .game = game};
    TRY(zeck_open_folders(folders->name, folders->count, game->name, &tables->database, error));
    return zeck_reader_open(tables->database, ZECK_DEFAULT_CACHE, &tables->reader, error);
}

void tables_close(struct tables *tables) {
    zeck_reader_close(tables->reader);
    zeck_close(tables->database);
    listing_free(&tables->listing);
    free(tables->by_n);
    *tables = (struct tables){0};
}

zeck_status tables_scan(struct tables *tables, uint32_t largest, zeck_error *error) {
    tables->by_n = calloc((size_t)largest + 1, sizeof *tables->by_n);
    if (!tables->by_n)
        return FAIL_MEMORY(error, "the list of tables");
    TRY(folders_list_with_strays(tables->folders, &tables->listing, error));
    for (size_t t = 0; t < tables->listing.count; t++) {
        const struct listed *file = &tables->listing.table[t];
        if (file->n > largest || strcmp(file->game, tables->game->name) != 0)
            continue;
        if (file->stray)
            tables->by_n[file->n].stray = file;
        else
            tables->by_n[file->n].has_file = true;
    }
    return ZECK_OK;
}

/* To word a missing table is to count its positions, which is too slow for a long range. */
zeck_status tables_summary(struct tables *tables, uint32_t n, zeck_summary *summary,
                           zeck_error *error) {
    if (tables->by_n && !tables->by_n[n].has_file)
        return ZECK_NOT_COVERED;
    zeck_status status = zeck_summarize(tables->reader, n, summary, NULL);
    if (status == ZECK_OK || status == ZECK_NOT_COVERED)
        return status;
    return zeck_summarize(tables->reader, n, summary, error);
}

zeck_status tables_need_outcomes(struct tables *tables, uint32_t n, zeck_error *error) {
    zeck_summary summary;
    zeck_status status = tables_summary(tables, n, &summary, error);
    if (status == ZECK_NOT_COVERED || (status == ZECK_OK && summary.store == ZECK_STORE_SUMMARY))
        return advise_missing(tables->folders, (struct table_id){tables->game, n, STORE_OUTCOME},
                              error);
    return status;
}

void tables_lack(struct tables *tables, const struct index *index, uint32_t n, enum store store) {
    if (store > tables->missing.store)
        tables->missing.store = store;
    if (tables->by_n[n].lacking)
        return;
    tables->by_n[n].lacking = true;
    if (tables->missing.count++ == 0 || n < tables->missing.first)
        tables->missing.first = n;
    if (n > tables->missing.last)
        tables->missing.last = n;
    tables->missing.positions += (double)index_positions(index, n);
}

enum { NS_SIZE = 400, RUN_SIZE = sizeof " $(seq 4294967295 2 4294967295)", SHORTEST_SEQ = 4 };

/* How many of n, n + step, ... are lacking, up to the first that is not. */
static uint32_t count_run(const struct tables *tables, uint32_t n, uint32_t step) {
    uint32_t count = 0;
    for (; n <= tables->missing.last && tables->by_n[n].lacking; n += step) {
        if (step == 2 && count > 0 && tables->by_n[n - 1].lacking)
            break;
        count++;
    }
    return count;
}

/* Writes the lacking n and no other, as far as there is room, and returns how many that is. */
static uint32_t write_ns(const struct tables *tables, char ns[NS_SIZE]) {
    uint32_t written = 0;
    char *at = ns;
    for (uint32_t n = tables->missing.first; n <= tables->missing.last; n++) {
        if (!tables->by_n[n].lacking)
            continue;
        if (ns + NS_SIZE - at < RUN_SIZE)
            break;
        at = stpcpy(at, written ? " " : "");
        uint32_t count = count_run(tables, n, 2);
        uint32_t last = n + 2 * (count - 1);
        if (count >= SHORTEST_SEQ) {
            at += sprintf(at, "$(seq %" PRIu32 " 2 %" PRIu32 ")", n, last);
        } else {
            count = count_run(tables, n, 1);
            last = n + count - 1;
            at += sprintf(at, "%" PRIu32, n);
            at += count > 1 ? sprintf(at, "..%" PRIu32, last) : 0;
        }
        written += count;
        n = last;
    }
    return written;
}

zeck_status tables_advise(const struct tables *tables, zeck_error *error) {
    if (tables->missing.count == 0)
        return ZECK_OK;
    /* To mend a name is quicker than to build its table again. */
    for (uint32_t n = tables->missing.first; n <= tables->missing.last; n++) {
        const struct listed *stray = tables->by_n[n].stray;
        if (tables->by_n[n].lacking && stray && stray->store >= tables->missing.store)
            return advise_stray(stray, error);
    }
    struct table_id first = {tables->game, tables->missing.first, tables->missing.store};
    if (tables->missing.count == 1)
        return advise_missing(tables->folders, first, error);
    char ns[NS_SIZE] = "";
    char command[ADVICE_SIZE];
    uint32_t written = write_ns(tables, ns);
    advice_command(tables->folders->name[0], first.game, first.store, ns, command);
    error_write(error, "%" PRIu32 " tables of %s (%.15g positions) are missing",
                tables->missing.count, first.game->name, tables->missing.positions);
    advice_append_folders(tables->folders, error);
    error_append(error, "; ");
    if (written < tables->missing.count)
        error_append(error, "for the first %" PRIu32 " of them, ", written);
    error_append(error, "run: %s", command);
    return ZECK_NOT_COVERED;
}
