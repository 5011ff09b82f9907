/* Words and vectors at any address, as wide as the instruction set allows. */
#ifndef BUILDER_KERNEL_VECTOR_H
#define BUILDER_KERNEL_VECTOR_H

#include <string.h>

#include "builder/kernel/isa.h"

#define EIGHT_FROM(i) (i), (i) + 1, (i) + 2, (i) + 3, (i) + 4, (i) + 5, (i) + 6, (i) + 7

#if defined(__AVX512BW__)
#include <immintrin.h>
#define LANES 32
#define LANES_FROM(i) EIGHT_FROM(i), EIGHT_FROM((i) + 8), EIGHT_FROM((i) + 16), EIGHT_FROM((i) + 24)
#define LANE_MAX(a, b) _mm512_max_epu16((__m512i)(a), (__m512i)(b))
#define LANE_MIN(a, b) _mm512_min_epu16((__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 16
#define LANES_FROM(i) EIGHT_FROM(i), EIGHT_FROM((i) + 8)
#define LANE_MAX(a, b) _mm256_max_epu16((__m256i)(a), (__m256i)(b))
#define LANE_MIN(a, b) _mm256_min_epu16((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LANES 8
#define LANES_FROM(i) EIGHT_FROM(i)
#define LANE_MAX(a, b) ((b) + (vector)_mm_subs_epu16((__m128i)(a), (__m128i)(b)))
#define LANE_MIN(a, b) ((a) - (vector)_mm_subs_epu16((__m128i)(a), (__m128i)(b)))
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#define LANES 8
#define LANES_FROM(i) EIGHT_FROM(i)
#define LANE_MAX(a, b) vmaxq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define LANE_MIN(a, b) vminq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#else
#error "zeck-build needs x86-64 or arm64"
#endif

typedef uint16_t vector __attribute__((vector_size(2 * LANES)));
typedef int16_t signed_vector __attribute__((vector_size(2 * LANES)));
typedef uint64_t word_vector __attribute__((vector_size(2 * LANES)));
typedef uint8_t lane_bytes __attribute__((vector_size(LANES))); /* one for each lane */

/* Moves every lane up by a constant, and fills the gap from the top of `below`. */
#define VECTOR_RAISE(lanes, below, by)                                                             \
    __builtin_shufflevector(below, lanes, LANES_FROM(LANES - (by)))

SPECIALISED vector vector_load(const void *from) {
    vector lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

SPECIALISED void vector_store(void *to, vector lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

SPECIALISED vector vector_max(vector a, vector b) {
    return (vector)LANE_MAX(a, b);
}

SPECIALISED vector vector_min(vector a, vector b) {
    return (vector)LANE_MIN(a, b);
}

/* All ones from this byte on, and zeros before it. */
SPECIALISED vector vector_mask_from(ptrdiff_t byte) {
    static const int64_t zeros_then_ones[16] = {0,  0,  0,  0,  0,  0,  0,  0,
                                                -1, -1, -1, -1, -1, -1, -1, -1};
    byte = byte < 0 ? 0 : byte;
    byte = byte > (ptrdiff_t)sizeof(vector) ? (ptrdiff_t)sizeof(vector) : byte;
    return vector_load((const uint8_t *)&zeros_then_ones[8] - byte);
}

SPECIALISED lane_bytes bytes_load(const void *from) {
    lane_bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

SPECIALISED void bytes_store(void *to, lane_bytes bytes) {
    memcpy(to, &bytes, sizeof bytes);
}

SPECIALISED lane_bytes vector_low_bytes(vector lanes) {
    return __builtin_convertvector(lanes, lane_bytes);
}

/* Picks two bytes for each lane. Lanes 8i to 8i + 7 pick from the 16 bytes that start at byte 8i.
 */
SPECIALISED vector vector_pick(const uint8_t *from, vector pick) {
#if defined(__AVX512BW__)
    __m512i windows = _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 1, 1, 2, 2, 3, 3, 4),
                                               (__m512i)vector_load(from));
    return (vector)_mm512_shuffle_epi8(windows, (__m512i)pick);
#elif defined(__AVX2__)
    __m256i windows = _mm256_loadu2_m128i((const void *)(from + 8), (const void *)from);
    return (vector)_mm256_shuffle_epi8(windows, (__m256i)pick);
#elif defined(__ARM_NEON)
    return (vector)vqtbl1q_u8(vld1q_u8(from), (uint8x16_t)pick);
#else
    vector lanes = {0};
    UNROLL(8)
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t pair;
        memcpy(&pair, from + (uint8_t)pick[lane], sizeof pair);
        lanes[lane] = pair;
    }
    return lanes;
#endif
}

/* A vector that starts at any bit, which may be negative. */
SPECIALISED vector vector_load_bits(const uint8_t *base, int bit) {
    const uint8_t *from = base + (bit >> 3);
    return (vector)((word_vector)vector_load(from) >> (bit & 7) | (word_vector)vector_load(from + 1)
                                                                      << (8 - (bit & 7)));
}

/* All ones from this bit on, and zeros before it. */
SPECIALISED vector vector_bits_from(ptrdiff_t bit) {
#define FROM_BIT(b)                                                                                \
    { [64] = (uint8_t)(0xFF << (b)), [65 ... 127] = 0xFF }
    static const uint8_t zeros_then_ones[8][128] = {FROM_BIT(0), FROM_BIT(1), FROM_BIT(2),
                                                    FROM_BIT(3), FROM_BIT(4), FROM_BIT(5),
                                                    FROM_BIT(6), FROM_BIT(7)};
    bit = bit < 0 ? 0 : bit;
    bit = bit > 16 * LANES ? 16 * LANES : bit;
    return vector_load(&zeros_then_ones[bit & 7][64 - (bit >> 3)]);
}

/* The bytes of a vector up to `end`, with zeros for the rest. */
SPECIALISED vector vector_load_before(const void *from, ptrdiff_t end) {
    return vector_load(from) & ~vector_mask_from(end);
}

#endif
