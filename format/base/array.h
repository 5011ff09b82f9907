/* Arrays that grow by doubling. */
#ifndef FORMAT_BASE_ARRAY_H
#define FORMAT_BASE_ARRAY_H

#include <stdlib.h>

#include "format/base/error.h"

/* Makes room for one item after `count`, which implies the room, so no field holds that.
 * Returns NULL, and leaves `items` alone, on failure. */
static inline void *array_grow(void *items, size_t count, size_t item_size) {
    if (count & (count - 1))
        return items;
    return reallocarray(items, count ? 2 * count : 1, item_size);
}

/* Memory that is used again and again, for results of sizes not known beforehand. */
struct array {
    void *bytes;
    size_t capacity;
};

/* Makes room for `size` bytes, keeping those that are there. */
static inline zeck_status array_reserve(struct array *array, size_t size, zeck_error *error) {
    if (size <= array->capacity)
        return ZECK_OK;
    void *bytes = reallocarray(array->bytes, 2, size);
    if (!bytes)
        return FAIL_BYTES(error, "the answers", 2 * size);
    *array = (struct array){bytes, 2 * size};
    return ZECK_OK;
}

#endif
