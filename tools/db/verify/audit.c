#include "tools/db/verify/audit.h"

#include <inttypes.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "tools/db/verify/referee.h"
#include "tools/db/verify/value_check.h"

static zeck_status check_opening(const struct table *table, const struct index *index,
                                 zeck_error *error) {
    struct referee referee;
    zeck_status status = referee_open(&referee, table, index, 0, error);
    if (status == ZECK_OK)
        status = referee_check_opening(&referee, error);
    referee_close(&referee);
    return status;
}

static zeck_status check_table(const struct table *table, struct value_check check,
                               zeck_error *error) {
    TRY(table_check_count(table, check.index, error));
    uint64_t expected = table_summary(table)->losses;
    uint64_t losses = expected;
    if (store_has_values(check.id.store))
        TRY(check_values(check, &losses, error));
    TRY(table_check_pages(table, error)); /* shows no progress, so not first */
    if (losses != expected)
        return FAIL_DAMAGED(error, "it holds %" PRIu64 " losses, and its summary says %" PRIu64,
                            losses, expected);
    return check_opening(table, check.index, error);
}

zeck_status audit_table(const struct request *request, const char *folder, struct table_id id,
                        struct progress *progress, zeck_error *error) {
    struct table *table = NULL;
    struct fault file = {.folder = folder, .id = id};
    TRY(advise_on_file(file, table_open(folder, id, TABLE_SCAN, &table, error), error));
    struct index index;
    zeck_status status = index_init(&index, id.game, id.n, error);
    if (status == ZECK_OK) {
        struct value_check check = {request, folder, id, &index, progress};
        status = check_table(table, check, error);
        index_free(&index);
    }
    advise_on_table(table, NULL, status, error);
    table_close(table);
    return status;
}
