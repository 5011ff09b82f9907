/* Finds what earlier builders left in a part: every range whose runs are all listed by sound
 * journals and pass their checksums. Nothing else in the file is trusted. */
#ifndef FORMAT_PART_RECOVERY_H
#define FORMAT_PART_RECOVERY_H

#include <stdatomic.h>

#include "format/part/contents.h"
#include "format/part/journal.h"

struct recovery {
    struct file file;
    struct runs runs;         /* reads what is kept */
    struct contents contents; /* its runs are sorted */
    uint64_t positions, losses;
    int block_level; /* the lowest that was used, or 0 */
    bool foreign;    /* the file is no part that this builder can carry on */
    bool finished;   /* it has meta pages, so it may be in use as a table */
    bool damaged;    /* more was lost than a kill explains */
};

/* Either may be NULL. */
struct scan_limits {
    const atomic_int *stop; /* the scan gives up, with some ranges missing, once this is nonzero */
    range_filter *wants;    /* the other ranges are left out */
    void *context;
};

/* Only reads. `recovery` must stay where it is, and be freed with contents_free. Messages lack a
 * subject: see file.h. */
zeck_status recovery_scan(struct recovery *recovery, int descriptor, struct table_id id,
                          struct scan_limits limits, zeck_error *error);

/* The same file's block level, from its last journal alone. */
int recovery_block_level(int descriptor, struct table_id id);

/* Cuts off what follows the last sound chunk, and repairs what LMDB will need of the others. */
zeck_status recovery_mend(const struct recovery *recovery, const struct part_file *file,
                          zeck_error *error);

/* The kept run that holds this index, or NULL. */
const struct run *recovery_run(const struct recovery *recovery, uint64_t index);

#endif
