/* What the API's JSON needs besides the rows of format/cli/output.h. */
#ifndef TOOLS_SERVE_API_JSON_H
#define TOOLS_SERVE_API_JSON_H

#include "format/cli/output.h"

/* A writer of objects with the named fields. */
#define JSON_ROWS(stream, ...)                                                                     \
    ((struct output){                                                                              \
        .out = (stream), .style = OUTPUT_JSON, .field = (const char *const[]){__VA_ARGS__, NULL}})

/* Call before each item of an array, with the number that came before it. */
static inline void json_item(FILE *out, size_t before) {
    if (before > 0)
        putc_unlocked(',', out);
}

/* Writes {"error": message}, whatever bytes the message quotes from a request. */
void json_error(FILE *out, const char *message);

#endif
