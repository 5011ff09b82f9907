/* zeck-serve's command line. */
#ifndef TOOLS_SERVE_SETTINGS_H
#define TOOLS_SERVE_SETTINGS_H

#include "format/cli/command.h"
#include "format/cli/ranges.h"

struct settings {
    struct folders folders;

    const char *host;
    const char *cors; /* the one other origin that may call the API, or NULL */
    uint64_t port, threads, timeout;

    const char *export_file; /* NULL to serve */
    const char *game;
    struct ranges ns; /* the caller's to free */
};

/* Returns false, with the exit code, if there is no more to do: after --help, or a mistake. */
bool settings_parse(struct settings *settings, int argc, char **argv, int *exit_code);

#endif
