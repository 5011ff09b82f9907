/* Picks bits out of a word by a mask, and puts them back: x86's pext and pdep, and their twins by
 * table for processors that lack them or take hundreds of cycles over them. */
#ifndef FORMAT_CODEC_BIT_SELECT_H
#define FORMAT_CODEC_BIT_SELECT_H

#include "format/game/bit_rows.h"

/* The codec's masks have only even bits or only odd ones, which keeps these small. */
struct select_tables {
    uint8_t extracted[256];                        /* by a byte's even mask, plus twice its bits */
    uint8_t deposited[(uint8_t)EVEN_BITS + 1][16]; /* by a byte's even mask, then the next bits */
};

static inline void select_tables_init(struct select_tables *tables) {
    for (unsigned both = 0; both < 256; both++) {
        unsigned mask = both & EVEN_BITS;
        unsigned picked = 0;
        unsigned count = 0;
        for (unsigned bit = 1; bit < 256; bit <<= 2)
            if (mask & bit)
                picked |= (unsigned)((both & bit << 1) != 0) << count++;
        tables->extracted[both] = (uint8_t)picked;
        for (unsigned next = picked; next < 16; next += 1U << count)
            tables->deposited[mask][next] = (uint8_t)(both >> 1 & mask);
    }
}

#ifdef __x86_64__
/* Unlike the intrinsics, these may stand in code that is also compiled without BMI2. */
#define BMI2(instruction, out, bits, mask)                                                         \
    __asm__(instruction " %2, %1, %0" : "=r"(out) : "r"(bits), "r"(mask))
#else
#define BMI2(instruction, out, bits, mask) __builtin_trap()
#endif

/* Byte i holds how many bits of an even mask lie in bytes 0..i. */
SPECIALISED uint64_t running_counts(uint64_t even_mask) {
    uint64_t nibbles = (even_mask + (even_mask >> 2)) & 0x3333333333333333U;
    return ((nibbles + (nibbles >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U;
}

/* In the rest, `tables` is used only without `bmi2`, and the mask's bits all have this parity. */

SPECIALISED unsigned count_selected(uint64_t mask, int parity, bool bmi2) {
    return bmi2 ? (unsigned)__builtin_popcountll(mask)
                : (unsigned)(running_counts(mask >> parity) >> 56);
}

SPECIALISED uint64_t extract_bits(const struct select_tables *tables, uint64_t word, uint64_t mask,
                                  int parity, bool bmi2) {
    uint64_t bits = 0;
    if (bmi2) {
        BMI2("pext", bits, word, mask);
        return bits;
    }
    uint64_t before = running_counts(mask >> parity) << 8;
    uint64_t both = mask >> parity | (word & mask) >> parity << 1;
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += 8)
        bits |= (uint64_t)tables->extracted[(uint8_t)(both >> at)] << (before >> at & 63);
    return bits;
}

SPECIALISED uint64_t deposit_bits(const struct select_tables *tables, uint64_t bits, uint64_t mask,
                                  int parity, bool bmi2) {
    uint64_t word = 0;
    if (bmi2) {
        BMI2("pdep", word, bits, mask);
        return word;
    }
    mask >>= parity;
    uint64_t before = running_counts(mask) << 8;
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += 8)
        word |= (uint64_t)tables->deposited[(uint8_t)(mask >> at)][bits >> (before >> at & 63) & 15]
                << at;
    return word << parity;
}

/* The bit of any mask that has `skip` others below it, or 0 if there is none. */
SPECIALISED uint64_t select_bit(uint64_t mask, uint32_t skip, bool bmi2) {
    uint64_t bit = 0;
    if (bmi2) {
        BMI2("pdep", bit, (uint64_t)(skip < 64) << skip % 64, mask);
        return bit;
    }
    for (; mask && skip > 0; skip--)
        mask &= mask - 1;
    return mask & -mask;
}

#endif
