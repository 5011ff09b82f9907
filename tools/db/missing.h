/* Finds the tables that a request names and the folder lacks, and says how to build them. */
#ifndef TOOLS_DB_MISSING_H
#define TOOLS_DB_MISSING_H

#include "tools/db/request.h"

/* Returns ZECK_NOT_COVERED if the listing is empty, or has no table that stores at least `least`
 * for some n of the request. It sorts the listing by n. */
zeck_status check_none_missing(const struct request *request, struct listing *listing,
                               enum store least, zeck_error *error);

/* Some n that have no table, as zeck-build takes them. The text has as many as fit. */
struct gaps {
    uint64_t count;
    uint32_t first, last;
    char text[200];
};

/* Ranges come in rising order. An empty one adds nothing. */
void gaps_add(struct gaps *gaps, uint64_t first, uint64_t last);

/* Gives the command that builds them, and returns ZECK_NOT_COVERED. */
zeck_status gaps_advise(const struct gaps *gaps, const struct folders *folders,
                        const struct game *game, enum store store, zeck_error *error);

#endif
