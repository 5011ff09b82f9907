/* An order for checking a table's tasks, which are equal ranges of the index, in which a cache of
 * decoded frames serves many of their successors. It changes the speed, and never the verdict. */
#ifndef TOOLS_DB_VERIFY_TASK_ORDER_H
#define TOOLS_DB_VERIFY_TASK_ORDER_H

#include "format/game/index.h"

/* Sets *order to a list of all the tasks, for the caller to free. The cache holds the values of
 * `cached` positions. */
zeck_status task_order(const struct index *index, uint32_t n, uint64_t task_positions,
                       uint64_t cached, uint64_t **order, zeck_error *error);

#endif
