#include "query/scan/exceptions.h"

#include "format/base/error.h"
#include "query/scan/counting.h"
#include "query/scan/matches.h"

/* The question's one key is 1 at an exception. */
static zeck_status count_exceptions(const struct question *question, const struct source *source,
                                    struct pass_settings settings, zeck_verdict *verdict,
                                    zeck_error *error) {
    struct classes classes = {.keys = 1};
    zeck_status status = count_classes(question, source, settings, &classes, error);
    for (size_t c = 0; c < classes.count; c++) {
        const int64_t *row = &classes.rows[3 * c];
        verdict->cases += (uint64_t)row[1];
        verdict->exceptions += (uint64_t)(row[0] * row[1]);
    }
    classes_free(&classes);
    return status;
}

static zeck_status find_first(const struct question *question, const struct source *source,
                              struct pass_settings settings, zeck_position *position,
                              zeck_error *error) {
    *position = (zeck_position){.n = source->n};
    settings.progress = NULL; /* these positions have been counted */
    struct matches *matches = NULL;
    size_t count = 0;
    zeck_status status = matches_open(question, source, settings, &matches, error);
    if (status == ZECK_OK)
        status =
            matches_next(matches, &(zeck_chunk){1, .heights = position->height + 1}, &count, error);
    matches_close(matches);
    return status;
}

zeck_status find_exceptions(struct question *question, int claim, const struct source *source,
                            struct pass_settings settings, zeck_verdict *verdict,
                            zeck_error *error) {
    *verdict = (zeck_verdict){0};
    int fails = 0;
    int refutes = 0;
    TRY(expressions_not(&question->expressions, claim, &fails, error));
    TRY(expressions_join(&question->expressions, OP_AND, question->condition, fails, &refutes,
                         error));
    struct question counted = {question->expressions, question->condition, 1, {fails}};
    TRY(count_exceptions(&counted, source, settings, verdict, error));
    if (verdict->exceptions == 0)
        return ZECK_OK;
    struct question sought = {question->expressions, refutes, .keys = 0};
    return find_first(&sought, source, settings, &verdict->counterexample, error);
}
