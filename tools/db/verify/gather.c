#include "tools/db/verify/gather.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/clones.h"
#include "format/base/error.h"

/* So many bits lie within eight bytes, wherever they start. */
enum { SHORT_BITS = 56, FEW_BITS = 4 * SHORT_BITS };

static_assert(offsetof(struct cached_frame, values) >= sizeof(uint64_t),
              "or_short may read the bytes before a frame's values");

/* Loading the bytes that end with the bits, it never reads past a frame. */
static inline void or_short(uint64_t *best, size_t at, const uint8_t *bits, size_t from,
                            size_t count) {
    size_t end = from + count;
    uint64_t word;
    memcpy(&word, bits + (end + 7) / 8 - sizeof word, sizeof word);
    word = word << -end % 8 >> (64 - count);
    best[at / 64] |= word << at % 64;
    best[at / 64 + 1] |= word >> 1 >> ~at % 64;
}

CLONED_FOR("avx2")
static void or_words(uint64_t *restrict best, const uint64_t *restrict word, size_t shift,
                     size_t words) {
    for (size_t w = 0; w < words; w++)
        best[w] |= word[w] >> shift | word[w + 1] << 1 << (63 - shift);
}

static inline void or_few(uint64_t *best, size_t at, const uint64_t *bits, size_t from,
                          size_t count) {
    for (; count > SHORT_BITS; at += SHORT_BITS, from += SHORT_BITS, count -= SHORT_BITS)
        or_short(best, at, (const uint8_t *)bits, from, SHORT_BITS);
    or_short(best, at, (const uint8_t *)bits, from, count);
}

/* Whole words of `best`, between a head and a tail that are not empty. */
static void or_many(uint64_t *best, size_t at, const uint64_t *bits, size_t from, size_t count) {
    size_t head = 64 - at % 64;
    size_t words = (count - head - 1) / 64;
    size_t done = head + 64 * words;
    or_few(best, at, bits, from, head);
    or_words(best + (at + head) / 64, bits + (from + head) / 64, (from + head) % 64, words);
    or_few(best, at + done, bits, from + done, count - done);
}

/* Ranks the depths of successors as the player who moves to them does: losses first, the nearer the
 * better, and then wins, the further the better. `lost` is the parity of a loss's depth. */
static inline int16_t rank_of(uint16_t depth, uint16_t lost) {
    return (int16_t)(depth % 2 == lost ? INT16_MAX - depth / 2 : INT16_MIN + depth / 2);
}

static inline uint16_t depth_of(int16_t rank, uint16_t lost) {
    return (uint16_t)(rank >= 0 ? 2 * (INT16_MAX - rank) + lost : 2 * (rank - INT16_MIN) + !lost);
}

static inline void keep_best(int16_t *restrict best, const uint16_t *restrict depth, size_t count,
                             uint16_t lost) {
    for (size_t i = 0; i < count; i++) {
        int16_t rank = rank_of(depth[i], lost);
        best[i] = (int16_t)MAX(best[i], rank);
    }
}

/* Each of these takes stretches for as long as they lead wholly into the frame, and returns the
 * first that does not. */

CLONED_FOR("bmi2")
static const struct stretch *gather_outcomes(uint64_t *best, const struct cached_frame *cached,
                                             const struct stretch *s, const struct stretch *end) {
    const struct frame frame = cached->frame;
    for (; s < end && s->to - frame.first + s->count <= frame.count; s++) {
        if (__builtin_expect(s->count <= FEW_BITS, 1))
            or_few(best, s->from, cached->values, s->to - frame.first, s->count);
        else
            or_many(best, s->from, cached->values, s->to - frame.first, s->count);
    }
    return s;
}

CLONED_FOR("avx2")
static const struct stretch *gather_depths(int16_t *best, const struct cached_frame *cached,
                                           const struct stretch *s, const struct stretch *end,
                                           uint16_t lost) {
    const struct frame frame = cached->frame;
    const uint16_t *depth = (const uint16_t *)cached->values;
    for (; s < end && s->to - frame.first + s->count <= frame.count; s++)
        keep_best(best + s->from, depth + (s->to - frame.first), s->count, lost);
    return s;
}

static const struct stretch *gather_from_frame(const struct gathering *gathering,
                                               const struct cached_frame *cached,
                                               const struct stretch *s, const struct stretch *end) {
    const struct table_id id = gathering->referee->id;
    return store_has_depths(id.store)
               ? gather_depths(gathering->best, cached, s, end, id.game->variant.misere)
               : gather_outcomes(gathering->best, cached, s, end);
}

/* A frame at a time. Leaves *cached at the last of them. */
static zeck_status gather_across_frames(struct gathering *gathering, struct stretch stretch,
                                        const struct cached_frame **cached) {
    while (stretch.count > 0) {
        TRY(referee_find_frame(gathering->referee, stretch.to, cached, gathering->error));
        struct frame frame = (*cached)->frame;
        struct stretch piece = stretch;
        piece.count = (uint32_t)MIN(stretch.count, frame.first + frame.count - stretch.to);
        gather_from_frame(gathering, *cached, &piece, &piece + 1);
        stretch = (struct stretch){stretch.from + piece.count, stretch.count - piece.count,
                                   stretch.to + piece.count};
    }
    return ZECK_OK;
}

/* Each stretch leads further along the index than the last, so none falls before the frame. */
void gather_stretches(void *context, const struct stretch *stretch, size_t stretches) {
    struct gathering *gathering = context;
    const struct stretch *end = stretch + stretches;
    while (stretch < end && gathering->status == ZECK_OK) {
        const struct cached_frame *cached = NULL;
        gathering->status = gather_across_frames(gathering, *stretch++, &cached);
        if (cached && gathering->status == ZECK_OK)
            stretch = gather_from_frame(gathering, cached, stretch, end);
    }
}

size_t gather_size(enum store store, uint32_t count) {
    return values_size(store, count) + 2 * sizeof(uint64_t);
}

void gather_start(struct gathering *gathering) {
    enum store store = gathering->referee->id.store;
    gathering->status = ZECK_OK;
    memset(gathering->best, 0, gather_size(store, gathering->count));
    int16_t *rank = gathering->best;
    for (size_t i = 0; store_has_depths(store) && i < gathering->count; i++)
        rank[i] = INT16_MIN;
}

zeck_status gather_finish(struct gathering *gathering) {
    const struct table_id id = gathering->referee->id;
    const int16_t *rank = gathering->best;
    uint16_t *depth = gathering->best;
    for (size_t i = 0; store_has_depths(id.store) && i < gathering->count; i++)
        depth[i] = depth_of(rank[i], id.game->variant.misere);
    return gathering->status;
}
