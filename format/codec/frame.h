/* Frames: the pieces in which values are compressed, checked and cached. */
#ifndef FORMAT_CODEC_FRAME_H
#define FORMAT_CODEC_FRAME_H

#include "format/game/index.h"
#include "format/game/store.h"

/* The most positions in a frame. A frame starts at any index, and may be as short as one. */
enum { FRAME_OUTCOMES = 131072, FRAME_DEPTHS = 16384 };
enum { FRAME_MAX_VALUES_SIZE = FRAME_DEPTHS * sizeof(uint16_t) };

static inline uint32_t frame_capacity(enum store store) {
    return store == STORE_DEPTH ? FRAME_DEPTHS : FRAME_OUTCOMES;
}

/* The bytes that `count` decoded values take. */
static inline uint64_t values_size(enum store store, uint64_t count) {
    return store == STORE_DEPTH ? count * sizeof(uint16_t) : (count + 7) / 8;
}

static inline bool values_loss(const void *values, uint64_t at) {
    return ((const uint8_t *)values)[at / 8] >> at % 8 & 1;
}

static inline void values_clear_spare_bits(void *values, uint64_t count) {
    if (count % 8)
        ((uint8_t *)values)[count / 8] &= (uint8_t)((1U << count % 8) - 1);
}

static inline unsigned values_depth(const void *values, uint64_t at) {
    return ((const uint16_t *)values)[at];
}

/* Consecutive indices within a frame. */
struct excerpt {
    uint64_t first;
    uint32_t count;
};

static inline uint64_t excerpt_solved_first(struct excerpt excerpt, const struct game *game) {
    return game->variant.reversed ? excerpt.first + excerpt.count - 1 : excerpt.first;
}

/* Where a frame lies: among the indices, and in its file. */
struct frame {
    uint64_t first;
    uint32_t count;
    uint32_t size;
    uint64_t offset;
};

static inline bool frame_holds(const struct frame *frame, uint64_t index) {
    return index - frame->first < frame->count;
}

static inline struct excerpt frame_excerpt(const struct frame *frame) {
    return (struct excerpt){frame->first, frame->count};
}

/* One thread's working memory for decoding. It serves any number of tables of one game. */
struct decoder;

/* `index` must outlive the decoder, and reach the n of each table by the time that it is decoded.
 */
zeck_status decoder_open(struct decoder **decoder, const struct index *index, zeck_error *error);
void decoder_close(struct decoder *decoder);

#endif
