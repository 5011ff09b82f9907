/* Tables that hold whatever a test likes, under sound checksums. They are written from DATA.md in
 * codecs 1 to 3, which can express any values. */
#ifndef TESTS_SUPPORT_FORGED_H
#define TESTS_SUPPORT_FORGED_H

#include "format/game/store.h"

/* Replaces the table's file in the current folder. `values` are `count` decoded values, which are
 * cut into runs of one frame of `frame` positions. */
void forged_write(struct table_id id, const struct summary *summary, const void *values,
                  uint64_t count, uint32_t frame);

#endif
