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

/* The bytes of a vector up to `end`, with zeros for the rest. */
SPECIALISED vector vector_load_before(const void *from, ptrdiff_t end) {
    return vector_load(from) & ~vector_mask_from(end);
}

#endif
