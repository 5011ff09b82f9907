/* Cuts the positions of n into spans, and leaves out those that the condition rules out.
 *
 * A span is the positions that share their heights above some bin, and whose height in that bin is
 * within a range. They are consecutive in the index. Halving that range, and going down a bin when
 * one height is left, narrows the bounds on every variable until they settle the condition. A span
 * is left out only if the condition is false all over it and cannot fail anywhere in it. */
#ifndef QUERY_SCAN_WALK_H
#define QUERY_SCAN_WALK_H

#include "query/expression/bounds.h"
#include "query/scan/question.h"

struct span {
    uint64_t first, count;
    int bin;
    uint32_t shortest, tallest;
    uint32_t total; /* in bins 1..bin */
};

enum { WALK_HALVINGS = 20 };
_Static_assert(INDEX_MAX_N < 1 << WALK_HALVINGS, "so many halvings leave one height");

struct walk {
    const struct question *question;
    const struct source *source;
    int bins;
    struct bounds *bounds;             /* of each node, over the latest span */
    struct bounds variable[VARIABLES]; /* the same; above the span's bin, each height is exact */
    int pending;
    struct span stack[WALK_HALVINGS * ZECK_MAX_BIN];
};

/* It starts with nothing to walk. Free it even after a failure. */
zeck_status walk_init(struct walk *walk, const struct question *question,
                      const struct source *source, zeck_error *error);
void walk_free(struct walk *walk);

/* Sets out over every position, and bounds each node over them all. */
void walk_whole(struct walk *walk);

/* Sets out over the span that another walk has just given. */
void walk_within(struct walk *walk, const struct walk *outer, const struct span *span);

/* Gives the next span in index order, or returns false. None is longer than `longest`, or
 * than `longest_unsettled` if its bounds leave the condition open. */
bool walk_next(struct walk *walk, uint64_t longest, uint64_t longest_unsettled, struct span *span);

/* The first position of the latest span. */
void walk_position(const struct walk *walk, const struct span *span, zeck_position *position);

#endif
