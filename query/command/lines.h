/* Splits standard input into lines, in fixed memory. Unlike stdio it tells its caller when the next
 * line needs a read, which is when a coprocess must flush its replies. */
#ifndef QUERY_COMMAND_LINES_H
#define QUERY_COMMAND_LINES_H

#include <stdbool.h>
#include <stddef.h>

#include "zeck_types.h"

enum { LINE_MAX_BYTES = 64 << 10, LINES_BUFFER_BYTES = 4 * LINE_MAX_BYTES };

/* Start with all zeros. */
struct lines {
    uint64_t number;   /* of the line taken last, from 1 */
    bool ended;        /* the input has nothing beyond the buffer */
    size_t start, end; /* of the bytes not yet taken */
    bool after_return; /* so a line feed next is the rest of a CRLF */
    bool too_long;     /* the start of the line in hand has been dropped */
    char buffer[LINES_BUFFER_BYTES + 1];
};

struct line {
    char *text;        /* without its end; it lasts until the next lines_read */
    const char *fault; /* NULL, or why the line cannot be used */
};

/* Takes the next whole line from the buffer, if there is one. Lines end in LF, CRLF or CR. */
bool lines_take(struct lines *lines, struct line *line);

/* Whether more input, or its end, comes within so many seconds. */
bool lines_arrive(double seconds);

/* Waits for more input. Call it once lines_take has failed. */
zeck_status lines_read(struct lines *lines, zeck_error *error);

#endif
