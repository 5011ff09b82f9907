#include "format/codec/decoder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <zstd.h>

#include "format/base/error.h"
#include "format/codec/deltas.h"
#include "format/game/bit_rows.h"

zeck_status decoder_open(struct decoder **decoder, const struct index *index, zeck_error *error) {
    *decoder = calloc(1, sizeof **decoder);
    if (*decoder && ((*decoder)->zstd = ZSTD_createDCtx())) {
        (*decoder)->index = index;
        return ZECK_OK;
    }
    free(*decoder);
    *decoder = NULL;
    return FAIL_MEMORY(error, "a decompressor");
}

void decoder_close(struct decoder *decoder) {
    if (!decoder)
        return;
    ZSTD_freeDCtx(decoder->zstd);
    free(decoder->open);
    free(decoder);
}

/* Open outcomes are decoded a row at a time, in the order of solving. */
struct excerpt decoder_excerpt_to(const struct decoder *decoder, enum codec codec, uint32_t n,
                                  struct excerpt frame, uint64_t index) {
    if (codec != CODEC_OPEN)
        return frame;
    const struct game *game = decoder->index->game;
    zeck_position position;
    index_unrank(decoder->index, n, index, &position);
    uint64_t first = frame.first;
    uint64_t end = frame.first + frame.count;
    if (game->variant.reversed)
        first = MAX(first, index - position.height[1] / game->value[ROW_LEVEL]);
    else
        end = MIN(end, index + position.height[ROW_LEVEL] + 1);
    return (struct excerpt){first, (uint32_t)(end - first)};
}

static zeck_status decode_open(struct decoder *decoder, const struct coded_frame *frame,
                               size_t size, struct excerpt wanted, void *values,
                               zeck_error *error) {
    const struct index *index = decoder->index;
    if (frame->n > decoder->open_max_n) {
        free(decoder->open);
        decoder->open_max_n = 0;
        TRY(open_coder_new(&decoder->open, index->game, index->max_n, false, error));
        decoder->open_max_n = index->max_n;
    }
    uint64_t positions = index_positions(index, frame->n);
    if (frame->excerpt.first >= positions ||
        frame->excerpt.count > positions - frame->excerpt.first)
        return ZECK_DAMAGED;
    zeck_position start;
    index_unrank(index, frame->n, excerpt_solved_first(frame->excerpt, index->game), &start);
    enum open_fit fit =
        open_decode(decoder->open, &start, wanted.count, decoder->plain, size, values);
    bool whole = wanted.count == frame->excerpt.count;
    return fit == OPEN_EXACT || (fit == OPEN_TO_SPARE && !whole) ? ZECK_OK : ZECK_DAMAGED;
}

/* A running XOR of the even bits and another of the odd bits, in place and in whole words. */
static void sum_changes(uint8_t *bytes, size_t size) {
    uint64_t last_two = 0;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = word_load(bytes + at);
        for (int shift = 2; shift < 64; shift *= 2)
            word ^= word << shift;
        word_store(bytes + at, word ^ last_two * EVEN_BITS);
        last_two ^= word >> 62;
    }
}

static bool decode_bits(uint8_t *plain, size_t size, bool changes, uint32_t count, void *values) {
    if (size != values_size(STORE_OUTCOME, count))
        return false;
    if (changes)
        sum_changes(plain, size);
    values_clear_spare_bits(memcpy(values, plain, size), count);
    return true;
}

zeck_status decode_frame(struct decoder *decoder, const struct coded_frame *frame,
                         struct excerpt wanted, void *values, zeck_error *error) {
    uint8_t *plain = decoder->plain;
    size_t size =
        ZSTD_decompressDCtx(decoder->zstd, plain, OPEN_MAX_SIZE, frame->bytes, frame->size);
    if (ZSTD_isError(size))
        return ZECK_DAMAGED;
    bool fits = false;
    switch (frame->codec) {
    case CODEC_OPEN:
        return decode_open(decoder, frame, size, wanted, values, error);
    case CODEC_DELTAS:
        fits = deltas_decode(plain, size, wanted.count, values);
        break;
    case CODEC_WIDE_DELTAS:
        fits = wide_deltas_decode(plain, size, wanted.count, values);
        break;
    default:
        fits = decode_bits(plain, size, frame->codec == CODEC_CHANGES, wanted.count, values);
    }
    return fits ? ZECK_OK : ZECK_DAMAGED;
}
