#include "format/codec/codec.h"

#include <assert.h>
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#define ZSTD_STATIC_LINKING_ONLY /* for the name of one parameter */
#include <zstd.h>

#include "format/base/bytes.h"
#include "format/base/error.h"

static_assert(FRAME_OUTCOMES / 8 <= FRAME_MAX_VALUES_SIZE, "any frame's values fit");
static_assert(CHECKSUM_SIZE + ZSTD_COMPRESSBOUND(FRAME_MAX_VALUES_SIZE) <= FRAME_MAX_SIZE,
              "any frame fits");

/* Nearly every step between depths is within this of zero, so its high byte is 0. */
enum { STEP_BIAS = 128 };

/* Named ZSTD_lcm_huffman up to zstd 1.5.0, and ZSTD_ps_enable since. */
enum { HUFFMAN_ALWAYS = 1 };

struct encoder {
    ZSTD_CCtx *zstd;
    enum codec codec;
    uint8_t plain[FRAME_MAX_VALUES_SIZE];
};

enum codec codec_of(struct table_id id) {
    if (id.store != STORE_OUTCOME)
        return id.store == STORE_DEPTH ? CODEC_STEPS : CODEC_NONE;
    return id.game->variant.reversed && !id.game->variant.accelerated ? CODEC_CHANGES : CODEC_BITS;
}

/* Searching for repeats is most of zstd's work, so how far it strides between tries follows what
 * there is to find. Outcomes mostly come out as small by Huffman coding alone, in a third of the
 * time, and a stride as long as the frame leaves zstd nothing else to do. */
static int search_stride(struct table_id id) {
    struct variant variant = id.game->variant;
    if (id.store == STORE_DEPTH)
        return variant.reversed ? 0 : 8;
    bool repetitive = variant.reversed && !variant.accelerated && variant.c * variant.k > 1;
    return repetitive ? 0 : FRAME_MAX_VALUES_SIZE;
}

/* A stride turns Huffman coding off, unless that is asked for. A setting that some version of zstd
 * refuses costs only time or size. */
static void tune(ZSTD_CCtx *zstd, int stride) {
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_hashLog, 10);
    if (!ZSTD_isError(ZSTD_CCtx_setParameter(zstd, ZSTD_c_literalCompressionMode, HUFFMAN_ALWAYS)))
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_targetLength, stride);
}

zeck_status encoder_open(struct encoder **encoder, struct table_id id, zeck_error *error) {
    *encoder = malloc(sizeof **encoder);
    ZSTD_CCtx *zstd = *encoder ? ZSTD_createCCtx() : NULL;
    if (!zstd) {
        free(*encoder);
        *encoder = NULL;
        return FAIL_MEMORY(error, "a compressor");
    }
    (*encoder)->zstd = zstd;
    (*encoder)->codec = codec_of(id);
    tune(zstd, search_stride(id));
    return ZECK_OK;
}

void encoder_close(struct encoder *encoder) {
    if (encoder)
        ZSTD_freeCCtx(encoder->zstd);
    free(encoder);
}

zeck_status decoder_open(struct decoder **decoder, zeck_error *error) {
    *decoder = calloc(1, sizeof **decoder);
    if (*decoder && ((*decoder)->zstd = ZSTD_createDCtx()))
        return ZECK_OK;
    free(*decoder);
    *decoder = NULL;
    return FAIL_MEMORY(error, "a decompressor");
}

void decoder_close(struct decoder *decoder) {
    if (decoder)
        ZSTD_freeDCtx(decoder->zstd);
    free(decoder);
}

static void find_changes(const uint8_t *restrict bits, size_t size, uint8_t *restrict changes) {
    changes[0] = (uint8_t)(bits[0] ^ bits[0] << 2);
    for (size_t i = 1; i < size; i++)
        changes[i] = (uint8_t)(bits[i] ^ bits[i] << 2 ^ bits[i - 1] >> 6);
}

/* A running XOR of the even bits and another of the odd bits, in place and in whole words. */
static void sum_changes(uint8_t *bytes, size_t size) {
    uint64_t last_two = 0;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, sizeof word);
        word = le64toh(word);
        for (int shift = 2; shift < 64; shift *= 2)
            word ^= word << shift;
        uint64_t bits = htole64(word ^ last_two * 0x5555555555555555U);
        memcpy(bytes + at, &bits, sizeof bits);
        last_two ^= word >> 62;
    }
}

/* A step starts from an even number, so its lowest bit still says who wins, which is far more
 * predictable than whether the winner has changed. */
static void find_steps(const uint16_t *restrict depth, uint32_t count, uint8_t *restrict plain) {
    plain[0] = (uint8_t)(depth[0] + STEP_BIAS);
    plain[count] = (uint8_t)((depth[0] + STEP_BIAS) >> 8);
    for (size_t i = 1; i < count; i++) {
        uint16_t step = (uint16_t)(depth[i] - (depth[i - 1] & ~1) + STEP_BIAS);
        plain[i] = (uint8_t)step;
        plain[count + i] = (uint8_t)(step >> 8);
    }
}

static void sum_steps(const uint8_t *restrict plain, uint32_t count, uint16_t *restrict depth) {
    for (size_t i = 0; i < count; i++)
        depth[i] = (uint16_t)((plain[i] | plain[count + i] << 8) - STEP_BIAS);
    unsigned even = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned step = depth[i];
        depth[i] = (uint16_t)(even + step);
        even += step & ~1U;
    }
}

zeck_status codec_encode(struct encoder *encoder, const void *values, uint32_t count,
                         uint8_t *bytes, size_t *size, zeck_error *error) {
    size_t plain_size = values_size(codec_store(encoder->codec), count);
    if (encoder->codec == CODEC_STEPS)
        find_steps(values, count, encoder->plain);
    else if (encoder->codec == CODEC_CHANGES)
        find_changes(values, plain_size, encoder->plain);
    else
        memcpy(encoder->plain, values, plain_size);
    if (encoder->codec != CODEC_STEPS)
        values_clear_spare_bits(encoder->plain, count);

    *size = ZSTD_compress2(encoder->zstd, bytes, *size, encoder->plain, plain_size);
    if (ZSTD_isError(*size))
        return FAIL(error, ZECK_SYSTEM, "cannot compress: %s", ZSTD_getErrorName(*size));
    return ZECK_OK;
}

bool codec_decode(struct decoder *decoder, enum codec codec, const uint8_t *bytes, size_t size,
                  void *values, uint32_t count) {
    size_t plain_size = values_size(codec_store(codec), count);
    void *plain = codec == CODEC_BITS ? values : decoder->plain;
    if (ZSTD_decompressDCtx(decoder->zstd, plain, plain_size, bytes, size) != plain_size)
        return false;
    if (codec == CODEC_STEPS) {
        sum_steps(plain, count, values);
    } else if (codec == CODEC_CHANGES) {
        sum_changes(plain, plain_size);
        memcpy(values, plain, plain_size);
        values_clear_spare_bits(values, count);
    }
    return true;
}
