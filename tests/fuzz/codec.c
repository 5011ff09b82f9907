/* Gives the decoder false frames, as if they had passed their checksums. Whatever it accepts
 * must come out the same without pdep. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <zstd.h>

#include "format/base/bytes.h"
#include "format/codec/decoder.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct {
    const char *name;
    uint32_t max_n;
} games[] = {{"classic", 2100},
             {"reversed", 2100},
             {"accelerated", 700},
             {"reversed-accelerated", 700},
             {"quilt", 300},
             {"accelerated-quilt", 300},
             {"reversed-c1k3", 2500},
             {"accelerated-c2k1", 4000},
             {"c9k9", 1000000},
             {"reversed-accelerated-c9k9", 20000},
             {"reversed-bins2", 1000000},
             {"reversed-accelerated-bins3", 3000}};
enum { GAMES = sizeof games / sizeof *games, FIELDS_SIZE = 18 };

/* Kept from input to input, as a reader keeps them from frame to frame. */
static struct decoders {
    struct game game;
    struct index index;
    struct decoder *decoder;
    struct open_coder *portable;
} kept[GAMES];

static struct decoders *decoders_of(size_t g) {
    struct decoders *own = &kept[g];
    if (!own->decoder &&
        (game_parse(&own->game, games[g].name, NULL) != ZECK_OK ||
         index_init(&own->index, &own->game, games[g].max_n, NULL) != ZECK_OK ||
         decoder_open(&own->decoder, &own->index, NULL) != ZECK_OK ||
         open_coder_new(&own->portable, &own->game, games[g].max_n, true, NULL) != ZECK_OK))
        abort();
    return own;
}

static void compare_with_portable(struct decoders *own, const struct coded_frame *frame,
                                  uint32_t count, size_t plain_size, const void *values) {
    zeck_position start;
    index_unrank(&own->index, frame->n, excerpt_solved_first(frame->excerpt, &own->game), &start);
    size_t size = values_size(STORE_OUTCOME, count);
    void *twin = malloc(size);
    if (open_decode(own->portable, &start, count, own->decoder->plain, plain_size, twin) ==
            OPEN_TOO_SHORT ||
        memcmp(twin, values, size) != 0)
        abort();
    free(twin);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < FIELDS_SIZE)
        return 0;
    size -= FIELDS_SIZE;
    struct decoders *own = decoders_of(bytes_take(&data, 1) % GAMES);
    unsigned choice = (unsigned)bytes_take(&data, 1);
    struct coded_frame frame = {.codec =
                                    choice % 8 < 4 ? CODEC_OPEN : 1 + choice / 32 % (CODECS - 1)};
    frame.n = 1 + (uint32_t)bytes_take(&data, 3) % own->index.max_n;
    uint64_t positions = index_positions(&own->index, frame.n);
    frame.excerpt.first = positions - 1 - bytes_take(&data, 8) % positions;
    frame.excerpt.count = 1 + (uint32_t)bytes_take(&data, 3) % codec_frame_length(frame.codec);
    uint64_t index = frame.excerpt.first + bytes_take(&data, 2) % frame.excerpt.count;

    static uint8_t packed[1 << 18];
    bool raw = choice & 8;
    frame.bytes = raw ? data : packed;
    frame.size = raw ? size : ZSTD_compress(packed, sizeof packed, data, MIN(size, 1 << 17), -9);
    struct excerpt wanted = frame.excerpt;
    if (choice & 16 && index < positions)
        wanted = decoder_excerpt_to(own->decoder, frame.codec, frame.n, frame.excerpt, index);
    void *values = malloc(values_size(codec_store(frame.codec), wanted.count));
    if (decode_frame(own->decoder, &frame, wanted, values, NULL) == ZECK_OK &&
        frame.codec == CODEC_OPEN && !raw)
        compare_with_portable(own, &frame, wanted.count, MIN(size, 1 << 17), values);
    free(values);
    return 0;
}
