/* The file that saves an unfinished summary: a head, and then one section for each rank, which that
 * rank writes by itself. It is made as a draft, and takes the last one's name once it is whole.
 *
 * Only the holder of the summary's part, and the ranks that help it, may write these files. Any
 * builder may remove them once the table exists. */
#ifndef FORMAT_PART_CHECKPOINT_H
#define FORMAT_PART_CHECKPOINT_H

#include <stdio.h>

#include "format/table/folder.h"

struct checkpoint {
    const char *folder;
    struct table_id id;
    int level, ranks;
    uint32_t layer; /* where the sweep goes on; 0 if there is no checkpoint */
};

/* Reads the head, if there is a file. Returns ZECK_DAMAGED, or ZECK_BAD_INPUT if it is sound but
 * not one that so many ranks of this builder can resume. */
zeck_status checkpoint_find(struct checkpoint *checkpoint, const char *folder, struct table_id id,
                            int ranks, zeck_error *error);

/* A draft is begun, gets its sections, and is committed. */
zeck_status checkpoint_begin(const struct checkpoint *checkpoint, zeck_error *error);
zeck_status checkpoint_commit(const struct checkpoint *checkpoint, zeck_error *error);

void checkpoint_remove_draft(const char *folder, struct table_id id);
void checkpoint_remove(const char *folder, struct table_id id); /* and its draft */

struct section {
    FILE *file;
    bool writes;
    uint32_t checksum;
    int failure; /* the first errno value, or EOF */
    char path[PATH_MAX];
    char buffer[128 << 10];
};

/* The room in the file for a section of so many bytes. */
uint64_t section_room(uint64_t bytes);

/* Writes to the draft, or reads the checkpoint, after sections that take `earlier` room. Any
 * failure waits for section_close, which gives ZECK_DAMAGED if what was read is not what was
 * written. */
void section_open(struct section *section, const struct checkpoint *checkpoint, uint64_t earlier,
                  bool writes);
void section_copy(struct section *section, void *bytes, size_t size);
zeck_status section_close(struct section *section, zeck_error *error);

#endif
