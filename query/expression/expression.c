#include "query/expression/expression.h"

#include <sys/param.h>

#include "format/base/array.h"
#include "format/base/error.h"

static bool nodes_are_equal(const struct node *a, const struct node *b) {
    return a->operation == b->operation && a->left == b->left && a->right == b->right &&
           a->number == b->number;
}

static zeck_status add_node(struct expressions *expressions, struct node node, int *added,
                            zeck_error *error) {
    /* It cannot stand before its operands. */
    for (*added = MAX(node.left, node.right); *added < expressions->count; ++*added)
        if (nodes_are_equal(&expressions->node[*added], &node))
            return ZECK_OK;
    if (expressions->count == EXPRESSION_MAX_NODES)
        return FAIL(error, ZECK_BAD_INPUT, "the expressions have over %d parts in all",
                    EXPRESSION_MAX_NODES);
    struct node *grown = array_grow(expressions->node, (size_t)expressions->count, sizeof node);
    if (!grown)
        return FAIL_MEMORY(error, "an expression");
    expressions->node = grown;
    expressions->node[expressions->count++] = node;
    return ZECK_OK;
}

zeck_status expressions_number(struct expressions *expressions, int64_t number, int *added,
                               zeck_error *error) {
    return add_node(expressions, (struct node){OP_NUMBER, .number = number}, added, error);
}

zeck_status expressions_variable(struct expressions *expressions, int variable, int *added,
                                 zeck_error *error) {
    return add_node(expressions, (struct node){OP_VARIABLE, .number = variable}, added, error);
}

zeck_status expressions_join(struct expressions *expressions, enum operation operation, int left,
                             int right, int *added, zeck_error *error) {
    return add_node(expressions, (struct node){operation, left, right, 0}, added, error);
}

zeck_status expressions_not(struct expressions *expressions, int operand, int *added,
                            zeck_error *error) {
    int zero = 0;
    TRY(expressions_number(expressions, 0, &zero, error));
    return expressions_join(expressions, OP_EQUAL, operand, zero, added, error);
}

bool expressions_name(const struct expressions *expressions, int variable) {
    for (int at = 0; at < expressions->count; at++)
        if (expressions->node[at].operation == OP_VARIABLE &&
            expressions->node[at].number == variable)
            return true;
    return false;
}

void expressions_free(struct expressions *expressions) {
    free(expressions->node);
    *expressions = (struct expressions){0};
}

/* Rounds down, so that a remainder has the divisor's sign. */
static struct result divide(enum operation operation, int64_t left, int64_t right) {
    if (right == 0)
        return (struct result){.failure = FAILURE_DIVISION};
    if (right == -1) /* C leaves INT64_MIN / -1 undefined */
        return operation == OP_DIVIDE ? operation_apply(OP_SUBTRACT, 0, left) : (struct result){0};
    int64_t remainder = left % right;
    bool rounded_up = remainder != 0 && (remainder < 0) != (right < 0);
    if (operation == OP_DIVIDE)
        return (struct result){.value = left / right - rounded_up};
    return (struct result){.value = rounded_up ? remainder + right : remainder};
}

struct result operation_apply(enum operation operation, int64_t left, int64_t right) {
    int64_t value = 0;
    bool overflows = false;
    switch (operation) {
    case OP_ADD:
        overflows = __builtin_add_overflow(left, right, &value);
        break;
    case OP_SUBTRACT:
        overflows = __builtin_sub_overflow(left, right, &value);
        break;
    case OP_MULTIPLY:
        overflows = __builtin_mul_overflow(left, right, &value);
        break;
    case OP_MIN:
        return (struct result){.value = MIN(left, right)};
    case OP_MAX:
        return (struct result){.value = MAX(left, right)};
    case OP_EQUAL:
        return (struct result){.value = left == right};
    case OP_UNEQUAL:
        return (struct result){.value = left != right};
    case OP_LESS:
        return (struct result){.value = left < right};
    case OP_AT_MOST:
        return (struct result){.value = left <= right};
    case OP_AND:
        return (struct result){.value = left && right};
    case OP_OR:
        return (struct result){.value = left || right};
    default:
        return divide(operation, left, right);
    }
    return (struct result){value, overflows ? FAILURE_OVERFLOW : FAILURE_NONE};
}

static struct result combine(enum operation operation, struct result left, struct result right) {
    bool settled = left.value ? operation == OP_OR : operation == OP_AND;
    if (left.failure)
        return left;
    if (right.failure && !settled)
        return right;
    return operation_apply(operation, left.value, right.value);
}

void expressions_evaluate(const struct expressions *expressions, const int32_t variable[VARIABLES],
                          struct result *result) {
    for (int at = 0; at < expressions->count; at++) {
        const struct node *node = &expressions->node[at];
        if (node_has_operands(node))
            result[at] = combine(node->operation, result[node->left], result[node->right]);
        else if (node->operation == OP_VARIABLE)
            result[at] = (struct result){.value = variable[node->number]};
        else
            result[at] = (struct result){.value = node->number};
    }
}
