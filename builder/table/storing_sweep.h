/* A sweep that stores its values in a part. Every rank runs it. */
#ifndef BUILDER_TABLE_STORING_SWEEP_H
#define BUILDER_TABLE_STORING_SWEEP_H

#include "builder/table/config.h"
#include "format/part/part.h"

/* Only rank 0 has the part, and the others give NULL. If it is `resumed`, they read it too. */
zeck_status storing_sweep(struct table_work *work, struct part *part, bool resumed,
                          zeck_error *error);

#endif
