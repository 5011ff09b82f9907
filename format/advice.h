/* Messages that end in a command to run. */
#ifndef FORMAT_ADVICE_H
#define FORMAT_ADVICE_H

#include "format/folder.h"

/* The database that the commands use when none is named. */
#define DEFAULT_FOLDER "./zeck-tables"

/* Writes "no table for reversed n=300 (N positions) in FOLDER; run: zeck-build ...", and returns
 * ZECK_NOT_COVERED. id.store is the least that would do. For an n too large to have a table, it
 * says so instead of giving a command. */
zeck_status advise_missing(const struct folders *folders, struct table_id id, zeck_error *error);
zeck_status advise_build(const char *folder, struct table_id id, zeck_error *error);

/* Writes "PATH FAULT; to rebuild it, run: ...", and returns ZECK_DAMAGED. */
zeck_status advise_rebuild(const char *folder, struct table_id id, const char *fault,
                           zeck_error *error);

/* Room for a command that fits in a message. */
enum { ADVICE_SIZE = sizeof(zeck_error) };

/* Writes the zeck-build command for `ns`, such as "7" or "1..9 12", with the folder quoted. */
void advice_command(const char *folder, const struct game *game, enum store store, const char *ns,
                    char command[ADVICE_SIZE]);

/* Adds " in A, B or C" to the message. */
void advice_append_folders(const struct folders *folders, zeck_error *error);

#endif
