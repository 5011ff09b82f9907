/* A database: folders of files named GAME-N.STORE.zdb. */
#ifndef FORMAT_TABLE_FOLDER_H
#define FORMAT_TABLE_FOLDER_H

#include <limits.h>

#include "format/base/folders.h"
#include "format/game/store.h"

#define PART_SUFFIX ".part"

enum { TABLE_NAME_SIZE = GAME_NAME_SIZE + sizeof "-4294967295.summary.zdb" };

void table_name(struct table_id id, char name[TABLE_NAME_SIZE]);

/* FOLDER/NAME, followed by `suffix`. Fails only if that is too long. */
zeck_status table_path(const char *folder, struct table_id id, const char *suffix,
                       char path[PATH_MAX], zeck_error *error);

/* Makes the names in a folder outlast a power cut. */
zeck_status folder_sync(const char *folder, zeck_error *error);

/* Makes the folder, and its parents, unless they exist, and syncs each new name. */
zeck_status folder_create(const char *folder, zeck_error *error);

/* The bytes free to this user on the file system that holds `folder`, or would hold it.
 * UINT64_MAX if that reports no size, as ramfs does. */
zeck_status folder_room(const char *folder, uint64_t *bytes, zeck_error *error);

/* Whether a file is named as this table, finished, or as a richer one. A broken link counts:
 * its table may be on a disk that is not mounted. */
bool folder_has_table(const char *folder, struct table_id id);

/* The same, in any of the folders. */
bool folders_have_table(const struct folders *folders, struct table_id id);

/* The length of the table's unfinished file, or 0 if it has none. */
uint64_t folder_part_bytes(const char *folder, struct table_id id);

/* Finished tables, by game name, then n, store and folder. */
struct listing {
    enum listing_of { LIST_TABLES = 1, LIST_STRAYS = 2, LIST_BOTH = 3 } of;
    size_t count;
    struct listed {
        char game[GAME_NAME_SIZE]; /* canonical */
        struct variant variant;
        uint32_t n;
        enum store store;
        const char *folder;
        /* A stray is meant for this table, but no reader can use it. */
        enum stray { STRAY_NONE, STRAY_MISNAMED, STRAY_BROKEN_LINK } stray;
        char *name; /* of a stray only */
    } * table;
};

/* Opens none of the files. A folder that does not exist holds no tables. */
zeck_status folders_list(const struct folders *folders, enum listing_of which,
                         struct listing *listing, zeck_error *error);

/* `game` receives the rules that the result points to. */
struct table_id listed_identity(const struct listed *listed, struct game *game);

void listing_free(struct listing *listing);

#endif
