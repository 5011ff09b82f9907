/* A scan of solved triples, which are all the positions of a game of three bins. */
#ifndef TOOLS_STUDY_COMPUTE_TRIPLE_SCAN_H
#define TOOLS_STUDY_COMPUTE_TRIPLE_SCAN_H

#include "query/zeck.h"
#include "tools/study/compute/triples.h"

struct triple_scan {
    zeck_database *database;
    zeck_scan *scan;
    uint8_t *losses;
};

/* Close it even after a failure. */
zeck_status triple_scan_open(struct triple_scan *opened, const struct game *game,
                             const struct triples *triples, zeck_error *error);
void triple_scan_close(struct triple_scan *opened);

#endif
