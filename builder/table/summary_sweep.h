/* A sweep that stores no values, and is saved in checkpoints. Every rank runs it. */
#ifndef BUILDER_TABLE_SUMMARY_SWEEP_H
#define BUILDER_TABLE_SUMMARY_SWEEP_H

#include "builder/table/config.h"
#include "format/part/checkpoint.h"
#include "format/part/part.h"

/* For rank 0, once it holds the part. It warns of a damaged checkpoint, and takes it for none. */
zeck_status summary_find_checkpoint(struct checkpoint *checkpoint,
                                    const struct build_config *config, uint32_t n,
                                    const struct progress_hooks *hooks, zeck_error *error);

/* Goes on from the checkpoint at `layer`, unless that is 0. One that cannot be saved is only warned
 * of. Only rank 0 has the part, and the others give NULL. */
zeck_status summary_sweep(struct table_work *work, const struct part *part, uint32_t layer,
                          zeck_error *error);

#endif
