#include "query/expression/bounds.h"

#include <sys/param.h>

static const struct bounds overflowing = {INT64_MIN, INT64_MAX, true};

static struct bounds unite(struct bounds a, struct bounds b) {
    return (struct bounds){MIN(a.low, b.low), MAX(a.high, b.high), a.may_fail || b.may_fail};
}

static struct bounds at_corner(enum operation operation, int64_t left, int64_t right) {
    struct result result = operation_apply(operation, left, right);
    return result.failure ? overflowing : bounds_between(result.value, result.value);
}

/* For an operation that only rises or only falls with each operand, while the other is held. */
static struct bounds at_corners(enum operation operation, struct bounds a, struct bounds b) {
    return unite(unite(at_corner(operation, a.low, b.low), at_corner(operation, a.low, b.high)),
                 unite(at_corner(operation, a.high, b.low), at_corner(operation, a.high, b.high)));
}

static struct bounds of_sum(struct bounds a, struct bounds b) {
    struct bounds sum = {0};
    bool overflows = __builtin_add_overflow(a.low, b.low, &sum.low) ||
                     __builtin_add_overflow(a.high, b.high, &sum.high);
    return overflows ? overflowing : sum;
}

static struct bounds of_difference(struct bounds a, struct bounds b) {
    struct bounds difference = {0};
    bool overflows = __builtin_sub_overflow(a.low, b.high, &difference.low) ||
                     __builtin_sub_overflow(a.high, b.low, &difference.high);
    return overflows ? overflowing : difference;
}

/* The divisors have one sign. */
static struct bounds of_remainder(struct bounds a, struct bounds b) {
    if (b.low == b.high && (uint64_t)a.high - (uint64_t)a.low < INT64_MAX) {
        int64_t first = operation_apply(OP_MODULO, a.low, b.low).value;
        int64_t last = operation_apply(OP_MODULO, a.high, b.low).value;
        if (last - first == a.high - a.low) /* it has not wrapped round */
            return bounds_between(first, last);
    }
    if (b.low < 0)
        return bounds_between(b.low + 1, 0);
    return bounds_between(0, a.low >= 0 ? MIN(a.high, b.high - 1) : b.high - 1);
}

static struct bounds of_division(enum operation operation, struct bounds a, struct bounds b) {
    if (!bounds_hold(b, 0))
        return operation == OP_DIVIDE ? at_corners(operation, a, b) : of_remainder(a, b);
    struct bounds bounds = of_division(operation, a, bounds_between(1, MAX(b.high, 1)));
    if (b.low < 0)
        bounds = unite(bounds, of_division(operation, a, bounds_between(b.low, -1)));
    bounds.may_fail = true;
    return bounds;
}

static bool always_true(struct bounds bounds) {
    return !bounds_hold(bounds, 0);
}

static bool ever_true(struct bounds bounds) {
    return bounds.low != 0 || bounds.high != 0;
}

static struct bounds of_operation(enum operation operation, struct bounds a, struct bounds b) {
    bool always_equal = a.low == b.high && a.high == b.low;
    bool ever_equal = a.low <= b.high && b.low <= a.high;
    switch (operation) {
    case OP_ADD:
        return of_sum(a, b);
    case OP_SUBTRACT:
        return of_difference(a, b);
    case OP_MULTIPLY:
        return at_corners(operation, a, b);
    case OP_MIN:
        return bounds_between(MIN(a.low, b.low), MIN(a.high, b.high));
    case OP_MAX:
        return bounds_between(MAX(a.low, b.low), MAX(a.high, b.high));
    case OP_EQUAL:
        return bounds_between(always_equal, ever_equal);
    case OP_UNEQUAL:
        return bounds_between(!ever_equal, !always_equal);
    case OP_LESS:
        return bounds_between(a.high < b.low, a.low < b.high);
    case OP_AT_MOST:
        return bounds_between(a.high <= b.low, a.low <= b.high);
    case OP_AND:
        return bounds_between(always_true(a) && always_true(b), ever_true(a) && ever_true(b));
    case OP_OR:
        return bounds_between(always_true(a) || always_true(b), ever_true(a) || ever_true(b));
    default:
        return of_division(operation, a, b);
    }
}

static struct bounds combine(enum operation operation, struct bounds left, struct bounds right) {
    bool settled =
        (operation == OP_AND && !ever_true(left)) || (operation == OP_OR && always_true(left));
    struct bounds bounds = of_operation(operation, left, right);
    bounds.may_fail |= left.may_fail || (right.may_fail && !settled);
    return bounds;
}

void bounds_find(const struct expressions *expressions, const struct bounds variable[VARIABLES],
                 struct bounds *bounds) {
    for (int at = 0; at < expressions->count; at++) {
        const struct node *node = &expressions->node[at];
        if (node_has_operands(node))
            bounds[at] = combine(node->operation, bounds[node->left], bounds[node->right]);
        else if (node->operation == OP_VARIABLE)
            bounds[at] = variable[node->number];
        else
            bounds[at] = bounds_between(node->number, node->number);
    }
}
