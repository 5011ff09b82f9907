/* zeck-query's command line. */
#ifndef QUERY_COMMAND_OPTIONS_H
#define QUERY_COMMAND_OPTIONS_H

#include <stdbool.h>

#include "format/table/folder.h"

enum column { COLUMN_POSITION, COLUMN_OUTCOME, COLUMN_DEPTH, COLUMN_MOVE, COLUMN_NEXT, COLUMNS };

enum reply { REPLY_BEST, REPLY_MOVES, REPLY_LINE, REPLY_EXIT_CODE };

struct options {
    struct folders folders;
    const char *game; /* NULL unless given */
    enum reply reply;
    zeck_list list;
    bool json, header, end_mark;
    uint64_t cache_bytes;
    int columns;
    enum column column[COLUMNS];
    const char *field[COLUMNS + 1]; /* the columns' names, ending in NULL */
    int positions;
    char *const *position;
};

/* Returns false, with the exit code, if there is no more to do: after --help, or a mistake. */
bool options_parse(struct options *options, int argc, char **argv, int *exit_code);

#endif
