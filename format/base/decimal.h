/* Whole numbers as text. */
#ifndef FORMAT_BASE_DECIMAL_H
#define FORMAT_BASE_DECIMAL_H

#include <stdint.h>

enum { DECIMAL_MAX_DIGITS = 20 };

/* Exports print tens of millions of numbers a second, most of them below 100: too many for
 * sprintf. Returns the end of the digits, and writes no NUL. */
static inline char *decimal_put(char *at, uint64_t number) {
    if (number < 100) {
        *at = (char)('0' + number / 10);
        at += number >= 10;
        *at = (char)('0' + number % 10);
        return at + 1;
    }
    char *end = at + 3;
    for (uint64_t rest = number / 1000; rest > 0; rest /= 10)
        end++;
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

#endif
