/* Turns the bytes of a frame back into values, in any codec that zeck has ever written. */
#ifndef FORMAT_CODEC_DECODER_H
#define FORMAT_CODEC_DECODER_H

#include "format/codec/codec.h"
#include "format/codec/open_codec.h"

struct decoder {
    const struct index *index;
    struct ZSTD_DCtx_s *zstd;
    struct open_coder *open; /* made when it is first wanted */
    uint32_t open_max_n;
    uint8_t stored[FRAME_MAX_SIZE];
    uint8_t plain[OPEN_BUFFER_SIZE];
    /* For a caller that wants only some of a frame. Shifting bits reads one byte past them. */
    uint16_t values[FRAME_MAX_VALUES_SIZE / sizeof(uint16_t) + 1];
};

/* A frame as it is stored, less its checksum. */
struct coded_frame {
    enum codec codec;
    uint32_t n;
    struct excerpt excerpt;
    const uint8_t *bytes;
    size_t size;
};

/* The least of a frame that can be decoded to reach one of its indices. */
struct excerpt decoder_excerpt_to(const struct decoder *decoder, enum codec codec, uint32_t n,
                                  struct excerpt frame, uint64_t index);

/* Decodes the whole frame, or an excerpt from decoder_excerpt_to. Returns ZECK_DAMAGED, and no
 * words, unless the bytes fit. */
zeck_status decode_frame(struct decoder *decoder, const struct coded_frame *frame,
                         struct excerpt wanted, void *values, zeck_error *error);

#endif
