/* Evaluates a question over one span, a batch at a time.
 *
 * The span's bounds decide how. A node that they settle is not computed, nor is what only it needs.
 * If all the rest fit in 32 bits, the vector loops compute them, and the plain evaluator is asked
 * only whether a zero divisor is reached. Otherwise it does all the work. */
#ifndef QUERY_SCAN_EVALUATOR_H
#define QUERY_SCAN_EVALUATOR_H

#include "query/scan/lanes.h"
#include "query/scan/walk.h"

struct evaluator;

/* Close it even after a failure. */
zeck_status evaluator_open(const struct question *question, const struct source *source,
                           const struct lane_loops *loops, bool always_plain,
                           struct evaluator **evaluator, zeck_error *error);
void evaluator_close(struct evaluator *evaluator);

/* Turns to the span that the walk has just given. */
void evaluator_start(struct evaluator *evaluator, const struct walk *walk, const struct span *span);

/* Evaluates the span's next batch->count positions, from batch->first, whose values are from `at`
 * on in a decoded frame. If an expression fails, the batch ends before that position. */
zeck_status evaluator_next(struct evaluator *evaluator, const void *values, size_t at,
                           struct lane_batch *batch, zeck_error *error);

#endif
