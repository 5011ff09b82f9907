#include "format/game/store.h"

#include <strings.h>

#include "format/base/error.h"

const char *store_name(enum store store) {
    return store == STORE_SUMMARY ? "summary" : store == STORE_OUTCOME ? "outcome" : "depth";
}

zeck_status store_parse(const char *name, enum store *store, zeck_error *error) {
    for (*store = STORE_SUMMARY; *store <= STORE_DEPTH; ++*store)
        if (strcasecmp(name, store_name(*store)) == 0)
            return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT, "--store takes summary, outcome or depth, not '%.80s'",
                name);
}
