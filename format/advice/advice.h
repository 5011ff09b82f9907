/* Messages that end in a command to run. Storage finds the causes, and only this words them. */
#ifndef FORMAT_ADVICE_ADVICE_H
#define FORMAT_ADVICE_ADVICE_H

#include "format/table/folder.h"

/* The database that the commands use when none is named. Advice gives no -d for this spelling. */
#define DEFAULT_FOLDER "./zeck-tables"

/* Writes "no table for reversed n=300 (N positions) in FOLDER; run: zeck-build ...", and returns
 * ZECK_NOT_COVERED. id.store is the least that would do. For an n too large to have a table, it
 * says so instead of giving a command, and if a stray would do, it is advise_stray. */
zeck_status advise_missing(const struct folders *folders, struct table_id id, zeck_error *error);

/* The same, for a caller that has listed the folders' strays. */
zeck_status advise_from_listing(const struct folders *folders, const struct listing *listing,
                                struct table_id id, zeck_error *error);

/* Names the file and how to mend it, and returns ZECK_NOT_COVERED. */
zeck_status advise_stray(const struct listed *stray, zeck_error *error);

/* A file under a table's name that cannot be used. */
struct fault {
    const char *folder;
    struct table_id id;
    const char *words; /* such as "is cut short" */
    bool identified;   /* by its header; if not, it may be sound under another name or version */
    const char *hidden_folder; /* of a table that would be read in its place, or NULL */
    enum store hidden_store;
};

/* Writes "PATH WORDS; to rebuild it, run: ...", and returns ZECK_DAMAGED. */
zeck_status advise_rebuild(const struct fault *fault, zeck_error *error);

/* Room for a command that fits in a message. */
enum { ADVICE_SIZE = sizeof(zeck_error) };

/* Writes the zeck-build command for `ns`, such as "7" or "1..9 12", with the folder quoted. */
void advice_command(const char *folder, const struct game *game, enum store store, const char *ns,
                    char command[ADVICE_SIZE]);

/* Adds " in A, B or C" to the message. */
void advice_append_folders(const struct folders *folders, zeck_error *error);

#endif
