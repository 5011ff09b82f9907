/* Sizes and times as people write them. */
#ifndef FORMAT_CLI_AMOUNTS_H
#define FORMAT_CLI_AMOUNTS_H

#include "zeck_types.h"

/* Reads a size such as 512M, 1.5G or 8GiB. The units are powers of 1024. */
zeck_status size_parse(const char *what, const char *text, uint64_t *bytes, zeck_error *error);

/* Returned by value, to be used in place: printf("%s", size_words(bytes).text) */
struct words {
    char text[32];
};

struct words size_words(uint64_t bytes);     /* "4.2 GiB" */
struct words duration_words(double seconds); /* "3m05s" */

#endif
