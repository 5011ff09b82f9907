/* How rank 0 has the other ranks share a table with it. They read no options and no environment of
 * their own, so they cannot disagree with it. */
#ifndef BUILDER_TABLE_ASSIGNMENT_H
#define BUILDER_TABLE_ASSIGNMENT_H

#include "builder/table/config.h"
#include "format/part/part.h"

/* For rank 0, which holds the part. A summary goes on from its checkpoint at `layer`, unless that
 * is 0. */
zeck_status assignment_lead(struct table_work *work, struct part *part, uint32_t layer,
                            zeck_error *error);

/* The other ranks wait in the first, taking each assignment, until rank 0 calls the second. It is
 * rank 0 that reports their failures. */
void assignments_follow(struct ranks ranks, const struct progress_hooks *hooks);
void assignments_end(struct ranks ranks);

#endif
