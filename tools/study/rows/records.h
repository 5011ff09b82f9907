/* Reads back the rows that a command printed: JSON Lines, or cells under a header, parted by tabs,
 * commas, semicolons, bars or spaces. */
#ifndef TOOLS_STUDY_ROWS_RECORDS_H
#define TOOLS_STUDY_ROWS_RECORDS_H

#include <stddef.h>

#include "zeck_types.h"

struct record_format {
    const char *const *field; /* as the command prints them, ending in NULL; at most 16 */
    unsigned optional;        /* a bit for each field that may be left out */

    /* Gets a text for each field, which it may change. A JSON list comes without its brackets. */
    zeck_status (*take)(void *context, size_t line, char *const *cell, zeck_error *error);
    void *context;
};

/* "-" is standard input. Skips blank lines, comments, and a title above the first header. A
 * failure names the file and the line. */
zeck_status records_read(const char *path, const struct record_format *format, zeck_error *error);

#endif
