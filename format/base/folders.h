/* The folders of a database. */
#ifndef FORMAT_BASE_FOLDERS_H
#define FORMAT_BASE_FOLDERS_H

#include <stddef.h>

/* The database that the commands use when none is named. Advice gives no -d for this spelling. */
#define DEFAULT_FOLDER "./zeck-tables"

enum { MAX_FOLDERS = 256 };

/* Where tables are looked for. New ones go into the first. The names are borrowed. */
struct folders {
    size_t count;
    const char *name[MAX_FOLDERS];
};

#define ONE_FOLDER(folder) (&(const struct folders){1, {folder}})

#endif
