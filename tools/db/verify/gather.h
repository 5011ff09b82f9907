/* Gathers, for each position of a range, the best of the values that its stretches lead to. */
#ifndef TOOLS_DB_VERIFY_GATHER_H
#define TOOLS_DB_VERIFY_GATHER_H

#include "tools/db/verify/referee.h"
#include "tools/db/verify/stretches.h"

/* `best` ends up laid out as decoded values are. An outcome is set if any stretch leads to a loss.
 * A depth is that of the nearest loss, or else of the furthest win. */
struct gathering {
    struct referee *referee; /* for its table and its cache */
    uint32_t count;
    void *best; /* of gather_size bytes */
    zeck_status status;
    zeck_error *error;
};

size_t gather_size(enum store store, uint32_t count);

void gather_start(struct gathering *gathering);

/* Its context is the gathering. After a failure it does nothing. */
stretch_sink gather_stretches;

/* Returns the first failure to read the table. */
zeck_status gather_finish(struct gathering *gathering);

#endif
