/* Rows of loss bits, 64 positions to a word.
 *
 * Word k of a row holds the positions with 64k to 64k + 63 twos, so each step is a constant shift.
 * Within a word the position solved first has the lowest bit: more twos means a higher bit in a
 * reversed game, and a lower one in a forward game. */
#ifndef FORMAT_GAME_BIT_ROWS_H
#define FORMAT_GAME_BIT_ROWS_H

#include <stddef.h>

#include "format/game/shape.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rows are read as little-endian words");

#define EVEN_BITS 0x5555555555555555U

/* Arguments that are constant at the call become constant in the body. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Unlike memcpy, a store of this type does not make the compiler reload every pointer. */
typedef uint64_t loose_word __attribute__((aligned(1)));

SPECIALISED uint64_t word_load(const void *from) {
    return *(const loose_word *)from;
}

SPECIALISED void word_store(void *to, uint64_t word) {
    *(loose_word *)to = word;
}

SPECIALISED uint64_t toward_more_twos(uint64_t word, int by, bool reversed) {
    return reversed ? word << by : word >> by;
}

SPECIALISED uint64_t toward_fewer_twos(uint64_t word, int by, bool reversed) {
    return reversed ? word >> by : word << by;
}

/* The bits of the first `count` numbers of twos in a word. Any count will do. */
SPECIALISED uint64_t fewest_twos(int count, bool reversed) {
    if (count >= 64)
        return UINT64_MAX;
    return count <= 0 ? 0 : ~toward_more_twos(UINT64_MAX, count, reversed);
}

/* Lines a source's word up with the positions that lead to it. `beside` is the next word on the
 * side that the step moves toward, or 0. */
SPECIALISED uint64_t line_up(uint64_t word, uint64_t beside, int twos, bool reversed) {
    if (twos > 0)
        return toward_fewer_twos(word, twos, reversed) |
               toward_more_twos(beside, 64 - twos, reversed);
    if (twos < 0)
        return toward_more_twos(word, -twos, reversed) |
               toward_fewer_twos(beside, 64 + twos, reversed);
    return word;
}

/* Turns whole words of bits end for end: a reversed game's from the order of solving into that of
 * the index, or back. Two loops, so that the compiler can use vectors for the second. */
static inline void mirror_bits(uint64_t *word, size_t words) {
    for (size_t low = 0, high = words; low < high--; low++) {
        uint64_t swapped = __builtin_bswap64(word[low]);
        word[low] = __builtin_bswap64(word[high]);
        word[high] = swapped;
    }
    for (size_t w = 0; w < words; w++) {
        uint64_t bits = (word[w] & 0x0F0F0F0F0F0F0F0FU) << 4 | (word[w] >> 4 & 0x0F0F0F0F0F0F0F0FU);
        bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
        word[w] = (bits & EVEN_BITS) << 1 | (bits >> 1 & EVEN_BITS);
    }
}

#endif
