/* Reads every value of a table, on several threads, and checks as much as was asked. */
#ifndef TOOLS_DB_VERIFY_VALUE_CHECK_H
#define TOOLS_DB_VERIFY_VALUE_CHECK_H

#include "format/cli/progress.h"
#include "format/game/index.h"
#include "format/game/store.h"
#include "tools/db/request.h"

struct value_check {
    const struct request *request;
    const char *folder;
    struct table_id id;
    const struct index *index;
    struct progress *progress;
};

/* Counts the losses and, under --rules, checks every position or a sample. */
zeck_status check_values(struct value_check check, uint64_t *losses, zeck_error *error);

#endif
