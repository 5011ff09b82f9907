/* Reads a position written in any form. */
#include <inttypes.h>
#include <string.h>

#include "format/game/moves.h"
#include "format/notation/scanner.h"

static zeck_status read_opening(struct scan *scan, zeck_position *position) {
    uint64_t n = 0;
    if (!scan_word(scan, ":"))
        return REFUSE_NEXT(scan, "':', as in start:100,");
    TRY(scan_number(scan, "n", &n));
    if (scan->at < scan->end)
        return REFUSE_NEXT(scan, "the end of start:N, which takes one n in plain digits,");
    if (n == 0)
        return REFUSE(scan, "n starts at 1");
    if (n > ZECK_MAX_TOTAL)
        return scan_refuse_total(scan);
    position_opening(scan->game, (uint32_t)n, position);
    return ZECK_OK;
}

/* No stated total reads as this. */
#define UNSTATED UINT64_MAX

/* `total` takes one that is stated after the terms. */
static zeck_status read_pieces(struct scan *scan, zeck_list list, zeck_position *position,
                               uint64_t *total) {
    if (scan_sees_list(scan, list))
        return scan_list(scan, list, position);
    if (scan_word(scan, "start"))
        return read_opening(scan, position);
    if (scan_peek(scan) == '-' && scan->at + 1 == scan->end)
        return REFUSE(scan, "it stands for no position; it is what `next` is when a game is over");
    if (!scan_sees_digit(scan) && !scan_sees_term(scan))
        return REFUSE(scan, "expected a position, such as 3+2^2+1, F3+2F2+F1 or start:8");
    TRY(scan_terms(scan, position));
    if (scan->at < scan->end && *total == UNSTATED && scan_word(scan, "=")) {
        TRY(scan_number(scan, "the total", total));
        return scan->at == scan->end ? ZECK_OK : REFUSE_NEXT(scan, "the end, after the total,");
    }
    if (scan->at == scan->end)
        return ZECK_OK;
    bool second_cell = *scan->at == ',' || *scan->at == ';' || scan->at[-1] == '\t';
    return REFUSE_NEXT(scan, second_cell ? "the line's end, as a position is one cell,"
                                         : "'+' or the position's end");
}

/* Takes the "12 =" of 12 = 8+3+1. */
static uint64_t take_total(struct scan *scan) {
    struct scan rest = *scan;
    uint64_t total = 0;
    if (!scan_sees_digit(&rest) || scan_digits(&rest, "the total", &total) != ZECK_OK)
        return UNSTATED;
    scan_spaces(&rest);
    if (!scan_word(&rest, "="))
        return UNSTATED;
    *scan = rest;
    scan_unwrap(scan);
    return total;
}

static zeck_status read_position(struct scan *scan, zeck_list list, zeck_position *position) {
    uint64_t total =
        memchr(scan->at, '=', (size_t)(scan->end - scan->at)) ? take_total(scan) : UNSTATED;
    TRY(read_pieces(scan, list, position, &total));
    if (total != UNSTATED && total != position->n)
        return REFUSE(scan, "its pieces add up to %" PRIu32 ", which is not the stated total",
                      position->n);
    return position->n > 0 ? ZECK_OK : REFUSE(scan, "it has no pieces, and n starts at 1");
}

/* Up to nine digits, or 0 for none. One and two digits are about as likely as each other, so the
 * second is taken without a branch. */
static inline uint32_t take_digits(const char **text) {
    const char *at = *text;
    uint32_t number = (uint32_t)at[0] - '0';
    if (number > 9)
        return 0;
    uint32_t digit = (uint32_t)at[1] - '0';
    uint32_t second = digit <= 9;
    number += (9 * number + digit) & -second;
    for (at += 1 + second; (digit = (uint32_t)*at - '0') <= 9 && number < 100000000; at++)
        number = 10 * number + digit;
    *text = at;
    return number;
}

/* The fast path, for positions as programs write them. It leaves all else to the scanner. */
static bool read_plain_terms(const struct game *game, const char *at, zeck_position *position) {
    for (uint64_t total = 0;; at++) {
        uint32_t value = take_digits(&at);
        uint32_t count = 1;
        if (*at == '^') {
            at++;
            count = take_digits(&at);
        }
        int bin = game_top_bin(game, value);
        uint64_t worth = (uint64_t)value * count;
        total += worth;
        if (worth == 0 || game->value[bin] != value || total > ZECK_MAX_TOTAL)
            return false;
        position->height[bin] += count;
        position->n = (uint32_t)total;
        if (*at != '+')
            return *at == '\0';
    }
}

zeck_status position_parse(const struct game *game, const char *text, zeck_list list,
                           zeck_position *position, zeck_error *error) {
    *position = (zeck_position){0};
    if (list == ZECK_LIST_REFUSED && read_plain_terms(game, text, position))
        return ZECK_OK;
    struct scan scan;
    scan_start(&scan, game, text, error);
    *position = (zeck_position){0};
    return read_position(&scan, list, position);
}
