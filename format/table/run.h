/* A run: the frames of one index range, after a list of their sizes.
 *
 * LMDB gives whole pages to any large value, so runs are packed end to end into chunks of a few
 * megabytes, and a small record for each run says where it lies. */
#ifndef FORMAT_TABLE_RUN_H
#define FORMAT_TABLE_RUN_H

#include "format/base/file.h"
#include "format/codec/decoder.h"

enum {
    RUN_MAX_FRAMES = 32,
    RUN_SIZE_BYTES = 2, /* for each frame, in the list of sizes */
    RUN_RECORD_SIZE = 12,
};

struct run {
    uint64_t first;
    uint32_t count;
    uint32_t chunk, start; /* it begins `start` bytes into that chunk */
};

/* A run's record holds all but its first index, which is the key. Both step past the record. */
void run_put(uint8_t **at, const struct run *run);
struct run run_take(const uint8_t **at, uint64_t first);

/* What every checksum of a table's values starts from, so that none fits another table. */
uint32_t table_seed(struct table_id id, enum codec codec);

/* `bytes` are the frame's own, which start with room for the result. */
uint32_t frame_checksum(uint32_t seed, const struct frame *frame, const uint8_t *bytes);

/* Fills in the indices of a run's frames, and returns how many there are. */
size_t run_cut(const struct run *run, enum codec codec, struct frame frame[RUN_MAX_FRAMES]);

/* The runs of a finished table or of a part. They differ only in how a run is found. */
struct runs {
    const struct file *file;
    struct table_id id;
    enum codec codec;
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
                        struct excerpt wanted, void *values, zeck_error *error);
zeck_status runs_read(const struct runs *runs, struct decoder *decoder, uint64_t first,
                      uint64_t count, void *values, zeck_error *error);

/* Tests the checksums of the run that holds `index`, without decoding it. */
zeck_status runs_check(const struct runs *runs, uint64_t index, zeck_error *error);

#endif
