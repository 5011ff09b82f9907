/* The rows that answer one position, for zeck-query and zeck-serve. */
#ifndef QUERY_REPLY_REPLY_H
#define QUERY_REPLY_REPLY_H

#include <stdbool.h>

#include "format/cli/output.h"
#include "query/zeck.h"

enum column { COLUMN_POSITION, COLUMN_OUTCOME, COLUMN_DEPTH, COLUMN_MOVE, COLUMN_NEXT, COLUMNS };

#define REPLY_FIELDS "position", "outcome", "depth", "move", "next"

enum reply { REPLY_BEST, REPLY_MOVES, REPLY_LINE, REPLY_EXIT_CODE };

struct reply_form {
    enum reply reply;
    zeck_list list;
    int columns;
    enum column column[COLUMNS];
};

struct replier {
    struct reply_form form;
    const zeck_game *game;
    zeck_reader *reader;
    struct output output;
    bool lost; /* under -q, the answer */
};

zeck_status reply_to(struct replier *replier, const char *text, zeck_error *error);

/* What a row of REPLY_BEST needs to know, and that row for a position which has been answered. */
zeck_ask reply_ask(const struct reply_form *form);
void reply_with_choice(struct replier *replier, const char *text, zeck_choice choice);

/* A row with `error` in every column. */
void reply_with_error(struct replier *replier);

#endif
