/* The JSON API, which knows nothing of HTTP. docs/exploring.md describes its replies. */
#ifndef TOOLS_SERVE_API_API_H
#define TOOLS_SERVE_API_API_H

#include <stdio.h>

#include "tools/serve/api/reader_pool.h"

/* The parts of /api/GAME/POSITION/VIEW?list=&x=&y=, decoded. Each is NULL if it is absent. */
struct api_call {
    const char *game, *position, *view;
    const char *list, *x, *y;
};

/* Writes the reply, which is to be dropped on failure. The message is then fit for a stranger: it
 * names no path. What the server's owner should know goes to standard error. */
zeck_status api_reply(struct reader_pool *pool, const struct api_call *call, FILE *out,
                      zeck_error *error);

#endif
