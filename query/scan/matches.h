/* Delivers the positions that meet a condition, in index order.
 *
 * The threads find those of a few tasks each, and stop. The caller's thread then turns them into
 * heights as they are asked for, so nothing runs between calls. */
#ifndef QUERY_SCAN_MATCHES_H
#define QUERY_SCAN_MATCHES_H

#include "query/scan/pass.h"

struct matches;

/* It keeps the question and the source. Close it even after a failure. */
zeck_status matches_open(const struct question *question, const struct source *source,
                         struct pass_settings settings, struct matches **matches,
                         zeck_error *error);
void matches_close(struct matches *matches);

/* See zeck_scan_next. */
zeck_status matches_next(struct matches *matches, const zeck_chunk *chunk, size_t *count,
                         zeck_error *error);

#endif
