#include "format/codec/encoder.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for the name of one parameter */
#include <zstd.h>

#include "format/base/bytes.h"
#include "format/base/error.h"
#include "format/codec/deltas.h"
#include "format/codec/open_codec.h"
#include "format/game/score.h"

static_assert(CHECKSUM_SIZE + ZSTD_COMPRESSBOUND(DELTAS_MAX_SIZE) <= FRAME_MAX_SIZE, "depths fit");
static_assert((int)DELTAS_MAX_SIZE <= OPEN_BUFFER_SIZE, "one buffer serves both codecs");

/* Named ZSTD_lcm_huffman up to zstd 1.5.0, and ZSTD_ps_enable since. */
enum { HUFFMAN_ALWAYS = 1 };

struct encoder {
    struct table_id id;
    const struct index *index;
    ZSTD_CCtx *zstd;
    struct open_coder *open; /* NULL for depths */
    uint8_t plain[OPEN_BUFFER_SIZE];
};

/* Searching for repeats is most of zstd's work, so how far it strides between tries follows what
 * there is to find. Many tables come out as small by Huffman coding alone, in a third of the time,
 * and a stride as long as the frame leaves zstd nothing else to do. */
static int search_stride(struct table_id id) {
    enum { NO_SEARCH = 1 << 16, LARGE_N = 200 }; /* below that n, a stride costs size */
    struct variant variant = id.game->variant;
    bool fibonacci = variant.c * variant.k == 1;
    if (id.store == STORE_OUTCOME)
        return variant.reversed && !variant.accelerated && !fibonacci ? 0 : NO_SEARCH;
    if (variant.reversed)
        return variant.accelerated && fibonacci && id.n >= LARGE_N ? 3 : 0;
    return variant.accelerated || !fibonacci ? 8 : NO_SEARCH;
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

zeck_status encoder_open(struct encoder **encoder, const struct encoding *encoding,
                         zeck_error *error) {
    struct table_id id = encoding->id;
    struct encoder *opened = *encoder = calloc(1, sizeof *opened);
    zeck_status status = ZECK_OK;
    if (!opened || !(opened->zstd = ZSTD_createCCtx()))
        status = FAIL_MEMORY(error, "a compressor");
    else if (codec_written(id.store) == CODEC_OPEN)
        status = open_coder_new(&opened->open, id.game, id.n, encoding->portable, error);
    if (status != ZECK_OK) {
        encoder_close(opened);
        *encoder = NULL;
        return status;
    }
    opened->id = id;
    opened->index = encoding->index;
    tune(opened->zstd, search_stride(id));
    return ZECK_OK;
}

void encoder_close(struct encoder *encoder) {
    if (!encoder)
        return;
    ZSTD_freeCCtx(encoder->zstd);
    free(encoder->open);
    free(encoder);
}

static zeck_status code_outcomes(struct encoder *encoder, const struct solved_block *block,
                                 struct excerpt excerpt, size_t *size, zeck_error *error) {
    struct table_id id = encoder->id;
    zeck_position start;
    index_unrank(encoder->index, id.n, excerpt_solved_first(excerpt, id.game), &start);
    const uint8_t *row = block->bytes + layout_locate_row(block->layout, block->level, &start);
    *size = open_encode(encoder->open, &start, excerpt.count, row, encoder->plain);
    if (*size == 0)
        return FAIL(error, ZECK_SYSTEM,
                    "%s n=%" PRIu32 " came out with two losses a move apart, near index %" PRIu64
                    ": this machine's memory is failing, or zeck has a bug",
                    id.game->name, id.n, excerpt.first);
    return ZECK_OK;
}

static zeck_status code_depths(struct encoder *encoder, const struct solved_block *block,
                               struct excerpt excerpt, size_t *size, zeck_error *error) {
    struct table_id id = encoder->id;
    zeck_position first;
    index_unrank(encoder->index, id.n, excerpt.first, &first);
    const void *score = block->bytes + layout_locate(block->layout, block->level, &first) / 8;
    *size = deltas_encode(score, excerpt.count, id.game->variant.reversed, encoder->plain);
    if (*size == 0)
        return FAIL(error, ZECK_BAD_INPUT,
                    "%s n=%" PRIu32 " has a depth past the limit of %d; use --store outcome",
                    id.game->name, id.n, DEPTH_LIMIT - 1);
    return ZECK_OK;
}

zeck_status encode_frame(struct encoder *encoder, const struct solved_block *block,
                         struct excerpt excerpt, uint8_t *bytes, size_t *size, zeck_error *error) {
    size_t plain_size = 0;
    TRY((encoder->open ? code_outcomes : code_depths)(encoder, block, excerpt, &plain_size, error));
    *size = ZSTD_compress2(encoder->zstd, bytes, *size, encoder->plain, plain_size);
    if (ZSTD_isError(*size))
        return FAIL(error, ZECK_SYSTEM, "cannot compress: %s", ZSTD_getErrorName(*size));
    return ZECK_OK;
}
