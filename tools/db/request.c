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
    zeck_status status = missing_find(listing, request->game, least, &request->ns, &missing, error);
    if (status == ZECK_OK && (missing.count > 0 || listing->count == 0))
        status = request->game && missing.count > 0 ? advise_on_named(request, &missing, error)
                                                    : advise_in_general(request, &missing, error);
    ranges_free(&missing);
    return status;
}

zeck_status request_scan(const struct request *request, struct scanning *scanning,
                         zeck_error *error) {
    char small_pieces[sizeof "top <= 255"];
    snprintf(small_pieces, sizeof small_pieces, "top <= %u",
             (uint8_t)game_top_bin(request->game, request->max_piece));
    TRY(scanning_open(scanning, &request->folders, request->game, request->threads, small_pieces,
                      error));
    if (request->only)
        TRY(zeck_scan_where(scanning->scan, request->only, error));
    if (request->one_store)
        zeck_scan_prefer(scanning->scan, (zeck_store)request->store);
    return request->where ? zeck_scan_where(scanning->scan, request->where, error) : ZECK_OK;
}
