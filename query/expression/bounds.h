/* What an expression can come to over many positions, found by interval arithmetic. */
#ifndef QUERY_EXPRESSION_BOUNDS_H
#define QUERY_EXPRESSION_BOUNDS_H

#include "query/expression/expression.h"

/* They hold even where a division by zero is taken for one by 1, as the vector loops take it. */
struct bounds {
    int64_t low, high;
    bool may_fail;
};

static inline struct bounds bounds_between(int64_t low, int64_t high) {
    return (struct bounds){.low = low, .high = high};
}

static inline bool bounds_hold(struct bounds bounds, int64_t value) {
    return bounds.low <= value && value <= bounds.high;
}

/* Whether the value is known without evaluating anything. */
static inline bool bounds_are_exact(struct bounds bounds) {
    return bounds.low == bounds.high && !bounds.may_fail;
}

static inline bool bounds_fit_32_bits(struct bounds bounds) {
    return bounds.low >= INT32_MIN && bounds.high <= INT32_MAX;
}

/* Gives bounds for each node. */
void bounds_find(const struct expressions *expressions, const struct bounds variable[VARIABLES],
                 struct bounds *bounds);

#endif
