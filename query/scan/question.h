/* What a scan asks, and of which values. */
#ifndef QUERY_SCAN_QUESTION_H
#define QUERY_SCAN_QUESTION_H

#include "format/table/table.h"
#include "query/expression/expression.h"

/* The numbers are nodes. The condition gives 1 or 0, and the keys count only where it gives 1. */
struct question {
    struct expressions expressions;
    int condition;
    int keys, key[ZECK_MAX_KEYS];
};

/* At first, every position meets the condition. */
static inline zeck_status question_init(struct question *question, zeck_error *error) {
    *question = (struct question){0};
    return expressions_number(&question->expressions, 1, &question->condition, error);
}

static inline zeck_status question_narrow(struct question *question, int node, zeck_error *error) {
    return expressions_join(&question->expressions, OP_AND, question->condition, node,
                            &question->condition, error);
}

/* The positions of one n, and their values. */
struct source {
    const struct index *index; /* reaches n, and bin 2 */
    uint32_t n;
    enum store store;
    struct table *table;
    const uint8_t *losses; /* a bit for each position, if there is no table */
};

#endif
