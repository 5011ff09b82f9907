/* Checks one table: its file, its summary and, on request, each value against the rules. */
#ifndef TOOLS_DB_VERIFY_AUDIT_H
#define TOOLS_DB_VERIFY_AUDIT_H

#include "format/cli/progress.h"
#include "tools/db/request.h"

/* It counts each position that the table stores as one unit of progress. */
zeck_status audit_table(const struct request *request, const char *folder, struct table_id id,
                        struct progress *progress, zeck_error *error);

#endif
