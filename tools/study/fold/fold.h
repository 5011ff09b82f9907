/* The one fold over a game: gives every position of n a value, made from those of its successors.
 * Lengths, random games and Grundy values differ only in what a value is. */
#ifndef TOOLS_STUDY_FOLD_FOLD_H
#define TOOLS_STUDY_FOLD_FOLD_H

#include "format/cli/progress.h"
#include "tools/study/fold/fold_queues.h"

struct fold {
    size_t size; /* of one value, in bytes */
    fold_merge *merge;
    fold_settle *settle;
    void (*plane)(struct fold_plane *plane); /* fold_plane, compiled with those two */
};

/* The positions to fold: those of n, in the index's game. */
struct fold_job {
    const struct index *index;
    uint32_t n;
    struct progress *progress; /* counts positions; may be NULL */
    int threads;               /* which make no difference to the result; 0 means 1 */
    double memory;             /* more threads than one are used only as far as this allows */
    struct fold_space *space;  /* may be NULL */
    fold_visit *visit;         /* may be NULL */
    void *context;
};

/* The bytes that fold_positions takes on one thread. It grows with n. */
double fold_memory(const struct index *index, uint32_t n, size_t value_size);

/* Stores the opening's value, unless that is NULL. An underflow on any thread raises FE_UNDERFLOW
 * on the caller's. */
zeck_status fold_positions(const struct fold *fold, struct fold_job job, void *opening,
                           zeck_error *error);

#endif
