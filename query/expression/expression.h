/* Expressions about a position, as docs/expressions.md describes them.
 *
 * Several expressions share one list of nodes, in which each comes after its operands and none
 * stands twice. So an expression is the number of its last node, and one pass evaluates them all.
 */
#ifndef QUERY_EXPRESSION_EXPRESSION_H
#define QUERY_EXPRESSION_EXPRESSION_H

#include <stdbool.h>
#include <stddef.h>

#include "zeck_types.h"

enum { EXPRESSION_MAX_BYTES = 4096, EXPRESSION_MAX_NESTING = 64, EXPRESSION_MAX_NODES = 16384 };

/* A height is numbered by its bin, and the other variables follow. */
enum variable {
    VARIABLE_N = ZECK_MAX_BIN + 1,
    VARIABLE_TOP,
    VARIABLE_PIECES,
    VARIABLE_LOSS,
    VARIABLE_DEPTH,
    VARIABLES
};

/* The parser writes all else in terms of these. */
enum operation {
    OP_NUMBER,
    OP_VARIABLE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_MIN,
    OP_MAX,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_AND,
    OP_OR,
};

struct node {
    enum operation operation;
    int left, right;
    int64_t number; /* or the variable */
};

static inline bool node_has_operands(const struct node *node) {
    return node->operation > OP_VARIABLE;
}

static inline bool node_divides(const struct node *node) {
    return node->operation == OP_DIVIDE || node->operation == OP_MODULO;
}

/* Start with all zeros. To forget the latest nodes, lower the count. */
struct expressions {
    int count;
    struct node *node;
};

/* Each sets *added to the node's number. They fail past EXPRESSION_MAX_NODES. */
zeck_status expressions_number(struct expressions *expressions, int64_t number, int *added,
                               zeck_error *error);
zeck_status expressions_variable(struct expressions *expressions, int variable, int *added,
                                 zeck_error *error);
zeck_status expressions_join(struct expressions *expressions, enum operation operation, int left,
                             int right, int *added, zeck_error *error);
zeck_status expressions_not(struct expressions *expressions, int operand, int *added,
                            zeck_error *error);

bool expressions_name(const struct expressions *expressions, int variable);
void expressions_free(struct expressions *expressions);

/* An expression, and the part of a text that it was read from. */
struct parsed {
    int node;
    const char *start, *end;
};

/* Reads 1 to `most` expressions, parted by commas. A refusal marks the place and gives the mend. */
zeck_status expressions_parse(struct expressions *expressions, const char *text, int most,
                              struct parsed *parsed, int *count, zeck_error *error);

/* A copy of an expression that is fit to head a column. It has one plain space for each run of
 * them, no quote or backslash, and brackets if it would start with a sign, as a spreadsheet's
 * formula does. The caller frees it. NULL if there is no memory. */
char *expression_on_one_line(const char *start, const char *end);

/* ---- The plain evaluator, which defines what an expression means ---- */

enum failure { FAILURE_NONE, FAILURE_DIVISION, FAILURE_OVERFLOW };

struct result {
    int64_t value;
    enum failure failure;
};

/* Of an operation on two numbers. */
struct result operation_apply(enum operation operation, int64_t left, int64_t right);

/* Gives a result for each node. A failure spreads from an operand, the left one first, but not from
 * the right of an `and` or `or` that its left has settled. */
void expressions_evaluate(const struct expressions *expressions, const int32_t variable[VARIABLES],
                          struct result *result);

#endif
