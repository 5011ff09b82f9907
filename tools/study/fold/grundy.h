/* Sprague-Grundy values: each position's is the least number that none of its successors has. */
#ifndef TOOLS_STUDY_FOLD_GRUNDY_H
#define TOOLS_STUDY_FOLD_GRUNDY_H

#include "tools/study/fold/fold.h"

struct grundy {
    uint32_t value;   /* of the position that was asked about */
    uint32_t largest; /* of any position of its n */
};

/* The size of the values that grundy_solve folds. It grows with n. */
size_t grundy_size(const struct game *game, uint32_t n);

/* The position is one of job.n, in normal play. */
zeck_status grundy_solve(struct fold_job job, const zeck_position *position, struct grundy *grundy,
                         zeck_error *error);

#endif
