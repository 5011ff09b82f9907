/* What to do about a table that is missing or damaged. Storage finds the causes, and only this
 * module words the commands to run, for the programs and libzeck alike. */
#ifndef FORMAT_ADVICE_ADVICE_H
#define FORMAT_ADVICE_ADVICE_H

#include "format/table/table.h"

/* Writes "no table for reversed n=300 (N positions) in FOLDER; run: zeck-build ...", and returns
 * ZECK_NOT_COVERED. id.store is the least that would do. For an n too large to have a table, it
 * says so instead of giving a command, and if a stray would do, it is advise_stray. */
zeck_status advise_missing(const struct folders *folders, struct table_id id, zeck_error *error);

/* The same, for a caller that has listed the folders' strays. */
zeck_status advise_from_listing(const struct folders *folders, const struct listing *listing,
                                struct table_id id, zeck_error *error);

/* Names the file and how to mend it, and returns ZECK_NOT_COVERED. */
zeck_status advise_stray(const struct listed *stray, zeck_error *error);

/* Each returns `status`. If that is ZECK_DAMAGED, it makes of the cause in `error` the message
 * "PATH CAUSE; to rebuild it, run: ...". */
zeck_status advise_on_file(struct fault fault, zeck_status status, zeck_error *error);
zeck_status advise_on_table(const struct table *table, const struct folders *searched,
                            zeck_status status, zeck_error *error);

/* Opens the richest file that stores at least id.store, and of equals the first folder's. Damage
 * comes with its advice. ZECK_NOT_COVERED is left for advise_missing, which takes far longer. */
zeck_status table_search(const struct folders *folders, struct table_id id, enum table_use use,
                         struct table **table, zeck_error *error);

/* The same for reading all of it, with advise_missing's words. If `exactly`, a table of id.store
 * comes before a richer one. */
zeck_status table_search_to_scan(const struct folders *folders, struct table_id id, bool exactly,
                                 struct table **table, zeck_error *error);

/* Adds " in A, B or C" to the message. */
void advice_append_folders(const struct folders *folders, zeck_error *error);

/* Adds the zeck-build command for `ns`, such as "7" or "1..9 12", with the folder quoted. */
void advice_append_command(const char *folder, const char *game, enum store store, const char *ns,
                           zeck_error *error);

#endif
