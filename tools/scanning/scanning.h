/* What zeck-db and zeck-study do around a scan: advice on missing tables, progress, and rows. */
#ifndef TOOLS_SCANNING_SCANNING_H
#define TOOLS_SCANNING_SCANNING_H

#include "format/cli/missing.h"
#include "format/cli/output.h"
#include "format/cli/progress.h"
#include "query/zeck.h"

#define EXPRESSION_HELP                                                                            \
    "An expression has whole numbers, the names h1 h2 ... n top pieces win loss depth,\n"          \
    "+ - * / % abs min max, == != < <= > >=, and the words not, and, or, implies.\n"

struct scanning {
    const struct folders *folders;
    const struct game *game;
    zeck_database *database;
    zeck_scan *scan;
    struct ranges missing;
    struct progress progress;
};

/* `where` may be NULL. Close it even after a failure. Closing one that is all zeros is allowed. */
zeck_status scanning_open(struct scanning *scanning, const struct folders *folders,
                          const struct game *game, int threads, const char *where,
                          zeck_error *error);
void scanning_close(struct scanning *scanning);

/* Call once the question is whole. Notes the n whose tables it lacks, and names them all. */
zeck_status scanning_require(struct scanning *scanning, const struct ranges *ns, zeck_error *error);

/* Shows the progress through the tables of these n that are not missing. */
zeck_status scanning_watch(struct scanning *scanning, const struct ranges *ns, bool quiet,
                           zeck_error *error);

/* Does both, and counts. */
zeck_status scanning_count(struct scanning *scanning, const struct ranges *ns, bool quiet,
                           zeck_classes *classes, zeck_error *error);

/* A header, and a row for each class: its keys, positions and losses. */
void classes_print(const zeck_classes *classes, enum output_style style);

#endif
