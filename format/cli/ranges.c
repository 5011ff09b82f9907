#include "format/cli/ranges.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"

/* Returns where the digits end, or NULL if there are none. An overflow reads as UINT64_MAX. */
static const char *read_number(const char *text, uint64_t *number) {
    char *end = NULL;
    if (isdigit((unsigned char)*text))
        *number = strtoull(text, &end, 10);
    return end;
}

static zeck_status parse_range(const char *text, struct range *range, zeck_error *error) {
    uint64_t first = 0;
    const char *end = read_number(text, &first);
    uint64_t last = first;
    if (end && strncmp(end, "..", 2) == 0)
        end = read_number(end + 2, &last);
    else if (end && *end == '-')
        end = read_number(end + 1, &last);

    if (!end || *end)
        return FAIL(error, ZECK_BAD_INPUT,
                    "cannot read '%.80s' as n; write it in plain digits, as 600, 1..300 or 1-300",
                    text);
    if (first == 0)
        return FAIL(error, ZECK_BAD_INPUT, "'%.80s': n starts at 1", text);
    if (first > ZECK_MAX_TOTAL || last > ZECK_MAX_TOTAL)
        return FAIL(error, ZECK_BAD_INPUT, "'%.80s' is past the limit on n, %" PRIu32, text,
                    ZECK_MAX_TOTAL);
    if (first > last)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the range '%.80s' runs backwards; write %" PRIu64 "..%" PRIu64, text, last,
                    first);
    *range = (struct range){(uint32_t)first, (uint32_t)last};
    return ZECK_OK;
}

static int by_first(const void *left, const void *right) {
    const struct range *a = left;
    const struct range *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

static void merge_overlaps(struct ranges *ranges) {
    qsort(ranges->range, ranges->count, sizeof *ranges->range, by_first);
    size_t kept = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        struct range next = ranges->range[i];
        if (kept == 0 || next.first > ranges->range[kept - 1].last)
            ranges->range[kept++] = next;
        else if (next.last > ranges->range[kept - 1].last)
            ranges->range[kept - 1].last = next.last;
    }
    ranges->count = kept;
}

zeck_status ranges_parse(struct ranges *ranges, int count, char *const *arguments,
                         zeck_error *error) {
    *ranges = (struct ranges){(size_t)count, calloc((size_t)count + 1, sizeof *ranges->range)};
    if (!ranges->range)
        return FAIL_MEMORY(error, "the list of n");
    for (int i = 0; i < count; i++) {
        zeck_status status = parse_range(arguments[i], &ranges->range[i], error);
        if (status != ZECK_OK) {
            ranges_free(ranges);
            return status;
        }
    }
    merge_overlaps(ranges);
    return ZECK_OK;
}

void ranges_free(struct ranges *ranges) {
    free(ranges->range);
    *ranges = (struct ranges){0};
}

uint32_t ranges_next(const struct ranges *ranges, uint32_t after) {
    size_t low = 0; /* becomes the first range that ends above `after` */
    for (size_t high = ranges->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (after < ranges->range[middle].last)
            high = middle;
        else
            low = middle + 1;
    }
    if (low == ranges->count)
        return 0;
    return after < ranges->range[low].first ? ranges->range[low].first : after + 1;
}

uint32_t ranges_largest(const struct ranges *ranges) {
    return ranges->count ? ranges->range[ranges->count - 1].last : 0;
}

uint64_t ranges_count(const struct ranges *ranges) {
    uint64_t count = 0;
    for (size_t i = 0; i < ranges->count; i++)
        count += ranges->range[i].last - ranges->range[i].first + 1;
    return count;
}

bool ranges_contain(const struct ranges *ranges, uint32_t n) {
    return n > 0 && ranges_next(ranges, n - 1) == n;
}
