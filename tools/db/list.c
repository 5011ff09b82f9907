/* zeck-db list: a row for each table. */
#include <err.h>
#include <unistd.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/table/table.h"
#include "tools/db/request.h"

static zeck_status list_table(const struct listed *listed, struct output *output,
                              zeck_error *error) {
    if (listed->stray)
        return advise_stray(listed, error);
    struct game game;
    struct table *table = NULL;
    struct fault file = {.folder = listed->folder, .id = listed_identity(listed, &game)};
    TRY(advise_on_file(file, table_open(file.folder, file.id, TABLE_PROBE, &table, error), error));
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
