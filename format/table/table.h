/* Reads a finished table. An open table never changes, so any number of threads may share it,
 * each with its own decoder. Whatever the file holds, or comes to hold, a call gives the right
 * values or fails. The message of ZECK_DAMAGED is the bare cause, as in "is cut short". */
#ifndef FORMAT_TABLE_TABLE_H
#define FORMAT_TABLE_TABLE_H

#include "format/base/file.h"
#include "format/codec/frame.h"
#include "format/game/index.h"
#include "format/table/folder.h"

struct table;

enum table_use {
    TABLE_PROBE, /* the disk reads only what is asked for */
    TABLE_SCAN,  /* the disk reads ahead */
};

/* A file under a table's name that cannot be used. */
struct fault {
    const char *folder;
    struct table_id id;
    bool identified; /* by its header; if not, it may be sound under another name or version */
    const struct folders *searched; /* where it may hide another table, or NULL */
};

/* Opens the file of exactly this store, in constant time. The table keeps `folder` and id.game.
 * Returns ZECK_NOT_COVERED if there is no such file. */
zeck_status table_open(const char *folder, struct table_id id, enum table_use use,
                       struct table **opened, zeck_error *error);

/* A table that is not shared may keep pages, and give up its descriptor between lookups. */
struct file *table_file(struct table *table);

/* Gets a descriptor, or returns ZECK_NOT_COVERED if the file is gone. If its name has passed to
 * another, lookups are right or fail, as each frame's checksum covers the table's name and the
 * frame's indices. */
zeck_status table_reopen(struct table *table, zeck_error *error);

/* Takes NULL too. */
void table_close(struct table *table);

const char *table_folder(const struct table *table);
struct table_id table_identity(const struct table *table);
const struct summary *table_summary(const struct table *table);
uint64_t table_bytes(const struct table *table);

/* Holds the summary's count of positions against an index that reaches the table's n. */
zeck_status table_check_count(const struct table *table, const struct index *index,
                              zeck_error *error);

/* Checks every page. A lookup checks only those on its path. */
zeck_status table_check_pages(const struct table *table, zeck_error *error);

/* The rest is for outcome and depth tables, and for indices below the count of positions. */

/* Finds the frame that holds an index, at the cost of two tree searches. */
zeck_status table_locate(const struct table *table, uint64_t index, struct frame *frame,
                         zeck_error *error);

/* The least of a frame that must be decoded to reach one of its indices: on average half, in an
 * outcome table. It starts where the frame does, in the order of solving. */
struct excerpt table_excerpt_to(const struct table *table, const struct decoder *decoder,
                                const struct frame *frame, uint64_t index);

/* Checks a frame, and decodes it or such an excerpt into values_size(store, count) bytes, aligned
 * for their type. Only a frame that has decoded is known to have the right `first` and `count`. */
zeck_status table_decode_excerpt(const struct table *table, struct decoder *decoder,
                                 const struct frame *frame, struct excerpt wanted, void *values,
                                 zeck_error *error);

static inline zeck_status table_decode(const struct table *table, struct decoder *decoder,
                                       const struct frame *frame, void *values, zeck_error *error) {
    return table_decode_excerpt(table, decoder, frame, frame_excerpt(frame), values, error);
}

/* Decodes any range into values_size(store, count) bytes. Spare bits of the last byte are 0. */
zeck_status table_read(const struct table *table, struct decoder *decoder, uint64_t first,
                       uint64_t count, void *values, zeck_error *error);

#endif
