/* Judges a table's values by the plain rules, one move at a time. It shares nothing with the
 * builder's kernels, so it can catch their mistakes. Each thread needs a referee of its own. */
#ifndef TOOLS_DB_VERIFY_REFEREE_H
#define TOOLS_DB_VERIFY_REFEREE_H

#include "format/game/index.h"
#include "format/table/cache.h"
#include "format/table/table.h"

struct referee {
    const struct table *table;
    struct table_id id;
    const struct index *index;
    struct decoder *decoder;
    struct cache cache;
};

/* Close it even after a failure. */
zeck_status referee_open(struct referee *referee, const struct table *table,
                         const struct index *index, size_t cache_bytes, zeck_error *error);
void referee_close(struct referee *referee);

/* The decoded frame that holds an index. It lasts until the referee's next call. */
zeck_status referee_find_frame(struct referee *referee, uint64_t index,
                               const struct cached_frame **cached, zeck_error *error);

/* Checks that a position's value follows from those of its successors. */
zeck_status referee_check_position(struct referee *referee, const zeck_position *position,
                                   zeck_error *error);

/* Checks the summary's winner and first moves against the rules, and against any values. */
zeck_status referee_check_opening(struct referee *referee, zeck_error *error);

#endif
