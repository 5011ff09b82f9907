/* Arrays that grow by doubling. The count implies the room, so no field holds that. */
#ifndef FORMAT_BASE_ARRAY_H
#define FORMAT_BASE_ARRAY_H

#include <stdlib.h>

/* Makes room for one item after `count`. Returns NULL, and leaves `items` alone, on failure. */
static inline void *array_grow(void *items, size_t count, size_t item_size) {
    if (count & (count - 1))
        return items;
    return reallocarray(items, count ? 2 * count : 1, item_size);
}

#endif
