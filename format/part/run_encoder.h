/* Cuts a range of values into runs, and codes each. One thread uses an encoder at a time. */
#ifndef FORMAT_PART_RUN_ENCODER_H
#define FORMAT_PART_RUN_ENCODER_H

#include "format/codec/encoder.h"
#include "format/table/run.h"

/* A run of depths has half the frames that it might, to keep its buffer as small. */
static inline uint32_t run_capacity(enum store store) {
    return (store == STORE_DEPTH ? RUN_MAX_FRAMES / 2 : RUN_MAX_FRAMES) * frame_capacity(store);
}

/* Outcomes that fill this would take half as much again as plain bits. */
enum { RUN_MAX_SIZE = RUN_MAX_FRAMES / 2 * (RUN_SIZE_BYTES + FRAME_MAX_SIZE) };

struct run_encoder;

zeck_status run_encoder_open(struct run_encoder **encoder, const struct encoding *encoding,
                             zeck_error *error);
void run_encoder_close(struct run_encoder *encoder);

typedef zeck_status run_sink(void *context, const struct run *run, const uint8_t *bytes,
                             size_t size, zeck_error *error);

/* Gives the runs to `sink` in order. A range is always cut in the same way. */
zeck_status run_encoder_cut(struct run_encoder *encoder, const struct solved_block *block,
                            run_sink *sink, void *context, zeck_error *error);

#endif
