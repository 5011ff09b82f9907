#include "format/table/run.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "format/base/bytes.h"
#include "format/table/folder.h"

static_assert(FRAME_MAX_SIZE < 1 << 8 * RUN_SIZE_BYTES, "a frame's size fits in the list");

void run_put(uint8_t **at, const struct run *run) {
    bytes_put(at, 4, run->count);
    bytes_put(at, 4, run->chunk);
    bytes_put(at, 4, run->start);
}

struct run run_take(const uint8_t **at, uint64_t first) {
    struct run run = {.first = first};
    run.count = (uint32_t)bytes_take(at, 4);
    run.chunk = (uint32_t)bytes_take(at, 4);
    run.start = (uint32_t)bytes_take(at, 4);
    return run;
}

/* A table may be replaced, while it is open, by one of the same name in another codec. The first
 * four codecs never shared a name, and their checksums leave the number out. */
uint32_t table_seed(struct table_id id, enum codec codec) {
    char name[TABLE_NAME_SIZE];
    table_name(id, name);
    size_t size = strlen(name);
    if (codec >= CODEC_OPEN)
        name[size++] = (char)codec;
    return (uint32_t)crc32_z(0, (const uint8_t *)name, size);
}

/* Covers the table's name and the frame's indices too, so a sound frame in the wrong place fails.
 */
uint32_t frame_checksum(uint32_t seed, const struct frame *frame, const uint8_t *bytes) {
    uint8_t range[12];
    uint8_t *at = range;
    bytes_put(&at, 8, frame->first);
    bytes_put(&at, 4, frame->count);
    return (uint32_t)crc32_z(crc32_z(seed, range, sizeof range), bytes + CHECKSUM_SIZE,
                             frame->size - CHECKSUM_SIZE);
}

size_t run_cut(const struct run *run, enum codec codec, struct frame frame[RUN_MAX_FRAMES]) {
    uint32_t capacity = codec_frame_length(codec);
    size_t frames = 0;
    for (uint32_t done = 0; done < run->count; done += capacity) {
        uint32_t left = run->count - done;
        frame[frames++] =
            (struct frame){.first = run->first + done, .count = left < capacity ? left : capacity};
    }
    return frames;
}

struct frames {
    size_t count;
    size_t wanted; /* the one that holds the index */
    struct frame frame[RUN_MAX_FRAMES];
};

/* Lists the frames of the run that holds `index`. */
static zeck_status list_frames(const struct runs *runs, uint64_t index, struct frames *frames,
                               zeck_error *error) {
    struct run run;
    uint64_t offset = 0;
    TRY(runs->find(runs->context, index, &run, &offset, error));
    uint32_t length = codec_frame_length(runs->codec);
    if (run.count > RUN_MAX_FRAMES * length || index - run.first >= run.count)
        return FAIL_MISSING(error, index);
    frames->count = run_cut(&run, runs->codec, frames->frame);
    frames->wanted = (index - run.first) / length;

    uint8_t buffer[RUN_MAX_FRAMES * RUN_SIZE_BYTES];
    const uint8_t *sizes = buffer;
    offset += run.start;
    TRY(file_copy(runs->file, offset, frames->count * RUN_SIZE_BYTES, buffer, error));
    offset += frames->count * RUN_SIZE_BYTES;
    for (size_t f = 0; f < frames->count; f++) {
        frames->frame[f].offset = offset;
        offset += frames->frame[f].size = (uint32_t)bytes_take(&sizes, RUN_SIZE_BYTES);
    }
    return ZECK_OK;
}

zeck_status runs_locate(const struct runs *runs, uint64_t index, struct frame *frame,
                        zeck_error *error) {
    struct frames frames;
    TRY(list_frames(runs, index, &frames, error));
    *frame = frames.frame[frames.wanted];
    return ZECK_OK;
}

#define FAIL_FRAME(error, frame, fault)                                                            \
    FAIL_DAMAGED(error, "the frame at index %" PRIu64 " " fault, (frame)->first)

static zeck_status read_frame(const struct runs *runs, const struct frame *frame,
                              uint8_t bytes[FRAME_MAX_SIZE], zeck_error *error) {
    if (frame->size <= CHECKSUM_SIZE || frame->size > FRAME_MAX_SIZE)
        return FAIL_FRAME(error, frame, "has an impossible size");
    TRY(file_copy(runs->file, frame->offset, frame->size, bytes, error));
    if (bytes_peek(bytes, CHECKSUM_SIZE) != frame_checksum(runs->seed, frame, bytes))
        return FAIL_FRAME(error, frame, "fails its checksum");
    return ZECK_OK;
}

zeck_status runs_check(const struct runs *runs, uint64_t index, zeck_error *error) {
    struct frames frames;
    TRY(list_frames(runs, index, &frames, error));
    for (size_t f = 0; f < frames.count; f++) {
        uint8_t buffer[FRAME_MAX_SIZE];
        TRY(read_frame(runs, &frames.frame[f], buffer, error));
    }
    return ZECK_OK;
}

zeck_status runs_decode(const struct runs *runs, struct decoder *decoder, const struct frame *frame,
                        struct excerpt wanted, void *values, zeck_error *error) {
    TRY(read_frame(runs, frame, decoder->stored, error));
    struct coded_frame coded = {runs->codec, runs->id.n, frame_excerpt(frame),
                                decoder->stored + CHECKSUM_SIZE, frame->size - CHECKSUM_SIZE};
    zeck_status status = decode_frame(decoder, &coded, wanted, values, error);
    return status == ZECK_DAMAGED ? FAIL_FRAME(error, frame, "does not decode") : status;
}

/* Appends `count` bits to the `at` that `to` holds. It may read one byte past those it takes. */
static void append_bits(uint8_t *restrict to, uint64_t at, const uint8_t *restrict from,
                        size_t skip, size_t count) {
    for (; at % 8 && count > 0; at++, skip++, count--)
        to[at / 8] |= (uint8_t)(values_loss(from, skip) << at % 8);
    to += at / 8;
    from += skip / 8;
    unsigned shift = skip % 8;
    for (size_t i = 0; i < (count + 7) / 8; i++)
        to[i] = (uint8_t)((uint16_t)(from[i] | from[i + 1] << 8) >> shift);
    values_clear_spare_bits(to, count);
}

zeck_status runs_read(const struct runs *runs, struct decoder *decoder, uint64_t first,
                      uint64_t count, void *values, zeck_error *error) {
    struct frames frames = {0};
    for (uint64_t done = 0; done < count; frames.wanted++) {
        if (frames.wanted == frames.count)
            TRY(list_frames(runs, first + done, &frames, error));
        const struct frame *frame = &frames.frame[frames.wanted];
        TRY(runs_decode(runs, decoder, frame, frame_excerpt(frame), decoder->values, error));

        size_t skip = first + done - frame->first;
        size_t take = frame->count - skip < count - done ? frame->count - skip : count - done;
        if (runs->id.store == STORE_DEPTH)
            memcpy((uint16_t *)values + done, decoder->values + skip, take * sizeof(uint16_t));
        else
            append_bits(values, done, (const uint8_t *)decoder->values, skip, take);
        done += take;
    }
    return ZECK_OK;
}
