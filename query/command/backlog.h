/* Lines that have been read and wait for their answers, to be asked as one large batch. */
#ifndef QUERY_COMMAND_BACKLOG_H
#define QUERY_COMMAND_BACKLOG_H

#include <stdbool.h>

#include "query/zeck.h"

enum { BACKLOG_TEXT_BYTES = 64 << 20 };

/* Its pages take memory only as they are filled. */
struct backlog {
    size_t count, bytes;
    uint64_t limit;        /* on those bytes of text, if it is below their room */
    uint64_t first_number; /* of its consecutive lines */
    double began;          /* when the first came, in seconds */
    char *line[ZECK_LARGE_BATCH];
    zeck_result result[ZECK_LARGE_BATCH];
    char text[BACKLOG_TEXT_BYTES];
};

/* Returns false if it is full. */
bool backlog_add(struct backlog *backlog, const char *line, uint64_t number);

/* How many more seconds it is worth waiting for input, or 0. */
double backlog_patience(const struct backlog *backlog);

#endif
