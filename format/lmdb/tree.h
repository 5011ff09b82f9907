/* Reads LMDB's B+ tree without trusting it.
 *
 * Every table is an LMDB file, but LMDB has no page checksums, and follows a damaged page into a
 * crash. Checking the pages on a lookup's path finds the record on the way, so readers do only
 * that. */
#ifndef FORMAT_LMDB_TREE_H
#define FORMAT_LMDB_TREE_H

#include <stdbool.h>

#include "format/base/file.h"

enum { KEY_MAX_SIZE = 9 };

struct key {
    size_t size;
    uint8_t byte[KEY_MAX_SIZE];
};

struct record {
    struct key key;
    uint64_t offset; /* of the value in the file; the value lies wholly inside it */
    uint32_t size;
};

struct root {
    uint64_t page;
    int depth; /* 0 for an empty tree */
};

struct tree {
    struct file file;
    uint32_t page_size;
    uint64_t pages;
    struct root records, free_pages;
};

/* Reads both meta pages of `file`, and takes the later. */
zeck_status tree_open(struct tree *tree, struct file file, zeck_error *error);

/* Finds the record with the greatest key that is not above `key`. If there is none, the record's
 * key is empty. A key longer than any in a table is cut to KEY_MAX_SIZE. */
zeck_status tree_floor(const struct tree *tree, struct key key, struct record *record,
                       zeck_error *error);

int key_compare(const struct key *a, const struct key *b);

typedef zeck_status record_visitor(void *context, const struct record *record, zeck_error *error);

/* Checks every page, so that LMDB itself may safely read or extend the file: keys are in order,
 * and no page has two uses. Shows each record to `visit`, unless that is NULL. */
zeck_status tree_check(const struct tree *tree, record_visitor *visit, void *context,
                       zeck_error *error);

#endif
