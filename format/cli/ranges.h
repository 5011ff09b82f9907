/* The values of n on a command line: N, A..B, A-B, or several of these. */
#ifndef FORMAT_CLI_RANGES_H
#define FORMAT_CLI_RANGES_H

#include <stdbool.h>
#include <stddef.h>

#include "zeck_types.h"

/* Ascending and disjoint, whatever order they were typed in. */
struct ranges {
    size_t count;
    struct range {
        uint32_t first, last;
    } * range;
};

/* Each n is from 1 to ZECK_MAX_TOTAL. No arguments give an empty set. */
zeck_status ranges_parse(struct ranges *ranges, int count, char *const *arguments,
                         zeck_error *error);
void ranges_free(struct ranges *ranges);

/* Adds first..last, which must start no lower than any range added before. */
zeck_status ranges_add(struct ranges *ranges, uint32_t first, uint32_t last, zeck_error *error);

enum { RANGES_TEXT_SIZE = 400 };

/* Writes as many of the n as fit, for a shell to pass to a command, and returns how many. */
uint64_t ranges_print(const struct ranges *ranges, char text[RANGES_TEXT_SIZE]);

/* The smallest n above `after`, or 0: for (n = 0; (n = ranges_next(ranges, n));) */
uint32_t ranges_next(const struct ranges *ranges, uint32_t after);

/* 0 for an empty set. */
uint32_t ranges_largest(const struct ranges *ranges);

uint64_t ranges_count(const struct ranges *ranges);

bool ranges_contain(const struct ranges *ranges, uint32_t n);

#endif
