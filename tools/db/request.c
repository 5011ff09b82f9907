#include "tools/db/request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/cli/missing.h"

static bool is_wanted(const struct request *request, const struct listed *listed) {
    return (!request->game || strcmp(listed->game, request->game->name) == 0) &&
           (request->ns.count == 0 || ranges_contain(&request->ns, listed->n)) &&
           (!request->one_store || listed->store == request->store);
}

zeck_status request_tables(const struct request *request, struct listing *listing,
                           zeck_error *error) {
    TRY(folders_list(&request->folders, LIST_BOTH, listing, error));
    size_t kept = 0;
    for (size_t t = 0; t < listing->count; t++)
        if (is_wanted(request, &listing->table[t]))
            listing->table[kept++] = listing->table[t];
        else
            free(listing->table[t].name);
    listing->count = kept;
    return ZECK_OK;
}

static int by_n(const void *left, const void *right) {
    const struct listed *a = left;
    const struct listed *b = right;
    return (a->n > b->n) - (a->n < b->n);
}

static zeck_status find_missing(const struct ranges *ns, struct listing *listing, enum store least,
                                struct ranges *missing, zeck_error *error) {
    if (listing->count > 0)
        qsort(listing->table, listing->count, sizeof *listing->table, by_n);
    size_t t = 0;
    for (const struct range *range = ns->range; range < ns->range + ns->count; range++) {
        uint64_t next = range->first;
        for (; t < listing->count && listing->table[t].n <= range->last; t++) {
            if (listing->table[t].store < least)
                continue;
            if (next < listing->table[t].n)
                TRY(ranges_add(missing, (uint32_t)next, listing->table[t].n - 1, error));
            next = (uint64_t)listing->table[t].n + 1;
        }
        if (next <= range->last)
            TRY(ranges_add(missing, (uint32_t)next, range->last, error));
    }
    return ZECK_OK;
}

/* The user has left the game or n open, and so does the command. */
static zeck_status advise_in_general(const struct request *request, const struct ranges *missing,
                                     zeck_error *error) {
    const struct game *game = request->game;
    char ns[RANGES_TEXT_SIZE];
    ranges_print(missing, ns);
    error_write(error, "no table");
    if (game || *ns)
        error_append(error, " for %s%s", game ? game->name : "n=", ns);
    advice_append_folders(&request->folders, error);
    error_append(error, "; run: ");
    advice_append_command(request->folders.name[0], game ? game->name : "GAME",
                          request_store(request), *ns ? ns : "N", error);
    return ZECK_NOT_COVERED;
}

static zeck_status advise_on_named(const struct request *request, const struct ranges *missing,
                                   zeck_error *error) {
    enum store store = request_store(request);
    struct table_id richer = {request->game, ranges_next(missing, 0), store + 1};
    if (!folders_have_table(&request->folders, richer))
        return missing_advise(&request->folders, request->game, store, missing, error);
    error_write(error, "no %s table for %s n=%" PRIu32, store_name(store), richer.game->name,
                richer.n);
    advice_append_folders(&request->folders, error);
    error_append(error, ", but a richer one; leave out --store");
    return ZECK_NOT_COVERED;
}

zeck_status check_none_missing(const struct request *request, struct listing *listing,
                               enum store least, zeck_error *error) {
    struct ranges missing = {0};
    zeck_status status = find_missing(&request->ns, listing, least, &missing, error);
    if (status == ZECK_OK && (missing.count > 0 || listing->count == 0))
        status = request->game && missing.count > 0 ? advise_on_named(request, &missing, error)
                                                    : advise_in_general(request, &missing, error);
    ranges_free(&missing);
    return status;
}
