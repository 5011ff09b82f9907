/* The page and all its answers for some n, as one file. page/exported.js reads them. */
#ifndef TOOLS_SERVE_PAGE_EXPORT_H
#define TOOLS_SERVE_PAGE_EXPORT_H

#include "tools/serve/settings.h"

/* A file of that name is replaced only by a whole one. */
zeck_status page_export(const struct settings *settings, zeck_error *error);

#endif
