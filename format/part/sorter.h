/* Sorts a list that grows with the table, in memory that does not: each full batch goes, sorted, to
 * a file with no name. */
#ifndef FORMAT_PART_SORTER_H
#define FORMAT_PART_SORTER_H

#include <stdio.h>

#include "zeck_types.h"

/* The items in a batch. Only a table of several gigabytes has more runs. */
enum { SORTER_BATCH = 1 << 18 };

/* Set the first four, and leave the rest zero. */
struct sorter {
    const char *folder; /* for the file */
    size_t item_size, batch;
    int (*compare)(const void *, const void *);

    uint64_t count;
    char *items; /* those after the last full batch */
    FILE *file;
};

/* After a failure, the list is good only for clearing. */
zeck_status sorter_add(struct sorter *sorter, const void *item, zeck_error *error);

/* Shows the items in order, until a visit fails. More may be added afterwards. */
typedef zeck_status item_visitor(void *context, const void *item, zeck_error *error);
zeck_status sorter_visit(struct sorter *sorter, item_visitor *visit, void *context,
                         zeck_error *error);

/* Leaves it empty. */
void sorter_clear(struct sorter *sorter);

#endif
