/* Turns the values of one frame into bytes, and back. */
#ifndef FORMAT_CODEC_CODEC_H
#define FORMAT_CODEC_CODEC_H

#include "format/codec/frame.h"

/* What zstd is given to compress. The header holds these numbers, and DATA.md defines them. */
enum codec {
    CODEC_NONE,    /* a summary has no values */
    CODEC_BITS,    /* outcomes as they are */
    CODEC_CHANGES, /* each outcome XOR the last but one, for games where they mostly alternate */
    CODEC_STEPS,   /* each depth less the last: all the low bytes, then all the high bytes */
};

enum codec codec_of(struct table_id id);

static inline enum store codec_store(enum codec codec) {
    return codec == CODEC_STEPS ? STORE_DEPTH : codec == CODEC_NONE ? STORE_SUMMARY : STORE_OUTCOME;
}

enum {
    FRAME_MAX_VALUES_SIZE = FRAME_DEPTHS * sizeof(uint16_t),
    FRAME_MAX_SIZE = FRAME_MAX_VALUES_SIZE + 256, /* when they do not compress */
};

struct decoder {
    struct ZSTD_DCtx_s *zstd;
    uint8_t stored[FRAME_MAX_SIZE];
    uint8_t plain[FRAME_MAX_VALUES_SIZE];
    /* For a caller that wants only some of a frame. Shifting bits reads one byte past them. */
    uint16_t values[FRAME_MAX_VALUES_SIZE / sizeof(uint16_t) + 1];
};

struct encoder;

zeck_status encoder_open(struct encoder **encoder, struct table_id id, zeck_error *error);
void encoder_close(struct encoder *encoder);

/* Writes at most *size bytes, and sets *size to how many. */
zeck_status codec_encode(struct encoder *encoder, const void *values, uint32_t count,
                         uint8_t *bytes, size_t *size, zeck_error *error);

/* Returns false unless the bytes hold exactly `count` values. */
bool codec_decode(struct decoder *decoder, enum codec codec, const uint8_t *bytes, size_t size,
                  void *values, uint32_t count);

#endif
