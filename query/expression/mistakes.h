/* Words what is wrong with an expression: the mend, then the text with the place marked. */
#ifndef QUERY_EXPRESSION_MISTAKES_H
#define QUERY_EXPRESSION_MISTAKES_H

#include "format/notation/scanner.h"

/* The place is the scanner's. */
__attribute__((format(printf, 2, 3))) void mistake_write(const struct scan *scan,
                                                         const char *format, ...);

/* The mend for what comes next, if it is a sign from some other language; otherwise NULL. */
const char *mistake_in_sign(const struct scan *scan);

#define FAIL_MISTAKE(scan, ...) (mistake_write(scan, __VA_ARGS__), ZECK_BAD_INPUT)

#endif
