/* The rows that answer one position. */
#ifndef QUERY_COMMAND_REPLY_H
#define QUERY_COMMAND_REPLY_H

#include "format/cli/output.h"
#include "query/command/options.h"
#include "query/zeck.h"

struct replier {
    const struct options *options;
    const struct game *game;
    zeck_reader *reader;
    struct output output;
    bool lost; /* under -q, the answer */
};

zeck_status reply_to(struct replier *replier, const char *text, zeck_error *error);

/* A row with `error` in every column. */
void reply_with_error(struct replier *replier);

#endif
