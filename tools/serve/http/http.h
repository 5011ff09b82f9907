/* The server: its socket, its threads and its limits. */
#ifndef TOOLS_SERVE_HTTP_HTTP_H
#define TOOLS_SERVE_HTTP_HTTP_H

#include "tools/serve/settings.h"

/* Prints the address, and serves until SIGINT or SIGTERM. */
zeck_status http_serve(const struct settings *settings, zeck_error *error);

#endif
