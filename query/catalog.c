/* What tables there are, and how large one would be. Nothing here opens a table. */
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/game/index.h"
#include "format/table/folder.h"
#include "query/reader.h"

_Static_assert(GAME_NAME_SIZE <= ZECK_GAME_NAME_SIZE, "a zeck_table holds any game's name");

const char *zeck_store_name(zeck_store store) {
    return (unsigned)store <= ZECK_STORE_DEPTH ? store_name((enum store)store) : NULL;
}

zeck_status zeck_count_positions(const zeck_game *game, uint32_t n, uint64_t *count,
                                 zeck_error *error) {
    struct index index;
    TRY(index_init(&index, &game->rules, n, error));
    *count = index_positions(&index, n);
    index_free(&index);
    return ZECK_OK;
}

/* Of the files for one game and n, a listing has the richest last. */
static size_t keep_richest(const struct listing *listing, zeck_table *tables) {
    size_t kept = 0;
    for (size_t t = 0; t < listing->count; t++) {
        const struct listed *listed = &listing->table[t];
        if (kept == 0 || tables[kept - 1].n != listed->n ||
            strcmp(tables[kept - 1].game, listed->game) != 0)
            kept++;
        tables[kept - 1] = (zeck_table){.n = listed->n, .store = (zeck_store)listed->store};
        memcpy(tables[kept - 1].game, listed->game, sizeof listed->game);
    }
    return kept;
}

zeck_status zeck_list_tables(const char *const *folders, size_t folder_count, zeck_table **tables,
                             size_t *count, zeck_error *error) {
    *tables = NULL;
    TRY(folders_check(folders, folder_count, error));
    struct folders searched = {.count = folder_count};
    memcpy(searched.name, folders, folder_count * sizeof *folders);
    struct listing listing;
    TRY(folders_list(&searched, LIST_TABLES, &listing, error));
    *tables = calloc(listing.count + 1, sizeof **tables);
    *count = *tables ? keep_richest(&listing, *tables) : 0;
    listing_free(&listing);
    return *tables ? ZECK_OK : FAIL_MEMORY(error, "the list of tables");
}

void zeck_free_tables(zeck_table *tables) {
    free(tables);
}
