#include "tools/study/tables.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/cli/missing.h"

zeck_status tables_open(struct tables *tables, const struct folders *folders,
                        const struct game *game, zeck_error *error) {
    *tables = (struct tables){.folders = folders, .game = game};
    TRY(zeck_open_folders(folders->name, folders->count, game->name, &tables->database, error));
    return zeck_reader_open(tables->database, ZECK_DEFAULT_CACHE, &tables->reader, error);
}

void tables_close(struct tables *tables) {
    zeck_reader_close(tables->reader);
    zeck_close(tables->database);
    free(tables->by_n);
    *tables = (struct tables){0};
}

zeck_status tables_list(struct tables *tables, uint32_t largest, zeck_error *error) {
    tables->by_n = calloc((size_t)largest + 1, sizeof *tables->by_n);
    if (!tables->by_n)
        return FAIL_MEMORY(error, "the list of tables");
    struct listing listing;
    TRY(folders_list(tables->folders, LIST_TABLES, &listing, error));
    for (size_t t = 0; t < listing.count; t++)
        if (listing.table[t].n <= largest && strcmp(listing.table[t].game, tables->game->name) == 0)
            tables->by_n[listing.table[t].n].has_file = true;
    listing_free(&listing);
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

void tables_lack(struct tables *tables, uint32_t n, enum store store) {
    tables->by_n[n].lacking = true;
    tables->missing.last = MAX(tables->missing.last, n);
    tables->missing.store = MAX(tables->missing.store, store);
}

zeck_status tables_advise(const struct tables *tables, zeck_error *error) {
    struct ranges ns = {0};
    zeck_status status = ZECK_OK;
    for (uint32_t n = 1; n <= tables->missing.last && status == ZECK_OK; n++)
        if (tables->by_n[n].lacking)
            status = ranges_add(&ns, n, n, error);
    if (status == ZECK_OK)
        status = missing_advise(tables->folders, tables->game, tables->missing.store, &ns, error);
    ranges_free(&ns);
    return status;
}
