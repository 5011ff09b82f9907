/* Goes between plain values, in index order, and blocks as the builder lays them out. It does so a
 * position at a time, to be a check on the product's ways. */
#ifndef TESTS_SUPPORT_PLAIN_BLOCKS_H
#define TESTS_SUPPORT_PLAIN_BLOCKS_H

#include "format/part/part.h"

/* An index that reaches id.n, and lasts until one of another game or a larger n is asked for. */
const struct index *index_for(struct table_id id);

/* Both go over the block's indices. A value is a depth, or 1 for a loss and 0 for a win. */
void block_write(const struct solved_block *block, const struct index *index,
                 const uint16_t *values);
void block_read(const struct solved_block *block, const struct index *index, uint16_t *values);

/* One block for the whole table, in which only a range is filled in, from values in the form that
 * a table gives them. */
struct solved_block *range_block(struct table_id id, uint64_t first, uint64_t count,
                                 const void *values);
void range_block_free(struct solved_block *block);

/* part_worker_open and part_store, for such values. */
zeck_status worker_open(struct part *part, struct table_id id, struct part_worker **worker);
zeck_status worker_store(struct part_worker *worker, struct table_id id, uint64_t first,
                         uint64_t count, uint64_t losses, const void *values);

#endif
