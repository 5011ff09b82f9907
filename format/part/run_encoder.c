#include "format/part/run_encoder.h"

#include <stdlib.h>

struct run_encoder {
    enum store store;
    uint32_t seed;
    struct encoder *frames;
    uint8_t bytes[RUN_MAX_SIZE];
};

zeck_status run_encoder_open(struct run_encoder **encoder, struct table_id id, zeck_error *error) {
    struct run_encoder *opened = *encoder = malloc(sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "a thread's buffers");
    opened->store = id.store;
    opened->seed = table_seed(id);
    zeck_status status = encoder_open(&opened->frames, id, error);
    if (status != ZECK_OK) {
        free(opened);
        *encoder = NULL;
    }
    return status;
}

void run_encoder_close(struct run_encoder *encoder) {
    if (encoder)
        encoder_close(encoder->frames);
    free(encoder);
}

zeck_status run_encoder_cut(struct run_encoder *encoder, uint64_t first, uint64_t count,
                            const void *values, run_sink *sink, void *context, zeck_error *error) {
    enum store store = encoder->store;
    for (uint64_t done = 0; done < count;) {
        struct run run = run_within(store, first, count, done);
        size_t size = 0;
        TRY(run_encode(encoder->frames, store, encoder->seed, &run,
                       (const uint8_t *)values + values_size(store, done), encoder->bytes, &size,
                       error));
        TRY(sink(context, &run, encoder->bytes, size, error));
        done += run.count;
    }
    return ZECK_OK;
}
