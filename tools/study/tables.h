/* One game's tables, and a note of those that were wanted and are missing. */
#ifndef TOOLS_STUDY_TABLES_H
#define TOOLS_STUDY_TABLES_H

#include "format/game/index.h"
#include "format/table/folder.h"
#include "query/zeck.h"

struct tables {
    const struct folders *folders;
    const struct game *game;
    zeck_database *database;
    zeck_reader *reader;
    struct {
        bool has_file, lacking;
    } * by_n; /* by n, once listed */
    struct {
        uint32_t last;    /* 0 if none is */
        enum store store; /* the least that would do for them all */
    } missing;
};

/* Close it even after a failure. Closing one that is all zeros is allowed. */
zeck_status tables_open(struct tables *tables, const struct folders *folders,
                        const struct game *game, zeck_error *error);
void tables_close(struct tables *tables);

/* Lists the folders, so that a long range need not ask the system about each n in turn. No later
 * call may name an n above `largest`. */
zeck_status tables_list(struct tables *tables, uint32_t largest, zeck_error *error);

/* As zeck_summarize, but ZECK_NOT_COVERED comes without a message. */
zeck_status tables_summary(struct tables *tables, uint32_t n, zeck_summary *summary,
                           zeck_error *error);

/* Notes a missing table, after tables_list. */
void tables_lack(struct tables *tables, uint32_t n, enum store store);

/* If any was noted, gives the command that builds them and returns ZECK_NOT_COVERED. */
zeck_status tables_advise(const struct tables *tables, zeck_error *error);

#endif
