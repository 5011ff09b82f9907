/* Copies the paused sweeps of all the ranks to a checkpoint, and back. Every rank makes the same
 * calls, and gets the same results. */
#ifndef BUILDER_TABLE_SWEEP_COPY_H
#define BUILDER_TABLE_SWEEP_COPY_H

#include "builder/sweep/sweep.h"
#include "format/part/checkpoint.h"
#include "format/part/part.h"

/* What a checkpoint would take now, of all the ranks together. */
uint64_t sweep_copy_size(struct sweep_state *sweep);

/* Replaces *last, in the folder too, unless it fails. Rank 0 gives its part, and if another builder
 * has taken that over, the result is ZECK_BUSY. */
zeck_status sweep_copy_save(struct sweep_state *sweep, const struct part *part,
                            struct checkpoint *last, zeck_error *error);

/* Fills a sweep that was opened at its layer. Returns ZECK_DAMAGED if it fails its checksums. */
zeck_status sweep_copy_load(struct sweep_state *sweep, const struct checkpoint *last,
                            zeck_error *error);

/* Writes the start of each rank's share and removes it again, for the caller to time. Returns the
 * bytes that were written. */
uint64_t sweep_copy_try_disk(struct sweep_state *sweep, const struct part *part,
                             const struct checkpoint *last, uint64_t bytes_a_rank);

#endif
