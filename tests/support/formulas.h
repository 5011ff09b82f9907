/* Seeded random expressions, each with an evaluator that shares nothing with the library's. */
#ifndef TESTS_SUPPORT_FORMULAS_H
#define TESTS_SUPPORT_FORMULAS_H

#include "tests/reference/reference.h"

/* A position as the reference solver knows it. */
struct facts {
    uint32_t n, height[REFERENCE_BINS];
    reference_value value;
};

enum { FORMULA_TERMS = 400, FORMULA_TEXT_SIZE = 4096 };

/* Term 0 is the whole. The text has only the brackets that precedence calls for. */
struct formula {
    int terms;
    struct term {
        int form, operand[3];
        int64_t number;
    } term[FORMULA_TERMS];
    char text[FORMULA_TEXT_SIZE];
};

enum formula_use { FORMULA_NUMBER, FORMULA_TEST };

/* `levels` is at most 4. */
void formula_draw(struct formula *formula, enum formula_use use, int levels, bool with_depth,
                  uint64_t *seed);

/* Returns NULL, or how it fails: "division by zero" or "overflow". */
const char *formula_value(const struct formula *formula, const struct facts *facts, int64_t *value);

#endif
