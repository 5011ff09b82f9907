/* Gathers runs from many threads into chunks, and writes each chunk on a thread of its own while
 * the next one fills. So a worker waits for the disk only when the disk is the slower. */
#ifndef FORMAT_PART_CHUNK_WRITER_H
#define FORMAT_PART_CHUNK_WRITER_H

#include <pthread.h>

#include "format/part/contents.h"
#include "format/part/journal.h"

enum { SYNC_SECONDS = 4, WRITER_STACK_SIZE = 256 << 10 };

struct chunk_writer {
    const struct part_file *file;
    int block_level;

    pthread_mutex_t lock; /* guards the rest, and is never held while the disk is awaited */
    pthread_cond_t changed;
    struct contents contents; /* of the whole part */
    double sync_due;

    uint8_t *filling; /* a page's head, then runs; the journal's entries grow down from its end */
    size_t filled;    /* the bytes of those runs */
    uint32_t entries_size;

    uint8_t *sealed; /* the last of contents.chunk, while `must_write` */
    bool must_write, must_sync;

    pthread_t thread;
    bool started, closing;
    bool has_values;    /* some are in the file */
    zeck_status status; /* once a write has failed, so does every later call */
    zeck_error error;
};

/* Goes on from what earlier builders left. Close it even after a failure. */
zeck_status chunk_writer_open(struct chunk_writer *writer, const struct part_file *file,
                              struct contents *earlier, zeck_error *error);

/* Waits for a write in progress, and releases the memory. It may be called twice. */
void chunk_writer_close(struct chunk_writer *writer);

zeck_status chunk_writer_add(struct chunk_writer *writer, struct journal_entry entry,
                             const uint8_t *bytes, size_t size, zeck_error *error);

/* Writes and syncs every run that has been added. */
zeck_status chunk_writer_save(struct chunk_writer *writer, zeck_error *error);

/* Makes the file a table. No other thread may be adding. */
zeck_status chunk_writer_finish(struct chunk_writer *writer, const struct summary *summary,
                                zeck_error *error);

#endif
