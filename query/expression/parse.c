/* Reads expressions by recursive descent, with a function for each level of precedence. */
#include <stdlib.h>
#include <string.h>

#include "query/expression/expression.h"
#include "query/expression/mistakes.h"

#define NAMES "h1, h2, ..., n, top, pieces, win, loss, depth, abs, min and max"

struct parser {
    struct scan scan;
    struct expressions *expressions;
    int nesting;
};

typedef zeck_status level_parser(struct parser *parser, int *node);
static level_parser parse_implication, parse_negation, parse_signed;

/* A sign stands before any that it begins with. The wide ones are what pasting leaves. */
struct sign {
    const char *text;
    enum operation operation;
    bool swapped; /* its operands change places */
};

static const struct sign ors[] = {{"or", OP_OR, false}, {"||", OP_OR, false}, {0}};
static const struct sign ands[] = {{"and", OP_AND, false}, {"&&", OP_AND, false}, {0}};
static const struct sign tests[] = {{"==", OP_EQUAL, false},  {"!=", OP_UNEQUAL, false},
                                    {"≠", OP_UNEQUAL, false}, {"<=", OP_AT_MOST, false},
                                    {"≤", OP_AT_MOST, false}, {"<", OP_LESS, false},
                                    {">=", OP_AT_MOST, true}, {"≥", OP_AT_MOST, true},
                                    {">", OP_LESS, true},     {0}};
static const struct sign sums[] = {
    {"+", OP_ADD, false}, {"-", OP_SUBTRACT, false}, {"−", OP_SUBTRACT, false}, {0}};
static const struct sign products[] = {{"*", OP_MULTIPLY, false}, {"×", OP_MULTIPLY, false},
                                       {"·", OP_MULTIPLY, false}, {"/", OP_DIVIDE, false},
                                       {"%", OP_MODULO, false},   {0}};

static int word_length(const struct scan *scan) {
    return (int)strspn(scan->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
}

/* Takes a whole word, or a sign that does not begin a mistaken one. */
static bool take(struct parser *parser, const char *token) {
    struct scan rest = parser->scan;
    bool is_word = *token >= 'a' && *token <= 'z';
    if (!scan_word(&rest, token) || mistake_in_sign(&parser->scan) ||
        (is_word && word_length(&parser->scan) != (int)strlen(token)))
        return false;
    parser->scan = rest;
    return true;
}

static const struct sign *take_sign(struct parser *parser, const struct sign *signs) {
    for (; signs->text; signs++)
        if (take(parser, signs->text))
            return signs;
    return NULL;
}

static zeck_status refuse(const struct parser *parser, const char *wanted) {
    const char *mend = mistake_in_sign(&parser->scan);
    if (mend)
        return FAIL_MISTAKE(&parser->scan, "%s", mend);
    return FAIL_MISTAKE(&parser->scan, "expected %s", wanted);
}

/* For what follows a whole expression, and does not carry it on. */
static zeck_status refuse_rest(const struct parser *parser, const char *wanted) {
    bool operand = word_length(&parser->scan) > 0 || scan_peek(&parser->scan) == '(';
    return refuse(parser, operand ? "an operator, such as * for a product or 'and'" : wanted);
}

static zeck_status join(struct parser *parser, enum operation operation, int left, int right,
                        int *node) {
    return expressions_join(parser->expressions, operation, left, right, node, parser->scan.error);
}

static zeck_status invert(struct parser *parser, int *node) {
    return expressions_not(parser->expressions, *node, node, parser->scan.error);
}

static zeck_status negate(struct parser *parser, int operand, int *node) {
    int zero = 0;
    TRY(expressions_number(parser->expressions, 0, &zero, parser->scan.error));
    return join(parser, OP_SUBTRACT, zero, operand, node);
}

static zeck_status parse_nested(struct parser *parser, level_parser *parse, int *node) {
    if (parser->nesting == EXPRESSION_MAX_NESTING)
        return FAIL_MISTAKE(&parser->scan, "it is nested more than %d deep; drop some brackets",
                            EXPRESSION_MAX_NESTING);
    parser->nesting++;
    TRY(parse(parser, node));
    parser->nesting--;
    return ZECK_OK;
}

static zeck_status close_bracket(struct parser *parser) {
    return take(parser, ")") ? ZECK_OK : refuse_rest(parser, "')'");
}

/* Takes any digits, and returns false if their number is too large. */
static bool take_digits(struct scan *scan, int64_t *number) {
    bool fits = true;
    for (*number = 0; scan_sees_digit(scan); scan->at++)
        fits = fits && !__builtin_mul_overflow(*number, 10, number) &&
               !__builtin_add_overflow(*number, *scan->at - '0', number);
    return fits;
}

static zeck_status parse_number(struct parser *parser, int *node) {
    struct scan start = parser->scan;
    int64_t number = 0;
    if (!take_digits(&parser->scan, &number))
        return FAIL_MISTAKE(&start, "this number overflows; the largest is 2^63 - 1");
    scan_spaces(&parser->scan);
    return expressions_number(parser->expressions, number, node, start.error);
}

/* h3, or h_3 as papers have it. */
static zeck_status parse_height(struct parser *parser, int *node) {
    struct scan *scan = &parser->scan;
    struct scan rest = *scan;
    int length = word_length(scan);
    int64_t bin = 0;
    bool named = (scan_word(&rest, "h_") || scan_word(&rest, "h")) && scan_sees_digit(&rest);
    bool fits = take_digits(&rest, &bin);
    if (!named || rest.at != scan->at + length)
        return FAIL_MISTAKE(scan, "unknown name '%.*s'; the names are " NAMES,
                            length < 40 ? length : 40, scan->at);
    if (fits && bin == 0)
        return FAIL_MISTAKE(scan, "bins count from 1, so the ones are h1");
    *scan = rest;
    scan_spaces(scan);
    if (!fits || bin > ZECK_MAX_BIN)
        return expressions_number(parser->expressions, 0, node, scan->error);
    return expressions_variable(parser->expressions, (int)bin, node, scan->error);
}

static zeck_status parse_name(struct parser *parser, int *node) {
    static const char *const names[] = {"n", "top", "pieces", "loss", "depth"};
    zeck_error *error = parser->scan.error;
    for (int variable = VARIABLE_N; variable < VARIABLES; variable++)
        if (take(parser, names[variable - VARIABLE_N]))
            return expressions_variable(parser->expressions, variable, node, error);
    if (!take(parser, "win"))
        return parse_height(parser, node);
    TRY(expressions_variable(parser->expressions, VARIABLE_LOSS, node, error));
    return invert(parser, node);
}

static zeck_status parse_first_argument(struct parser *parser, int *node) {
    if (!take(parser, "("))
        return refuse(parser, "'(', as in abs(h1 - h2) or min(h1, h2)");
    return parse_nested(parser, parse_implication, node);
}

static zeck_status parse_abs(struct parser *parser, int *node) {
    int negated = 0;
    TRY(parse_first_argument(parser, node));
    TRY(close_bracket(parser));
    TRY(negate(parser, *node, &negated));
    return join(parser, OP_MAX, *node, negated, node);
}

static zeck_status parse_extreme(struct parser *parser, enum operation operation, int *node) {
    TRY(parse_first_argument(parser, node));
    if (scan_peek(&parser->scan) != ',')
        return refuse_rest(parser, "',' and a second value, as in min(h1, h2)");
    for (int next = 0; take(parser, ",");) {
        TRY(parse_nested(parser, parse_implication, &next));
        TRY(join(parser, operation, *node, next, node));
    }
    return close_bracket(parser);
}

static zeck_status parse_operand(struct parser *parser, int *node) {
    if (take(parser, "(")) {
        TRY(parse_nested(parser, parse_implication, node));
        return close_bracket(parser);
    }
    if (take(parser, "abs"))
        return parse_abs(parser, node);
    if (take(parser, "min"))
        return parse_extreme(parser, OP_MIN, node);
    if (take(parser, "max"))
        return parse_extreme(parser, OP_MAX, node);
    if (scan_sees_digit(&parser->scan))
        return parse_number(parser, node);

    struct parser ahead = *parser;
    if (word_length(&parser->scan) == 0 ? take(&ahead, "!") && scan_peek(&ahead.scan) != '='
                                        : take(&ahead, "not"))
        return FAIL_MISTAKE(&parser->scan, "here a negation needs brackets, as in (not h1)");
    if (word_length(&parser->scan) == 0 || take_sign(&ahead, ands) || take_sign(&ahead, ors) ||
        take(&ahead, "implies"))
        return refuse(parser, "a number, a name or '('");
    return parse_name(parser, node);
}

static zeck_status parse_signed(struct parser *parser, int *node) {
    const struct sign *sign = take_sign(parser, sums);
    if (!sign)
        return parse_operand(parser, node);
    TRY(parse_nested(parser, parse_signed, node));
    return sign->operation == OP_SUBTRACT ? negate(parser, *node, node) : ZECK_OK;
}

/* Operands between signs of one precedence, grouped from the left. */
static zeck_status parse_series(struct parser *parser, const struct sign *signs,
                                level_parser *parse, int *node) {
    TRY(parse(parser, node));
    for (const struct sign *sign = NULL; (sign = take_sign(parser, signs));) {
        int right = 0;
        TRY(parse(parser, &right));
        TRY(join(parser, sign->operation, *node, right, node));
    }
    return ZECK_OK;
}

static zeck_status parse_product(struct parser *parser, int *node) {
    return parse_series(parser, products, parse_signed, node);
}

static zeck_status parse_sum(struct parser *parser, int *node) {
    return parse_series(parser, sums, parse_product, node);
}

/* a < b < c is a < b and b < c. */
static zeck_status parse_tests(struct parser *parser, int *node) {
    TRY(parse_sum(parser, node));
    int left = *node;
    const struct sign *sign = NULL;
    for (bool first = true; (sign = take_sign(parser, tests)); first = false) {
        int right = 0;
        int test = 0;
        TRY(parse_sum(parser, &right));
        TRY(sign->swapped ? join(parser, sign->operation, right, left, &test)
                          : join(parser, sign->operation, left, right, &test));
        if (!first)
            TRY(join(parser, OP_AND, *node, test, &test));
        *node = test;
        left = right;
    }
    return ZECK_OK;
}

static zeck_status parse_negation(struct parser *parser, int *node) {
    if (!take(parser, "not") && !take(parser, "!"))
        return parse_tests(parser, node);
    TRY(parse_nested(parser, parse_negation, node));
    return invert(parser, node);
}

static zeck_status parse_conjunction(struct parser *parser, int *node) {
    return parse_series(parser, ands, parse_negation, node);
}

static zeck_status parse_disjunction(struct parser *parser, int *node) {
    return parse_series(parser, ors, parse_conjunction, node);
}

/* a implies b implies c groups from the right, and so is (a and b) implies c. */
static zeck_status parse_implication(struct parser *parser, int *node) {
    TRY(parse_disjunction(parser, node));
    for (bool more = take(parser, "implies"); more;) {
        int next = 0;
        TRY(parse_disjunction(parser, &next));
        more = take(parser, "implies");
        if (!more)
            TRY(invert(parser, node));
        TRY(join(parser, more ? OP_AND : OP_OR, *node, next, node));
    }
    return ZECK_OK;
}

static zeck_status parse_list(struct parser *parser, int most, struct parsed *parsed, int *count) {
    struct scan *scan = &parser->scan;
    scan_spaces(scan);
    *count = 0;
    do {
        struct parsed *next = &parsed[(*count)++];
        next->start = scan->at;
        TRY(parse_implication(parser, &next->node));
        next->end = scan->at;
    } while (*count < most && take(parser, ","));
    if (scan_peek(scan) == ',')
        return FAIL_MISTAKE(scan, most == 1 ? "only one fits here; join conditions by 'and'"
                                            : "that is too many expressions; drop some");
    if (scan_peek(scan) == ')')
        return FAIL_MISTAKE(scan, "this ')' closes nothing; drop it, or add its '('");
    return scan->at == scan->end ? ZECK_OK : refuse_rest(parser, "an operator, or the end");
}

zeck_status expressions_parse(struct expressions *expressions, const char *text, int most,
                              struct parsed *parsed, int *count, zeck_error *error) {
    size_t length = strnlen(text, EXPRESSION_MAX_BYTES + 1);
    if (length > EXPRESSION_MAX_BYTES)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the expression is too long: the limit is 4 KiB (%d bytes)",
                    EXPRESSION_MAX_BYTES);
    struct parser parser = {{.at = text, .end = text + length, .text = text, .error = error},
                            .expressions = expressions};
    int before = expressions->count;
    zeck_status status = parse_list(&parser, most, parsed, count);
    if (status != ZECK_OK)
        expressions->count = before;
    return status;
}

char *expression_on_one_line(const char *start, const char *end) {
    char *copy = malloc((size_t)(end - start) + sizeof "()");
    if (!copy)
        return NULL;
    bool is_signed = *start == '+' || *start == '-';
    char *to = stpcpy(copy, is_signed ? "(" : "");
    for (struct scan scan = {.at = start, .end = end}; scan.at < end;) {
        const char *before = scan.at;
        scan_spaces(&scan);
        if (scan.at == before)
            *to++ = *scan.at++;
        else if (scan.at < end)
            *to++ = ' ';
    }
    stpcpy(to, is_signed ? ")" : "");
    return copy;
}
