/* Holds a command against the memory and the disk. A refusal is ZECK_SYSTEM, and says what is
 * needed, what there is and what would fit. */
#ifndef BUILDER_COMMAND_BUDGET_H
#define BUILDER_COMMAND_BUDGET_H

#include "builder/table/fit.h"
#include "builder/table/forecast.h"
#include "format/cli/ranges.h"

/* For before any work starts. It looks only at the tables still to be built. */
zeck_status budget_check(const struct build_config *config, const struct ranges *ns,
                         struct limits limits, zeck_error *error);

/* How to build or resume one table. If that exists already, it takes no memory. */
zeck_status budget_fit(const struct build_config *config, uint32_t n, struct limits limits,
                       struct fit *fit, zeck_error *error);

bool budget_is_missing(const struct build_config *config, uint32_t n);

/* What the missing tables have still to write. */
struct disk_need {
    uint64_t bytes;
    uint32_t first_over; /* the n at which the room runs out, or 0 */
};

struct disk_need budget_disk(const struct build_config *config, const struct ranges *ns,
                             struct trial trial, uint64_t room);

/* The largest n below `too_large` that passes a test which every smaller n passes too, or 0. */
typedef bool budget_test(const void *context, uint32_t n);
uint32_t budget_largest(uint32_t too_large, budget_test *test, const void *context);

#endif
