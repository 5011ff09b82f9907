/* All that zeck-build and zeck-build-mpi do. */
#ifndef BUILDER_COMMAND_BUILD_COMMAND_H
#define BUILDER_COMMAND_BUILD_COMMAND_H

#include "builder/ranks/ranks.h"

/* Every rank calls it. Only rank 0 reads the arguments, prints, or returns an exit code but 0. */
int build_command(struct ranks ranks, int argc, char **argv);

/* If a signal stopped the work, ends the process by that signal. Otherwise returns the code. */
int build_command_end(int exit_code);

#endif
