/* Shares numbered tasks among threads. Each thread takes consecutive tasks for as long as it can,
 * so that what it has cached stays of use, and then the later half of the longest share left. */
#ifndef TOOLS_DB_VERIFY_SHARES_H
#define TOOLS_DB_VERIFY_SHARES_H

#include "zeck_types.h"

typedef zeck_status task_work(void *context, int thread, uint64_t task, zeck_error *error);

/* Does tasks 0 to tasks - 1, in the order listed, if that is not NULL. Returns the failure of the
 * lowest task that fails, whatever the order and the timing; higher tasks may be left undone. */
zeck_status shares_run(uint64_t tasks, const uint64_t *order, int threads, task_work *work,
                       void *context, zeck_error *error);

#endif
