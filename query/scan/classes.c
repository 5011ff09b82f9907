#include "query/scan/classes.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/base/random.h"

static int64_t *row_of(const struct classes *classes, size_t row) {
    return classes->rows + row * (classes->keys + 2);
}

static int compare_keys(const void *left, const void *right, void *classes) {
    const int64_t *a = left;
    const int64_t *b = right;
    for (size_t k = 0; k < ((const struct classes *)classes)->keys; k++)
        if (a[k] != b[k])
            return a[k] < b[k] ? -1 : 1;
    return 0;
}

/* The key's slot, or the empty one where it belongs. */
static uint32_t *find_slot(struct classes *classes, const int64_t *key) {
    uint64_t hash = 0;
    for (size_t k = 0; k < classes->keys; k++)
        hash = random_next(&(uint64_t){hash ^ (uint64_t)key[k]});
    for (;; hash++) {
        uint32_t *slot = &classes->slot[hash & (classes->slots - 1)];
        if (*slot == 0 || compare_keys(row_of(classes, *slot - 1), key, classes) == 0)
            return slot;
    }
}

static zeck_status grow(struct classes *classes, zeck_error *error) {
    size_t slots = classes->slots ? 2 * classes->slots : 16;
    size_t bytes = slots / 2 * (classes->keys + 2) * sizeof *classes->rows;
    int64_t *rows = realloc(classes->rows, bytes);
    if (!rows)
        return FAIL_BYTES(error, "the classes", bytes);
    classes->rows = rows;
    uint32_t *slot = calloc(slots, sizeof *slot);
    if (!slot)
        return FAIL_BYTES(error, "the classes", bytes);
    free(classes->slot);
    classes->slot = slot;
    classes->slots = slots;
    for (size_t row = 0; row < classes->count; row++)
        *find_slot(classes, row_of(classes, row)) = (uint32_t)row + 1;
    return ZECK_OK;
}

zeck_status classes_add(struct classes *classes, const int64_t *key, int64_t positions,
                        int64_t losses, zeck_error *error) {
    if (2 * classes->count == classes->slots)
        TRY(grow(classes, error));
    uint32_t *slot = find_slot(classes, key);
    if (*slot == 0) {
        if (classes->count == ZECK_MAX_CLASSES)
            return FAIL(error, ZECK_BAD_INPUT,
                        "there are over %d classes; narrow the condition, or take coarser keys "
                        "such as h1 / 10",
                        ZECK_MAX_CLASSES);
        int64_t *row = row_of(classes, classes->count);
        memcpy(row, key, classes->keys * sizeof *key);
        row[classes->keys] = row[classes->keys + 1] = 0;
        *slot = (uint32_t)++classes->count;
    }
    int64_t *counts = row_of(classes, *slot - 1) + classes->keys;
    counts[0] += positions;
    counts[1] += losses;
    return ZECK_OK;
}

zeck_status classes_absorb(struct classes *classes, struct classes *from, zeck_error *error) {
    for (size_t at = 0; at < from->count; at++) {
        const int64_t *row = row_of(from, at);
        TRY(classes_add(classes, row, row[from->keys], row[from->keys + 1], error));
    }
    classes_free(from);
    return ZECK_OK;
}

void classes_sort(struct classes *classes) {
    free(classes->slot);
    classes->slot = NULL;
    if (classes->count > 0)
        qsort_r(classes->rows, classes->count, (classes->keys + 2) * sizeof *classes->rows,
                compare_keys, classes);
}

void classes_free(struct classes *classes) {
    free(classes->rows);
    free(classes->slot);
    *classes = (struct classes){.keys = classes->keys};
}
