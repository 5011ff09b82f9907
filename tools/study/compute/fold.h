/* The one fold over a game: gives every position of n a value, made from those of its successors.
 * Lengths and random games differ only in what a value is. */
#ifndef TOOLS_STUDY_COMPUTE_FOLD_H
#define TOOLS_STUDY_COMPUTE_FOLD_H

#include "format/cli/progress.h"
#include "format/game/index.h"

/* A value of all zero bytes stands for "no successor". */
struct fold {
    size_t size; /* of one value, in bytes */

    /* Adds each of some values to its counterpart. The order of additions must not matter. */
    void (*merge)(void *restrict into, const void *restrict from, size_t bytes);

    /* Turns the sum over a position's moves into the position's own value. */
    void (*settle)(void *value, size_t size);
};

/* The positions to fold: those of n, in the index's game. */
struct fold_job {
    const struct index *index;
    uint32_t n;
    struct progress *progress; /* counts positions; may be NULL */
};

/* The bytes that fold_positions takes. It grows with n. */
double fold_memory(const struct index *index, uint32_t n, size_t value_size);

/* Stores the opening's value and, unless `all` is NULL, every value there, in index order. */
zeck_status fold_positions(const struct fold *fold, struct fold_job job, void *opening, void *all,
                           zeck_error *error);

/* The same value for one position, by trying every game from it, so only for one near the end. */
zeck_status fold_search(const struct fold *fold, const struct game *game,
                        const zeck_position *position, void *value, zeck_error *error);

#endif
