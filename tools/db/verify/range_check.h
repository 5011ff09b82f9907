/* Checks a range of positions against the rules, a move at a time for all of them at once. Like the
 * plain check in referee.h, it shares nothing with the builder's kernels or their geometry. */
#ifndef TOOLS_DB_VERIFY_RANGE_CHECK_H
#define TOOLS_DB_VERIFY_RANGE_CHECK_H

#include "tools/db/verify/gather.h"

/* `stored` and `best` are room for gather_size bytes each, and the range's values are left in
 * `stored`. If any break the rules, the message names the first. */
zeck_status range_check(struct referee *referee, uint64_t first, uint32_t count, void *stored,
                        void *best, zeck_error *error);

#endif
