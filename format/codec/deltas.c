#include "format/codec/deltas.h"

#include <string.h>
#include <sys/param.h>

#include "format/base/bytes.h"
#include "format/game/score.h"

enum {
    BIAS = 128,
    ESCAPE = 255, /* the delta is one of those that follow the frame's bytes */
    ESCAPED_SIZE = 2,
};

static uint16_t delta_of(uint16_t before, uint16_t depth) {
    return (uint16_t)(depth - (before & ~1) + BIAS);
}

/* Returns the greatest depth. */
static inline uint16_t find_depths(const uint16_t *restrict score, ptrdiff_t count,
                                   ptrdiff_t stride, uint16_t *restrict depth) {
    int16_t deepest = 0; /* x86-64's baseline has only a signed maximum */
    for (ptrdiff_t i = 0; i < count; i++) {
        depth[i] = score_depth(score[i * stride]);
        deepest = (int16_t)MAX(deepest, (int16_t)depth[i]);
    }
    return (uint16_t)deepest;
}

size_t deltas_encode(const uint16_t *score, uint32_t count, bool reversed,
                     uint8_t bytes[DELTAS_MAX_SIZE]) {
    uint16_t depth[1 + FRAME_DEPTHS];
    depth[0] = 0;
    uint16_t deepest = reversed ? find_depths(score, count, -1, depth + 1)
                                : find_depths(score, count, 1, depth + 1);
    if (deepest >= DEPTH_LIMIT)
        return 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t delta = delta_of(depth[i], depth[i + 1]);
        bytes[i] = (uint8_t)MIN(delta, ESCAPE);
    }
    uint8_t *end = bytes + count;
    for (const uint8_t *at = bytes; (at = memchr(at, ESCAPE, (size_t)(bytes + count - at))); at++)
        bytes_put(&end, ESCAPED_SIZE, delta_of(depth[at - bytes], depth[at - bytes + 1]));
    return (size_t)(end - bytes);
}

typedef uint16_t eight_depths __attribute__((vector_size(16)));

/* Turns deltas into depths, in place. The running sum of eight takes three additions. */
static void sum_deltas(uint16_t *depth, uint32_t count) {
    const eight_depths zeros = {0};
    eight_depths before = zeros;
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        eight_depths delta;
        memcpy(&delta, depth + i, sizeof delta);
        eight_depths sum = (delta & 0xFFFE) - BIAS;
        sum += __builtin_shufflevector(sum, zeros, 8, 0, 1, 2, 3, 4, 5, 6);
        sum += __builtin_shufflevector(sum, zeros, 8, 8, 0, 1, 2, 3, 4, 5);
        sum += __builtin_shufflevector(sum, zeros, 8, 8, 8, 8, 0, 1, 2, 3);
        delta = before + sum + (delta & 1);
        memcpy(depth + i, &delta, sizeof delta);
        before += __builtin_shufflevector(sum, sum, 7, 7, 7, 7, 7, 7, 7, 7);
    }
    for (; i < count; i++)
        depth[i] = (uint16_t)((i ? depth[i - 1] & ~1 : 0) + depth[i] - BIAS);
}

bool deltas_decode(const uint8_t *restrict bytes, size_t size, uint32_t count,
                   uint16_t *restrict depth) {
    if (size < count)
        return false;
    for (size_t i = 0; i < count; i++)
        depth[i] = bytes[i];
    const uint8_t *escaped = bytes + count;
    for (const uint8_t *at = bytes; (at = memchr(at, ESCAPE, (size_t)(bytes + count - at))); at++) {
        if (bytes + size - escaped < ESCAPED_SIZE)
            return false;
        depth[at - bytes] = (uint16_t)bytes_take(&escaped, ESCAPED_SIZE);
    }
    sum_deltas(depth, count);
    return escaped == bytes + size;
}

bool wide_deltas_decode(const uint8_t *restrict bytes, size_t size, uint32_t count,
                        uint16_t *restrict depth) {
    if (size != 2 * (size_t)count)
        return false;
    for (size_t i = 0; i < count; i++)
        depth[i] = (uint16_t)(bytes[i] | bytes[count + i] << 8);
    sum_deltas(depth, count);
    return true;
}
