/* The API's three replies about a position. One that would be too much work is ZECK_BAD_INPUT, and
 * its message names the command that has no such limit. */
#ifndef TOOLS_SERVE_API_VIEWS_H
#define TOOLS_SERVE_API_VIEWS_H

#include <stdio.h>

#include "query/zeck.h"

struct view {
    FILE *out;
    const zeck_database *database;
    const zeck_game *game;
    zeck_reader *reader;
    zeck_position position;
};

/* zeck-query's row, with the position's bins, its moves, and the rules that they play. */
zeck_status view_position(const struct view *view, zeck_error *error);

/* The rows of zeck-query --line. */
zeck_status view_line(const struct view *view, zeck_error *error);

/* The rows of zeck-study map --from. */
zeck_status view_map(const struct view *view, const char *x, const char *y, zeck_error *error);

#endif
