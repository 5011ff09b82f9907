/* libFuzzer's entry into the expression parser. Whatever it accepts must evaluate to something
 * within its bounds; whatever it refuses must get a message, and leave no node behind. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/random.h"
#include "query/expression/bounds.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assert_within_bounds(const struct expressions *expressions, uint64_t seed) {
    static struct bounds bounds[EXPRESSION_MAX_NODES];
    static struct result result[EXPRESSION_MAX_NODES];
    struct bounds range[VARIABLES];
    int32_t variable[VARIABLES];
    for (int v = 0; v < VARIABLES; v++) {
        variable[v] = (int32_t)random_below(&seed, 4);
        range[v] = bounds_between(variable[v] - (int64_t)random_below(&seed, 2),
                                  variable[v] + (int64_t)random_below(&seed, 3));
    }
    bounds_find(expressions, range, bounds);
    expressions_evaluate(expressions, variable, result);
    for (int at = 0; at < expressions->count; at++)
        assert(result[at].failure ? bounds[at].may_fail
                                  : bounds_hold(bounds[at], result[at].value));
}

/* The first byte picks the variables' values, and the rest is the text. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    char *text = strndup((const char *)data + 1, size - 1);
    assert(text);
    struct expressions expressions = {0};
    struct parsed parsed[3];
    int count = 0;
    zeck_error error = {""};
    zeck_status status = expressions_parse(&expressions, text, 3, parsed, &count, &error);
    if (status == ZECK_OK) {
        for (int p = 0; p < count; p++)
            assert(parsed[p].node < expressions.count && parsed[p].start < parsed[p].end);
        assert_within_bounds(&expressions, data[0]);
    } else {
        assert(status == ZECK_BAD_INPUT && expressions.count == 0);
        assert(strlen(text) > EXPRESSION_MAX_BYTES || strrchr(error.message, '^')[1] == '\0');
    }
    expressions_free(&expressions);
    free(text);
    return 0;
}
