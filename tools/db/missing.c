#include "tools/db/missing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/game/index.h"

void gaps_add(struct gaps *gaps, uint64_t first, uint64_t last) {
    if (first > last)
        return;
    bool joins = gaps->count > 0 && first == (uint64_t)gaps->last + 1;
    gaps->first = gaps->count ? gaps->first : (uint32_t)first;
    gaps->last = (uint32_t)last;
    gaps->count += last - first + 1;
    char *end = strchr(gaps->text, '\0');
    if ((size_t)(end - gaps->text) + sizeof " 4294967295..4294967295" > sizeof gaps->text)
        return;
    char *dots = strrchr(gaps->text, '.');
    if (!joins)
        end += sprintf(end, "%s%" PRIu64, end > gaps->text ? " " : "", first);
    else if (dots && !strchr(dots, ' '))
        end = dots - 1;
    if (joins || first < last)
        sprintf(end, "..%" PRIu64, last);
}

static int by_n(const void *left, const void *right) {
    const struct listed *a = left;
    const struct listed *b = right;
    return (a->n > b->n) - (a->n < b->n);
}

static struct gaps find_gaps(const struct ranges *ns, struct listing *listing, enum store least) {
    if (listing->count > 0)
        qsort(listing->table, listing->count, sizeof *listing->table, by_n);
    struct gaps gaps = {0};
    size_t t = 0;
    for (const struct range *range = ns->range; range < ns->range + ns->count; range++) {
        uint64_t next = range->first;
        for (; t < listing->count && listing->table[t].n <= range->last; t++) {
            if (listing->table[t].store < least)
                continue;
            gaps_add(&gaps, next, listing->table[t].n - 1);
            next = (uint64_t)listing->table[t].n + 1;
        }
        gaps_add(&gaps, next, range->last);
    }
    return gaps;
}

/* The user has left the game or n open, and so does the command. */
static zeck_status advise_in_general(const struct request *request, const struct gaps *gaps,
                                     zeck_error *error) {
    const struct game *game = request->game;
    char command[ADVICE_SIZE];
    advice_command(request->folders.name[0], game ? game : &(struct game){.name = "GAME"},
                   request_store(request), gaps->count ? gaps->text : "N", command);
    error_write(error, "no table");
    if (game || gaps->count)
        error_append(error, " for %s%s", game ? game->name : "n=", gaps->text);
    advice_append_folders(&request->folders, error);
    error_append(error, "; run: %s", command);
    return ZECK_NOT_COVERED;
}

zeck_status gaps_advise(const struct gaps *gaps, const struct folders *folders,
                        const struct game *game, enum store store, zeck_error *error) {
    struct index index;
    if (gaps->count == 1 || index_init(&index, game, gaps->last, NULL) != ZECK_OK)
        return advise_missing(folders, (struct table_id){game, gaps->last, store}, error);
    error_write(error,
                "no table for %" PRIu64 " of the named n of %s (up to %" PRIu64 " positions each)",
                gaps->count, game->name, index_positions(&index, gaps->last));
    index_free(&index);
    char command[ADVICE_SIZE];
    advice_command(folders->name[0], game, store, gaps->text, command);
    advice_append_folders(folders, error);
    error_append(error, "; run: %s", command);
    return ZECK_NOT_COVERED;
}

static zeck_status advise_for_gaps(const struct request *request, const struct gaps *gaps,
                                   zeck_error *error) {
    enum store store = request_store(request);
    struct table_id richer = {request->game, gaps->first, store + 1};
    if (store == STORE_DEPTH || !folders_have_table(&request->folders, richer))
        return gaps_advise(gaps, &request->folders, request->game, store, error);
    error_write(error, "no %s table for %s n=%" PRIu32, store_name(store), richer.game->name,
                richer.n);
    advice_append_folders(&request->folders, error);
    error_append(error, ", but a richer one; leave out --store");
    return ZECK_NOT_COVERED;
}

zeck_status check_none_missing(const struct request *request, struct listing *listing,
                               enum store least, zeck_error *error) {
    struct gaps gaps = find_gaps(&request->ns, listing, least);
    if (gaps.count == 0 && listing->count > 0)
        return ZECK_OK;
    return request->game && gaps.count > 0 ? advise_for_gaps(request, &gaps, error)
                                           : advise_in_general(request, &gaps, error);
}
