/* Holds a command against the memory and the disk. A refusal is ZECK_SYSTEM, and says what is
 * needed, what there is and what would fit. */
#ifndef BUILDER_COMMAND_BUDGET_H
#define BUILDER_COMMAND_BUDGET_H

#include "builder/table/fit.h"
#include "format/cli/ranges.h"

/* For before any work starts. It looks only at the tables still to be built. */
zeck_status budget_check(const struct build_config *config, const struct ranges *ns,
                         struct limits limits, zeck_error *error);

/* How to build or resume one table. If that exists already, it takes no memory. */
zeck_status budget_fit(const struct build_config *config, uint32_t n, struct limits limits,
                       struct fit *fit, zeck_error *error);

#endif
