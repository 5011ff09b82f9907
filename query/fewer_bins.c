#include "query/fewer_bins.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/clock.h"
#include "format/base/error.h"

/* A batch may ask at every line. A listing serves for this many times as long as it took to make,
 * which is too short to keep a new table waiting. */
enum { LISTING_LIFE = 10 };

static void renew_listing(struct fewer_bins *fewer, const struct folders *folders) {
    double began = clock_seconds();
    if (began < fewer->listing_ends)
        return;
    listing_free(&fewer->tables);
    folders_list(folders, LIST_TABLES, &fewer->tables,
                 NULL); /* one that cannot be listed has none */
    fewer->listing_ends = began + LISTING_LIFE * (clock_seconds() - began);
}

static bool can_answer(const struct listed *table, struct table_id full, int bins) {
    struct variant variant = table->variant;
    variant.bins = 0;
    return table->n == full.n && table->variant.bins >= bins && table->store >= full.store &&
           memcmp(&variant, &full.game->variant, sizeof variant) == 0;
}

zeck_status fewer_bins_find(struct fewer_bins *fewer, const struct folders *folders, int bins,
                            struct table_id *id, struct index **index, zeck_error *error) {
    if (!id->game->variant.reversed || id->game->variant.bins)
        return ZECK_NOT_COVERED;
    renew_listing(fewer, folders);
    const struct listed *best = NULL;
    for (size_t t = 0; t < fewer->tables.count; t++) {
        const struct listed *table = &fewer->tables.table[t];
        if (can_answer(table, *id, bins) && (!best || table->store > best->store))
            best = table;
    }
    if (!best)
        return ZECK_NOT_COVERED;
    struct indexed_game **known = &fewer->by_bins[best->variant.bins];
    if (!*known) {
        if (!(*known = calloc(1, sizeof **known)))
            return FAIL_MEMORY(error, "a game");
        game_init(&(*known)->game, best->variant);
    }
    if (!(*known)->decoder)
        TRY(decoder_open(&(*known)->decoder, &(*known)->index, error));
    *id = (struct table_id){&(*known)->game, best->n, best->store};
    *index = &(*known)->index;
    return ZECK_OK;
}

void fewer_bins_free(struct fewer_bins *fewer) {
    listing_free(&fewer->tables);
    for (int bins = 0; bins <= ZECK_MAX_BIN; bins++) {
        if (!fewer->by_bins[bins])
            continue;
        decoder_close(fewer->by_bins[bins]->decoder);
        index_free(&fewer->by_bins[bins]->index);
        free(fewer->by_bins[bins]);
    }
}
