/* The scanner that the position, list and move parsers share. */
#ifndef FORMAT_NOTATION_SCANNER_H
#define FORMAT_NOTATION_SCANNER_H

#include "format/base/error.h"
#include "format/notation/notation.h"

struct scan {
    const char *at, *end;
    const char *text; /* the whole, for messages */
    const struct game *game;
    zeck_error *error;
    char bracket; /* the opening bracket that was around the text, or 0 */
    bool padded;  /* it was followed by a spreadsheet's empty cells */
};

/* Sets the scanner on what lies inside any outer spaces, quotes and brackets. */
void scan_start(struct scan *scan, const struct game *game, const char *text, zeck_error *error);

/* The same for what is left of the text. */
void scan_unwrap(struct scan *scan);

/* Skips spaces, and returns how many of them were tabs. */
int scan_spaces(struct scan *scan);

/* The next byte, or 0 at the end. */
static inline char scan_peek(const struct scan *scan) {
    return (char)(scan->at < scan->end ? *scan->at : 0);
}

static inline bool scan_sees_digit(const struct scan *scan) {
    return scan_peek(scan) >= '0' && scan_peek(scan) <= '9';
}

/* Each takes a token and the spaces after it, if that token is next. Letter case is ignored. */
bool scan_word(struct scan *scan, const char *word);
bool scan_times_sign(struct scan *scan);
bool scan_plus_sign(struct scan *scan);

/* The letter of a bin: F, G or q. Returns it in lower case, or 0. */
char scan_bin_letter(struct scan *scan);

/* Whether a term comes next, and not a word such as a heading. */
bool scan_sees_term(const struct scan *scan);

/* Appends a digit to a number, which stops at ZECK_MAX_TOTAL + 1. */
static inline uint64_t append_digit(uint64_t number, char digit) {
    number = number * 10 + (uint64_t)(digit - '0');
    return number > ZECK_MAX_TOTAL ? (uint64_t)ZECK_MAX_TOTAL + 1 : number;
}

/* Reads digits as a number, which `what` names in a refusal. */
zeck_status scan_digits(struct scan *scan, const char *what, uint64_t *number);

/* The same, but refuses a decimal point after them. */
zeck_status scan_number(struct scan *scan, const char *what, uint64_t *number);

/* The same for a subscript or an exponent, which may be in braces, and the spaces after it. */
zeck_status scan_script(struct scan *scan, const char *what, uint64_t *number);

/* Writes "cannot read 'TEXT': " and the reason. Use as `return REFUSE(scan, ...)`. */
__attribute__((format(printf, 2, 3))) void scan_blame(const struct scan *scan, const char *format,
                                                      ...);
#define REFUSE(...) (scan_blame(__VA_ARGS__), ZECK_BAD_INPUT)

/* Says that `wanted` should have come next. */
void scan_blame_next(const struct scan *scan, const char *wanted);
#define REFUSE_NEXT(scan, wanted) (scan_blame_next(scan, wanted), ZECK_BAD_INPUT)

/* Says that n is too large. */
zeck_status scan_refuse_total(const struct scan *scan);

/* Each adds `count` pieces to a position, unless there is no such piece or n grows too large. */
zeck_status scan_add_to_bin(const struct scan *scan, uint64_t bin, uint64_t count,
                            zeck_position *position);
zeck_status scan_add_pieces(const struct scan *scan, uint64_t value, uint64_t count,
                            zeck_position *position);

/* Adds terms such as 2^3 and 3F2 to a position, for as long as a plus sign follows. */
zeck_status scan_terms(struct scan *scan, zeck_position *position);

/* Whether the text starts like a bare list, and its reading. */
bool scan_sees_list(const struct scan *scan, zeck_list list);
zeck_status scan_list(const struct scan *scan, zeck_list list, zeck_position *position);

#endif
