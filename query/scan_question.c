/* The calls that put a scan's question together. */
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "query/reader.h"
#include "query/scan.h"

/* What a call that fails must put back. */
static zeck_status undo_on_failure(zeck_scan *scan, const struct question *before,
                                   zeck_status status) {
    struct question *question = &scan->question;
    if (status == ZECK_OK)
        return ZECK_OK;
    while (question->keys > before->keys)
        free(scan->key_name[--question->keys]);
    question->condition = before->condition;
    question->expressions.count = before->expressions.count;
    return status;
}

static zeck_status add_condition(struct question *question, const char *text, zeck_error *error) {
    struct parsed parsed;
    int count = 0;
    TRY(expressions_parse(&question->expressions, text, 1, &parsed, &count, error));
    return question_narrow(question, parsed.node, error);
}

zeck_status zeck_scan_where(zeck_scan *scan, const char *condition, zeck_error *error) {
    scan_reset(scan);
    struct question before = scan->question;
    return undo_on_failure(scan, &before, add_condition(&scan->question, condition, error));
}

static zeck_status add_keys(zeck_scan *scan, const char *text, int most, zeck_error *error) {
    struct question *question = &scan->question;
    struct parsed parsed[ZECK_MAX_KEYS];
    int count = 0;
    TRY(expressions_parse(&question->expressions, text, most, parsed, &count, error));
    if (question->keys + count > ZECK_MAX_KEYS)
        return FAIL(error, ZECK_BAD_INPUT, "classes have at most %d keys", ZECK_MAX_KEYS);
    for (int p = 0; p < count; p++) {
        scan->key_name[question->keys] = expression_on_one_line(parsed[p].start, parsed[p].end);
        if (!scan->key_name[question->keys])
            return FAIL_MEMORY(error, "an expression");
        question->key[question->keys++] = parsed[p].node;
    }
    return ZECK_OK;
}

zeck_status zeck_scan_by(zeck_scan *scan, const char *keys, zeck_error *error) {
    scan_reset(scan);
    struct question before = scan->question;
    return undo_on_failure(scan, &before, add_keys(scan, keys, ZECK_MAX_KEYS, error));
}

static zeck_status add_axis(zeck_scan *scan, const char *text, int *bin, zeck_error *error) {
    TRY(add_keys(scan, text, 1, error));
    const struct question *question = &scan->question;
    const struct node *node = &question->expressions.node[question->key[question->keys - 1]];
    if (node->operation != OP_VARIABLE || node->number < 2 || node->number > ZECK_MAX_BIN)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the axes of a slice are heights from h2 up, as the ones take up the rest; "
                    "'%.80s' is not one",
                    scan->key_name[question->keys - 1]);
    *bin = (int)node->number;
    return ZECK_OK;
}

static zeck_status fix_variable(struct question *question, int variable, int64_t value,
                                zeck_error *error) {
    int node = 0;
    int number = 0;
    TRY(expressions_variable(&question->expressions, variable, &node, error));
    TRY(expressions_number(&question->expressions, value, &number, error));
    TRY(expressions_join(&question->expressions, OP_EQUAL, node, number, &node, error));
    return question_narrow(question, node, error);
}

static zeck_status add_slice(zeck_scan *scan, const zeck_position *through, const char *x,
                             const char *y, zeck_error *error) {
    const struct game *game = &scan->database->game.rules;
    int x_bin = 0;
    int y_bin = 0;
    TRY(position_check(game, through, error));
    TRY(add_axis(scan, x, &x_bin, error));
    TRY(add_axis(scan, y, &y_bin, error));
    if (x_bin == y_bin)
        return FAIL(error, ZECK_BAD_INPUT, "both axes of the slice are h%d; change one", x_bin);
    for (int bin = game_top_bin(game, through->n); bin > 1; bin--)
        if (bin != x_bin && bin != y_bin)
            TRY(fix_variable(&scan->question, bin, through->height[bin], error));
    return fix_variable(&scan->question, VARIABLE_N, through->n, error);
}

zeck_status zeck_scan_slice(zeck_scan *scan, const zeck_position *through, const char *x,
                            const char *y, zeck_error *error) {
    scan_reset(scan);
    struct question before = scan->question;
    return undo_on_failure(scan, &before, add_slice(scan, through, x, y, error));
}
