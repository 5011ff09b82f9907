/* The HTTP response to one request: a file of the page, or a reply of the API. */
#ifndef TOOLS_SERVE_HTTP_RESPONSES_H
#define TOOLS_SERVE_HTTP_RESPONSES_H

#include <microhttpd.h>
#include <stdatomic.h>

#include "tools/serve/api/reader_pool.h"

/* What the server's threads share. */
struct responder {
    struct reader_pool readers;
    const char *cors;
    atomic_size_t unsent_bytes; /* of replies that clients have yet to take */
};

/* The path and the connection's arguments must still be percent-encoded. */
enum MHD_Result respond(struct responder *responder, struct MHD_Connection *connection,
                        const char *path);

enum MHD_Result respond_with_error(struct responder *responder, struct MHD_Connection *connection,
                                   unsigned code, const char *message);

#endif
