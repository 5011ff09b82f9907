/* --plan and --largest: what tables would take, told without building them. */
#ifndef BUILDER_COMMAND_PLANNING_H
#define BUILDER_COMMAND_PLANNING_H

#include "builder/command/build_options.h"
#include "builder/table/fit.h"

/* Prints the rows, and warns of the n that are past `limits` or the free disk. */
zeck_status planning_print(const struct build_config *config, const struct build_options *options,
                           struct limits limits, zeck_error *error);

#endif
