/* A random game's statistics against n, and the laws of growth fitted to them. */
#ifndef TOOLS_STUDY_COMMANDS_TREND_H
#define TOOLS_STUDY_COMMANDS_TREND_H

#include "tools/study/fold/random_length.h"
#include "tools/study/study.h"

/* Opens study->series for the statistics, with their errors if they come from playouts. */
zeck_status trend_open(struct study *study, zeck_error *error);

/* `playouts` is read only under --games. */
void trend_print(struct study *study, uint32_t n, const struct moments *moments,
                 const struct histogram *playouts);

/* Prints the fits and writes the plot, if they were asked for. */
zeck_status trend_finish(struct study *study, zeck_error *error);

#endif
