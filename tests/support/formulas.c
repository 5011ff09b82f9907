#include "tests/support/formulas.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/base/random.h"

__extension__ typedef __int128 wide;

/* clang-format off */
enum form {
    NUMBER, HEIGHT, N, TOP, PIECES, WIN, LOSS, DEPTH,
    ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, NEGATE, ABS, MIN, MAX,
    EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST, BETWEEN,
    NOT, AND, OR, IMPLIES, FORMS
};

/* A digit in the pattern is an operand, and says how tightly it must bind to go without brackets. */
static const struct {
    int binds;
    const char *pattern[2];
} forms[FORMS] = {
    [NUMBER] = {9, {"#"}},           [HEIGHT] = {9, {"h#", "H_#"}},
    [N] = {9, {"n"}},                [TOP] = {9, {"top"}},
    [PIECES] = {9, {"pieces"}},      [WIN] = {9, {"win"}},
    [LOSS] = {9, {"loss"}},          [DEPTH] = {9, {"depth"}},
    [ADD] = {6, {"6 + 7", "6+7"}},   [SUBTRACT] = {6, {"6 - 7", "6−7"}},
    [MULTIPLY] = {7, {"7 * 8"}},     [DIVIDE] = {7, {"7 / 8"}},
    [MODULO] = {7, {"7 % 8"}},       [NEGATE] = {8, {"-8"}},
    [ABS] = {9, {"abs(1)"}},         [MIN] = {9, {"min(1, 1)"}},
    [MAX] = {9, {"max(1,1)"}},       [EQUAL] = {5, {"6 == 6"}},
    [UNEQUAL] = {5, {"6 != 6"}},     [LESS] = {5, {"6 < 6", "6<6"}},
    [AT_MOST] = {5, {"6 <= 6"}},     [MORE] = {5, {"6 > 6"}},
    [AT_LEAST] = {5, {"6 >= 6"}},    [BETWEEN] = {5, {"6 < 6 <= 6"}},
    [NOT] = {4, {"not 4", "!4"}},    [AND] = {3, {"3 and 4", "3&&4"}},
    [OR] = {2, {"2 or 3", "2 || 3"}}, [IMPLIES] = {1, {"2 implies 1"}},
};
/* clang-format on */

struct drawing {
    struct formula *formula;
    bool with_depth;
    uint64_t *seed;
    char *end;
};

static int between(const struct drawing *drawing, int first, int last) {
    return first + (int)random_below(drawing->seed, (uint64_t)last - (uint64_t)first + 1);
}

static int draw_form(const struct drawing *drawing, enum formula_use use, int levels) {
    if (levels == 0 || between(drawing, 0, use == FORMULA_TEST ? 15 : 3) == 0)
        return between(drawing, 0, 3) ? between(drawing, NUMBER, HEIGHT)
                                      : between(drawing, N, drawing->with_depth ? DEPTH : LOSS);
    bool tests = (use == FORMULA_TEST) == (between(drawing, 0, 7) > 0);
    if (!tests)
        return between(drawing, ADD, MAX);
    return between(drawing, 0, 1) ? between(drawing, EQUAL, BETWEEN)
                                  : between(drawing, NOT, IMPLIES);
}

/* Now and then, one that takes a value to the edge of 32 or 64 bits. */
static int64_t draw_number(const struct drawing *drawing) {
    static const int64_t large[] = {65536, 100000007, INT32_MAX, 1LL << 31, 1LL << 61, INT64_MAX};
    return between(drawing, 0, 11) ? between(drawing, 0, 9) : large[between(drawing, 0, 5)];
}

static int draw_term(struct drawing *drawing, enum formula_use use, int levels, int must_bind) {
    int at = drawing->formula->terms++;
    struct term *term = &drawing->formula->term[at];
    term->form = draw_form(drawing, use, levels);
    term->number =
        term->form == HEIGHT ? between(drawing, 1, between(drawing, 2, 10)) : draw_number(drawing);
    const char *const *patterns = forms[term->form].pattern;
    bool brackets = forms[term->form].binds < must_bind;
    drawing->end = stpcpy(drawing->end, brackets ? "(" : "");
    int *operand = term->operand;
    for (const char *next = patterns[patterns[1] && between(drawing, 0, 1)]; *next; next++)
        if (*next == '#')
            drawing->end += sprintf(drawing->end, "%" PRId64, term->number);
        else if (*next >= '1' && *next <= '9')
            *operand++ = draw_term(drawing, term->form >= NOT ? FORMULA_TEST : FORMULA_NUMBER,
                                   levels - 1, *next - '0');
        else
            *drawing->end++ = *next;
    drawing->end = stpcpy(drawing->end, brackets ? ")" : "");
    return at;
}

void formula_draw(struct formula *formula, enum formula_use use, int levels, bool with_depth,
                  uint64_t *seed) {
    struct drawing drawing = {formula, with_depth, NULL, formula->text};
    drawing.seed = seed;
    formula->terms = 0;
    draw_term(&drawing, use, levels, 1);
}

struct evaluation {
    const struct formula *formula;
    const struct facts *facts;
    const char *failure; /* the first */
};

static wide fail(struct evaluation *evaluation, const char *how) {
    evaluation->failure = evaluation->failure ? evaluation->failure : how;
    return 0;
}

static wide of_name(const struct facts *facts, const struct term *term) {
    int top = 0;
    uint32_t pieces = 0;
    for (int bin = 1; (term->form == TOP || term->form == PIECES) && bin < REFERENCE_BINS; bin++) {
        top = facts->height[bin] ? bin : top;
        pieces += facts->height[bin];
    }
    const wide value[] = {term->number,
                          term->form == HEIGHT ? facts->height[term->number] : 0,
                          facts->n,
                          top,
                          pieces,
                          !facts->value.loss,
                          facts->value.loss,
                          facts->value.depth};
    return value[term->form];
}

static wide floor_quotient(wide a, wide b) {
    if (b < 0)
        return floor_quotient(-a, -b);
    return a >= 0 ? a / b : -((-a + b - 1) / b);
}

static wide value_of(struct evaluation *evaluation, int at);

static wide of_pair(struct evaluation *evaluation, const struct term *term, wide a, wide b) {
    switch (term->form) {
    case DIVIDE:
        return b ? floor_quotient(a, b) : fail(evaluation, "division by zero");
    case MODULO:
        return b ? a - b * floor_quotient(a, b) : fail(evaluation, "division by zero");
    case BETWEEN:
        return a < b && b <= value_of(evaluation, term->operand[2]);
    default: {
        const wide value[FORMS] = {
            [ADD] = a + b,         [SUBTRACT] = a - b, [MULTIPLY] = a * b, [MIN] = a < b ? a : b,
            [MAX] = a > b ? a : b, [EQUAL] = a == b,   [UNEQUAL] = a != b, [LESS] = (a < b),
            [AT_MOST] = a <= b,    [MORE] = (a > b),   [AT_LEAST] = a >= b};
        return value[term->form];
    }
    }
}

static wide of_operation(struct evaluation *evaluation, const struct term *term) {
    wide a = value_of(evaluation, term->operand[0]);
    switch (term->form) {
    case NEGATE:
        return -a;
    case ABS:
        return a < 0 ? -a : a;
    case NOT:
        return !a;
    case AND:
        return a && value_of(evaluation, term->operand[1]);
    case OR:
        return a || value_of(evaluation, term->operand[1]);
    case IMPLIES:
        return !a || value_of(evaluation, term->operand[1]);
    default:
        return of_pair(evaluation, term, a, value_of(evaluation, term->operand[1]));
    }
}

static wide value_of(struct evaluation *evaluation, int at) {
    const struct term *term = &evaluation->formula->term[at];
    wide value =
        term->form <= DEPTH ? of_name(evaluation->facts, term) : of_operation(evaluation, term);
    return value < INT64_MIN || value > INT64_MAX ? fail(evaluation, "overflow") : value;
}

const char *formula_value(const struct formula *formula, const struct facts *facts,
                          int64_t *value) {
    struct evaluation evaluation = {formula, facts, NULL};
    *value = (int64_t)value_of(&evaluation, 0);
    return evaluation.failure;
}
