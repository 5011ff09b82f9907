/* What the user asked of zeck-db. */
#ifndef TOOLS_DB_REQUEST_H
#define TOOLS_DB_REQUEST_H

#include "format/cli/output.h"
#include "format/cli/ranges.h"
#include "format/table/folder.h"
#include "tools/scanning/scanning.h"

struct request {
    struct folders folders;
    const struct game *game; /* NULL for every game */
    struct ranges ns;        /* empty for every n */
    bool one_store;
    enum store store;
    enum output_style style;
    int threads;
    bool quiet;

    /* verify */
    bool rules;
    uint64_t sample; /* 0 for every position */
    uint64_t seed;

    /* count and export; each text may be NULL */
    const char *where, *by, *only;
    uint32_t max_piece;
    uint64_t limit;
    bool raw, heights;
};

/* What a table that is exported, or is to be built, must store at least. */
static inline enum store request_store(const struct request *request) {
    return request->one_store ? request->store : STORE_OUTCOME;
}

/* Whether a depth table is to stand in for one of outcomes. */
static inline bool request_drops_depths(const struct request *request) {
    return request->one_store && !store_has_depths(request->store);
}

/* Opens a scan of the positions that the request keeps. Close it even after a failure. */
zeck_status request_scan(const struct request *request, struct scanning *scanning,
                         zeck_error *error);

zeck_status export_raw(const struct request *request, zeck_error *error);

/* The finished tables, and the strays, that the request covers. */
zeck_status request_tables(const struct request *request, struct listing *listing,
                           zeck_error *error);

/* Returns ZECK_NOT_COVERED if the listing is empty, or has no table that stores at least `least`
 * for some n of the request. It sorts the listing by n. */
zeck_status check_none_missing(const struct request *request, struct listing *listing,
                               enum store least, zeck_error *error);

/* Each prints its own messages, and returns the exit code. */
int db_list(const struct request *request);
int db_verify(const struct request *request);
int db_count(const struct request *request);
int db_export(const struct request *request);

#endif
