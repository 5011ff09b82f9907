/* zeck-query's command line. */
#ifndef QUERY_COMMAND_ARGUMENTS_H
#define QUERY_COMMAND_ARGUMENTS_H

#include "format/base/folders.h"
#include "query/reply/reply.h"

struct arguments {
    struct folders folders;
    const char *game; /* NULL unless given */
    struct reply_form form;
    bool json, header, end_mark;
    uint64_t cache_bytes;
    uint64_t threads;               /* 0 unless given */
    const char *field[COLUMNS + 1]; /* the columns' names, ending in NULL */
    int positions;
    char *const *position;
};

/* Returns false, with the exit code, if there is no more to do: after --help, or a mistake. */
bool arguments_parse(struct arguments *arguments, int argc, char **argv, int *exit_code);

#endif
