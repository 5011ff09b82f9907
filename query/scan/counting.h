/* Counts the classes of one table. */
#ifndef QUERY_SCAN_COUNTING_H
#define QUERY_SCAN_COUNTING_H

#include "query/scan/classes.h"
#include "query/scan/pass.h"

/* Adds them to those that are there. */
zeck_status count_classes(const struct question *question, const struct source *source,
                          struct pass_settings settings, struct classes *classes,
                          zeck_error *error);

#endif
