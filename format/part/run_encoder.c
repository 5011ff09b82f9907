#include "format/part/run_encoder.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/base/bytes.h"

struct run_encoder {
    enum store store;
    uint32_t seed;
    struct encoder *frames;
    uint8_t bytes[RUN_MAX_SIZE];
};

zeck_status run_encoder_open(struct run_encoder **encoder, const struct encoding *encoding,
                             zeck_error *error) {
    struct run_encoder *opened = *encoder = malloc(sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "a thread's buffers");
    opened->store = encoding->id.store;
    opened->seed = table_seed(encoding->id, codec_written(opened->store));
    zeck_status status = encoder_open(&opened->frames, encoding, error);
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

static zeck_status encode_run(struct run_encoder *encoder, const struct run *run,
                              const struct solved_block *block, size_t *size, zeck_error *error) {
    struct frame frames[RUN_MAX_FRAMES];
    size_t count = run_cut(run, codec_written(encoder->store), frames);
    size_t most = MIN(FRAME_MAX_SIZE, RUN_MAX_SIZE / count - RUN_SIZE_BYTES);
    uint8_t *sizes = encoder->bytes;
    uint8_t *at = sizes + count * RUN_SIZE_BYTES;
    for (struct frame *frame = frames; frame < frames + count; frame++) {
        size_t packed = most - CHECKSUM_SIZE;
        TRY(encode_frame(encoder->frames, block, frame_excerpt(frame), at + CHECKSUM_SIZE, &packed,
                         error));
        frame->size = (uint32_t)(CHECKSUM_SIZE + packed);
        bytes_put(&sizes, RUN_SIZE_BYTES, frame->size);
        bytes_put(&at, CHECKSUM_SIZE, frame_checksum(encoder->seed, frame, at));
        at += packed;
    }
    *size = (size_t)(at - encoder->bytes);
    return ZECK_OK;
}

zeck_status run_encoder_cut(struct run_encoder *encoder, const struct solved_block *block,
                            run_sink *sink, void *context, zeck_error *error) {
    for (uint64_t first = block->first, end = first + block->count; first < end;) {
        struct run run = {.first = first,
                          .count = (uint32_t)MIN(end - first, run_capacity(encoder->store))};
        size_t size = 0;
        TRY(encode_run(encoder, &run, block, &size, error));
        TRY(sink(context, &run, encoder->bytes, size, error));
        first += run.count;
    }
    return ZECK_OK;
}
