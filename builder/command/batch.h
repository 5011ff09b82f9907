/* Builds all the tables of a command, group by group, and reports on each. */
#ifndef BUILDER_COMMAND_BATCH_H
#define BUILDER_COMMAND_BATCH_H

#include "builder/command/options.h"
#include "builder/table/fit.h"

/* Returns the exit code. It ends early, with its work saved, once *stop turns nonzero. */
int batch_run(const struct order *order, const struct options *options, struct limits limits,
              const atomic_int *stop);

#endif
