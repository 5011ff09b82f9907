#include "format/cli/ranges.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/array.h"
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

zeck_status ranges_add(struct ranges *ranges, uint32_t first, uint32_t last, zeck_error *error) {
    if (ranges->count == 0 || first - 1 > ranges_largest(ranges)) {
        struct range *grown = array_grow(ranges->range, ranges->count, sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error, "the list of n");
        ranges->range = grown;
        grown[ranges->count++] = (struct range){first, last};
    }
    ranges->range[ranges->count - 1].last = MAX(last, ranges_largest(ranges));
    return ZECK_OK;
}

zeck_status ranges_parse(struct ranges *ranges, int count, char *const *arguments,
                         zeck_error *error) {
    *ranges = (struct ranges){0};
    struct range *typed = calloc((size_t)count + 1, sizeof *typed);
    if (!typed)
        return FAIL_MEMORY(error, "the list of n");
    zeck_status status = ZECK_OK;
    for (int i = 0; i < count && status == ZECK_OK; i++)
        status = parse_range(arguments[i], &typed[i], error);
    qsort(typed, (size_t)count, sizeof *typed, by_first);
    for (int i = 0; i < count && status == ZECK_OK; i++)
        status = ranges_add(ranges, typed[i].first, typed[i].last, error);
    free(typed);
    if (status != ZECK_OK)
        ranges_free(ranges);
    return status;
}

void ranges_free(struct ranges *ranges) {
    free(ranges->range);
    *ranges = (struct ranges){0};
}

/* Each range but the first also takes the gap before it. */
static int n_to_range(const void *key, const void *element) {
    uint32_t n = *(const uint32_t *)key;
    const struct range *range = element;
    return n > range->last ? 1 : -(n <= range[-1].last);
}

/* The first range that reaches n, which is at most the largest. */
static const struct range *range_reaching(const struct ranges *ranges, uint32_t n) {
    const struct range *later =
        bsearch(&n, ranges->range + 1, ranges->count - 1, sizeof *later, n_to_range);
    return later ? later : ranges->range;
}

uint32_t ranges_next(const struct ranges *ranges, uint32_t after) {
    return after < ranges_largest(ranges) ? MAX(after + 1, range_reaching(ranges, after + 1)->first)
                                          : 0;
}

uint64_t ranges_print(const struct ranges *ranges, char text[RANGES_TEXT_SIZE]) {
    enum { WORD_SIZE = sizeof " $(seq 4294967295 2 4294967295)", SHORTEST_SEQ = 4 };
    uint64_t written = 0;
    char *at = stpcpy(text, "");
    for (uint32_t n = 0, last = 0;
         text + RANGES_TEXT_SIZE - at >= WORD_SIZE && (n = ranges_next(ranges, last));) {
        at = stpcpy(at, written ? " " : "");
        uint64_t count = 1;
        for (last = n; ranges_next(ranges, last) == (uint64_t)last + 2; last += 2)
            count++;
        if (count >= SHORTEST_SEQ) {
            at += sprintf(at, "$(seq %" PRIu32 " 2 %" PRIu32 ")", n, last);
        } else {
            last = range_reaching(ranges, n)->last;
            count = last - n + 1;
            at += sprintf(at, "%" PRIu32, n);
            at += count > 1 ? sprintf(at, "..%" PRIu32, last) : 0;
        }
        written += count;
    }
    return written;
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
