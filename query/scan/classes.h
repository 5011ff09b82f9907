/* Counts of positions and losses, by the values of some keys. */
#ifndef QUERY_SCAN_CLASSES_H
#define QUERY_SCAN_CLASSES_H

#include "zeck_types.h"

/* Start with all zeros but `keys`. The rows are those of zeck_classes. */
struct classes {
    size_t keys, count;
    int64_t *rows;
    size_t slots;   /* a power of two, with room for half as many rows */
    uint32_t *slot; /* a hash table of rows, counted from 1 */
};

/* Fails past ZECK_MAX_CLASSES. */
zeck_status classes_add(struct classes *classes, const int64_t *key, int64_t positions,
                        int64_t losses, zeck_error *error);

/* Adds the classes of `from`, and empties it. */
zeck_status classes_absorb(struct classes *classes, struct classes *from, zeck_error *error);

/* Nothing may be added afterwards. */
void classes_sort(struct classes *classes);

/* Leaves it empty. */
void classes_free(struct classes *classes);

#endif
