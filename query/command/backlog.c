#include "query/command/backlog.h"

#include <string.h>
#include <sys/param.h>

#include "format/base/clock.h"

/* A pipe runs dry now and then, however fast its writer. So each line may wait for company, but for
 * less time than answering it alone would take. */
#define PATIENCE_A_LINE 5e-6

bool backlog_add(struct backlog *backlog, const char *line, uint64_t number) {
    if (backlog->count == 0) {
        backlog->bytes = 0;
        backlog->first_number = number;
        backlog->began = clock_seconds();
    }
    size_t size = strlen(line) + 1;
    if (backlog->count == ZECK_LARGE_BATCH ||
        backlog->bytes + size > MIN(backlog->limit, sizeof backlog->text))
        return false;
    backlog->line[backlog->count++] = memcpy(backlog->text + backlog->bytes, line, size);
    backlog->bytes += size;
    return true;
}

double backlog_patience(const struct backlog *backlog) {
    double left = backlog->began + PATIENCE_A_LINE * (double)backlog->count - clock_seconds();
    return MAX(left, 0);
}
