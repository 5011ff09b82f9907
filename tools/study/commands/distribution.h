/* The distribution of a random game's length, beside its Gaussian. */
#ifndef TOOLS_STUDY_COMMANDS_DISTRIBUTION_H
#define TOOLS_STUDY_COMMANDS_DISTRIBUTION_H

#include "tools/study/fold/random_length.h"
#include "tools/study/study.h"

/* Fills study->series afresh, printing it only under --histogram, and writes any plot. */
zeck_status distribution_show(struct study *study, uint32_t n, const struct histogram *histogram,
                              zeck_error *error);

#endif
