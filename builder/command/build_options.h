/* The command line of zeck-build. */
#ifndef BUILDER_COMMAND_BUILD_OPTIONS_H
#define BUILDER_COMMAND_BUILD_OPTIONS_H

#include "format/cli/output.h"
#include "format/cli/ranges.h"
#include "format/table/folder.h"

struct build_options {
    const char *game, *simd; /* NULL unless given */
    struct folders folders;
    enum store store;
    uint64_t threads, ranks, level, memory; /* 0 unless given */
    double hours, checkpoint_seconds;       /* likewise */
    bool plan, largest, quiet;
    enum output_style style;
    struct ranges ns;
};

/* Returns false if the command is over, with its exit code. Otherwise the caller frees `ns`. */
bool build_options_parse(struct build_options *options, int argc, char **argv, int *exit_code);

#endif
