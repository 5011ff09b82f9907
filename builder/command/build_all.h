/* Builds all the tables of a command, group by group, and reports on each. */
#ifndef BUILDER_COMMAND_BUILD_ALL_H
#define BUILDER_COMMAND_BUILD_ALL_H

#include "builder/command/build_options.h"
#include "builder/table/fit.h"

/* Returns the exit code. It ends early, with its work saved, once *stop turns nonzero. */
int build_all(const struct build_config *config, const struct build_options *options,
              struct limits limits, atomic_int *stop);

#endif
