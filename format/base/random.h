/* Seeded random numbers for samples, playouts and tests: Steele, Lea and Flood's SplitMix64. */
#ifndef FORMAT_BASE_RANDOM_H
#define FORMAT_BASE_RANDOM_H

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

/* From 0 to bound - 1, with a bias of at most bound / 2^64. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound) {
    return (uint64_t)(__extension__((unsigned __int128)random_next(state) * bound) >> 64);
}

#endif
