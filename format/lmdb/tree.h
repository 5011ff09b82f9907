/* Reads LMDB's B+ tree without trusting it.
 *
 * Every table is an LMDB file, but LMDB has no page checksums, and follows a damaged page into a
 * crash. Checking the pages on a lookup's path finds the record on the way, so readers do only
 * that. */
#ifndef FORMAT_LMDB_TREE_H
#define FORMAT_LMDB_TREE_H

#include "format/lmdb/page.h"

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
