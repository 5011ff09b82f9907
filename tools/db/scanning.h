/* What zeck-db and zeck-study do around a scan: advice on missing tables, progress, and rows. */
#ifndef TOOLS_DB_SCANNING_H
#define TOOLS_DB_SCANNING_H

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
    struct progress progress;
};

/* `where` may be NULL. Close it even after a failure. */
zeck_status scanning_open(struct scanning *scanning, const struct folders *folders,
                          const struct game *game, int threads, const char *where,
                          zeck_error *error);
void scanning_close(struct scanning *scanning);

/* Call once the question is whole. Names every table that it lacks, or else starts the progress. */
zeck_status scanning_prepare(struct scanning *scanning, const struct ranges *ns, bool quiet,
                             zeck_error *error);

/* Prepares, and counts. */
zeck_status scanning_count(struct scanning *scanning, const struct ranges *ns, bool quiet,
                           zeck_classes *classes, zeck_error *error);

/* A header, and a row for each class: its keys, positions and losses. */
void classes_print(const zeck_classes *classes, enum output_style style);

#endif
