/* Cuts a range of values into runs, and codes each. One thread uses an encoder at a time. */
#ifndef FORMAT_PART_RUN_ENCODER_H
#define FORMAT_PART_RUN_ENCODER_H

#include "format/table/run.h"

struct run_encoder;

zeck_status run_encoder_open(struct run_encoder **encoder, struct table_id id, zeck_error *error);
void run_encoder_close(struct run_encoder *encoder);

typedef zeck_status run_sink(void *context, const struct run *run, const uint8_t *bytes,
                             size_t size, zeck_error *error);

/* Gives the runs to `sink` in order. A range is always cut in the same way. */
zeck_status run_encoder_cut(struct run_encoder *encoder, uint64_t first, uint64_t count,
                            const void *values, run_sink *sink, void *context, zeck_error *error);

#endif
