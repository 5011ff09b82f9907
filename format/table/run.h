/* A run: the frames of one index range, after a list of their sizes.
 *
 * LMDB gives whole pages to any large value, so runs are packed end to end into chunks of a few
 * megabytes, and a small record for each run says where it lies. */
#ifndef FORMAT_TABLE_RUN_H
#define FORMAT_TABLE_RUN_H

#include "format/base/file.h"
#include "format/codec/codec.h"

enum {
    RUN_MAX_FRAMES = 32,
    RUN_SIZE_BYTES = 2, /* for each frame, in the list of sizes */
    RUN_MAX_SIZE = RUN_MAX_FRAMES * (RUN_SIZE_BYTES + FRAME_MAX_SIZE),
    RUN_RECORD_SIZE = 12,
};

struct run {
    uint64_t first;
    uint32_t count;
    uint32_t chunk, start; /* it begins `start` bytes into that chunk */
};

static inline uint32_t run_capacity(enum store store) {
    return RUN_MAX_FRAMES * frame_capacity(store);
}

/* The run that starts `done` positions into a range, as long as it may be. */
static inline struct run run_within(enum store store, uint64_t first, uint64_t count,
                                    uint64_t done) {
    uint32_t capacity = run_capacity(store);
    return (struct run){.first = first + done,
                        .count = count - done < capacity ? (uint32_t)(count - done) : capacity};
}

/* A run's record holds all but its first index, which is the key. Both step past the record. */
void run_put(uint8_t **at, const struct run *run);
struct run run_take(const uint8_t **at, uint64_t first);

/* What every checksum of a table's values starts from, so that none fits another table. */
uint32_t table_seed(struct table_id id);

/* Writes the bytes of a run, at most RUN_MAX_SIZE, and sets *size to how many. */
zeck_status run_encode(struct encoder *encoder, enum store store, uint32_t seed,
                       const struct run *run, const void *values, uint8_t *bytes, size_t *size,
                       zeck_error *error);

/* The runs of a finished table or of a part. They differ only in how a run is found. */
struct runs {
    const struct file *file;
    struct table_id id;
    uint32_t seed;
    /* Finds the last run that starts at or before `index`, and where its chunk lies. */
    zeck_status (*find)(const void *context, uint64_t index, struct run *run,
                        uint64_t *chunk_offset, zeck_error *error);
    const void *context;
};

#define FAIL_MISSING(error, index)                                                                 \
    FAIL_DAMAGED(error, "it has no value for index %llu", (unsigned long long)(index))

/* See table_locate, table_decode and table_read. */
zeck_status runs_locate(const struct runs *runs, uint64_t index, struct frame *frame,
                        zeck_error *error);
zeck_status runs_decode(const struct runs *runs, struct decoder *decoder, const struct frame *frame,
                        void *values, zeck_error *error);
zeck_status runs_read(const struct runs *runs, struct decoder *decoder, uint64_t first,
                      uint64_t count, void *values, zeck_error *error);

/* Tests the checksums of the run that holds `index`, without decoding it. */
zeck_status runs_check(const struct runs *runs, uint64_t index, zeck_error *error);

#endif
