/* Tries a claim on the positions of one table. */
#ifndef QUERY_SCAN_EXCEPTIONS_H
#define QUERY_SCAN_EXCEPTIONS_H

#include "query/scan/pass.h"

/* `claim` is a node of the question, which gains a few more. Its keys play no part. */
zeck_status find_exceptions(struct question *question, int claim, const struct source *source,
                            struct pass_settings settings, zeck_verdict *verdict,
                            zeck_error *error);

#endif
