#include "format/cli/missing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/advice/advice.h"

static int by_n(const void *left, const void *right) {
    const struct listed *a = left;
    const struct listed *b = right;
    return (a->n > b->n) - (a->n < b->n);
}

zeck_status missing_find(struct listing *listing, const struct game *game, enum store least,
                         const struct ranges *ns, struct ranges *missing, zeck_error *error) {
    if (listing->count > 0)
        qsort(listing->table, listing->count, sizeof *listing->table, by_n);
    size_t t = 0;
    for (const struct range *range = ns->range; range < ns->range + ns->count; range++) {
        uint64_t next = range->first;
        for (; t < listing->count && listing->table[t].n <= range->last; t++) {
            const struct listed *file = &listing->table[t];
            if (file->n < next || file->store < least ||
                (game && strcmp(file->game, game->name) != 0))
                continue;
            if (next < file->n)
                TRY(ranges_add(missing, (uint32_t)next, file->n - 1, error));
            next = (uint64_t)file->n + 1;
        }
        if (next <= range->last)
            TRY(ranges_add(missing, (uint32_t)next, range->last, error));
    }
    return ZECK_OK;
}

/* To mend a name is quicker than to build its table again. */
static zeck_status advise_on_strays(const struct folders *folders, const struct game *game,
                                    enum store store, const struct ranges *ns, zeck_error *error) {
    struct listing listing;
    zeck_status status = ZECK_OK;
    folders_list(folders, LIST_STRAYS, &listing, NULL);
    for (size_t t = 0; t < listing.count && status == ZECK_OK; t++) {
        const struct listed *file = &listing.table[t];
        if (file->store >= store && ranges_contain(ns, file->n) &&
            strcmp(file->game, game->name) == 0)
            status = advise_stray(file, error);
    }
    listing_free(&listing);
    return status;
}

zeck_status missing_advise(const struct folders *folders, const struct game *game, enum store store,
                           const struct ranges *ns, zeck_error *error) {
    uint64_t count = ranges_count(ns);
    if (count == 0)
        return ZECK_OK;
    struct index index;
    if (count == 1 || index_init(&index, game, ranges_largest(ns), NULL) != ZECK_OK)
        return advise_missing(folders, (struct table_id){game, ranges_largest(ns), store}, error);
    double positions = 0;
    for (uint32_t n = 0; (n = ranges_next(ns, n));)
        positions += (double)index_positions(&index, n);
    uint64_t most = index_positions(&index, ranges_largest(ns));
    index_free(&index);
    TRY(advise_on_strays(folders, game, store, ns, error));

    char text[RANGES_TEXT_SIZE];
    uint64_t written = ranges_print(ns, text);
    error_write(error, "%" PRIu64 " tables of %s (%.15g positions)", count, game->name, positions);
    error_append(error, ", the largest with %" PRIu64 " positions, are missing", most);
    advice_append_folders(folders, error);
    error_append(error, "; ");
    if (written < count)
        error_append(error, "for the first %" PRIu64 " of them, ", written);
    error_append(error, "run: ");
    advice_append_command(folders->name[0], game->name, store, text, error);
    return ZECK_NOT_COVERED;
}
