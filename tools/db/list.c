/* zeck-db list, and the choice of tables that it shares with verify. */
#include <err.h>
#include <string.h>
#include <unistd.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/table/table.h"
#include "tools/db/request.h"

static bool is_wanted(const void *context, const struct listed *listed) {
    const struct request *request = context;
    return (!request->game || strcmp(listed->game, request->game->name) == 0) &&
           (request->ns.count == 0 || ranges_contain(&request->ns, listed->n)) &&
           (!request->one_store || listed->store == request->store);
}

zeck_status request_tables(const struct request *request, struct listing *listing,
                           zeck_error *error) {
    TRY(folders_list_with_strays(&request->folders, listing, error));
    listing_keep(listing, is_wanted, request);
    return ZECK_OK;
}

static zeck_status list_table(const struct listed *listed, struct output *output,
                              zeck_error *error) {
    if (listed->stray)
        return advise_stray(listed, error);
    struct game game;
    struct table *table = NULL;
    TRY(table_open(listed->folder, listed_identity(listed, &game), TABLE_PROBE, &table, error));
    output_summary(output, &game, listed->n, table_summary(table));
    output_text(output, store_name(listed->store));
    output_number(output, table_bytes(table));
    table_close(table);
    return ZECK_OK;
}

int db_list(const struct request *request) {
    static const char *const field[] = {SUMMARY_FIELDS, "store", "bytes", NULL};
    struct output output = {.out = stdout, .style = request->style, .field = field};
    struct listing listing;
    zeck_error error;
    int worst = command_report(request_tables(request, &listing, &error), &error);
    if (worst == ZECK_OK)
        output_header(&output);
    for (size_t f = 0; worst == ZECK_OK && f < request->folders.count; f++)
        if (access(request->folders.name[f], F_OK) != 0)
            warnx("there is no folder %s", request->folders.name[f]);
    for (size_t t = 0; t < listing.count; t++) {
        int code = command_report(list_table(&listing.table[t], &output, &error), &error);
        if (listing.table[t].stray != STRAY_MISNAMED && code > worst)
            worst = code;
    }
    listing_free(&listing);
    return worst;
}
