/* Finds what earlier builders left in a part: every range whose runs are all listed by sound
 * journals and pass their checksums. Nothing else in the file is trusted. */
#ifndef FORMAT_PART_RECOVERY_H
#define FORMAT_PART_RECOVERY_H

#include <stdatomic.h>

#include "format/part/contents.h"

struct recovery {
    struct file file;
    struct contents contents; /* what is kept */
    struct runs runs;         /* reads what is selected of that */
    struct run *selected;     /* sorted; during the scan, those of the range in hand */
    size_t selected_count;
    uint64_t positions, losses;
    int block_level; /* the lowest that was used, or 0 */
    bool foreign;    /* the file is no part that this builder can carry on */
    bool finished;   /* it has meta pages, so it may be in use as a table */
    bool damaged;    /* more was lost than a kill explains */
};

/* Picks ranges of indices, stored ones or their runs. It must pick any that contains one which it
 * picks. With no function, it picks them all. */
struct range_filter {
    bool (*picks)(void *context, uint64_t first, uint64_t count);
    void *context;
};

/* Only reads the file, and only the ranges that `filter` picks. Gives up, with some missing, once
 * *stop is nonzero. `recovery` must stay where it is, and be freed even after a failure. Messages
 * lack a subject: see file.h. */
zeck_status recovery_scan(struct recovery *recovery, const struct part_file *file,
                          struct range_filter filter, const atomic_int *stop, zeck_error *error);
void recovery_free(struct recovery *recovery);

/* Makes the kept runs that `filter` picks readable, and forgets the others. */
zeck_status recovery_select(struct recovery *recovery, struct range_filter filter,
                            zeck_error *error);

/* A part's block level, from its last journal alone. */
int recovery_block_level(int descriptor, struct table_id id);

/* Cuts off what follows the last sound chunk, and repairs what LMDB will need of the others. */
zeck_status recovery_mend(const struct recovery *recovery, const struct part_file *file,
                          zeck_error *error);

/* The selected run that holds this index, or NULL. */
const struct run *recovery_run(const struct recovery *recovery, uint64_t index);

#endif
