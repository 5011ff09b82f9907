/* Numbers as a table stores them: unsigned and big-endian, so that keys sort by value. */
#ifndef FORMAT_BASE_BYTES_H
#define FORMAT_BASE_BYTES_H

#include <stdint.h>

/* Both step past the `size` bytes that they handle. */
static inline void bytes_put(uint8_t **at, int size, uint64_t number) {
    for (int i = size - 1; i >= 0; i--)
        *(*at)++ = (uint8_t)(number >> 8 * i);
}

static inline uint64_t bytes_take(const uint8_t **at, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | *(*at)++;
    return number;
}

static inline uint64_t bytes_peek(const uint8_t *at, int size) {
    return bytes_take(&at, size);
}

enum { CHECKSUM_SIZE = 4 };

#endif
