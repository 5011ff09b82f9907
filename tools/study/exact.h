/* Runs an exact computation for each n: within the memory there is, on several threads, with
 * progress, and printing in order. */
#ifndef TOOLS_STUDY_EXACT_H
#define TOOLS_STUDY_EXACT_H

#include "tools/study/fold/random_length.h"
#include "tools/study/study.h"

struct exact {
    bool visits_all;     /* positions, and so needs the index, and can share one n among threads */
    const char *way_out; /* what to do about an n that cannot fit; may be NULL */

    /* Both grow with n. The work is counted as `compute` counts its progress. */
    double (*bytes)(const struct study *study, uint32_t n);
    double (*work)(const struct study *study, uint32_t n);

    /* `compute` runs on any thread, and takes n and the progress from the job. `print`
     * follows if it succeeded, one n at a time, and frees whatever the result holds. */
    size_t result_size;
    zeck_status (*compute)(const struct study *study, struct fold_job job, void *result,
                           zeck_error *error);
    void (*print)(struct study *study, uint32_t n, void *result);
};

/* Opens study->index if it is needed, and refuses a largest n that cannot fit. */
zeck_status exact_prepare(struct study *study, const struct exact *exact, uint32_t largest,
                          zeck_error *error);

/* For each of study->ns, once prepared. */
zeck_status exact_run(struct study *study, const struct exact *exact, zeck_error *error);

/* The work of any fold, and the memory of the one for moments. */
double exact_positions(const struct study *study, uint32_t n);
double exact_moments_bytes(const struct study *study, uint32_t n);

static inline struct fold_job exact_job(struct study *study, uint32_t n) {
    return (struct fold_job){&study->index, n, &study->progress, study->threads,
                             .memory = (double)study->memory};
}

#endif
