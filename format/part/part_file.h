/* The file NAME.part: who may write it, and how it gets the table's name.
 *
 * A builder writes only a file that it has locked or, where there are no locks, created. Any other
 * it replaces by a copy, and the earlier writer finds that the name is no longer its own. */
#ifndef FORMAT_PART_PART_FILE_H
#define FORMAT_PART_PART_FILE_H

#include "format/lmdb/tree_writer.h"
#include "format/table/folder.h"

struct part_file {
    const char *folder;
    struct table_id id;
    int descriptor; /* or -1 */
    bool exclusive; /* no other builder writes this file */
    char path[PATH_MAX];
};

/* Creates the file if need be. Returns ZECK_BUSY if another builder has locked it. */
zeck_status part_file_open(struct part_file *file, const char *folder, struct table_id id,
                           zeck_error *error);

/* Removes the file too, if it still has its unfinished name, unless told to keep it. */
void part_file_close(struct part_file *file, bool keep);

/* Returns ZECK_BUSY if the file has been removed or replaced. */
zeck_status part_file_check(const struct part_file *file, zeck_error *error);

/* Words the errno value of a write, unless it is 0. */
zeck_status part_file_status(const struct part_file *file, int failure, zeck_error *error);

/* Checks the name first, and afterwards starts the pages on their way to the disk. */
zeck_status part_file_write(const struct part_file *file, struct extent extent,
                            const uint8_t *bytes, zeck_error *error);
zeck_status part_file_sync(const struct part_file *file, zeck_error *error);

/* Puts an exclusive file in its place, of `meta_pages` and a copy of the rest of its first
 * `pages`. */
zeck_status part_file_replace(struct part_file *file, const uint8_t *meta_pages, uint64_t pages,
                              zeck_error *error);

/* Renames the file to a name that no builder looks for. */
zeck_status part_file_set_aside(const struct part_file *file, char aside[PATH_MAX],
                                zeck_error *error);

/* Gives this very file the table's name, or sets *taken if that names something already. */
zeck_status part_file_publish(const struct part_file *file, bool *taken, zeck_error *error);

#endif
