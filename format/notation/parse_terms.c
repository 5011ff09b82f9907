/* Reads pieces written as terms, such as 2^3 or 3F2, for positions and moves alike. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/notation/scanner.h"

enum { LISTED_PIECES = 6 };

zeck_status scan_refuse_total(const struct scan *scan) {
    return REFUSE(scan, "it is past the limit on n, %" PRIu32, ZECK_MAX_TOTAL);
}

static zeck_status refuse_high_piece(const struct scan *scan) {
    const struct game *game = scan->game;
    return REFUSE(scan, "%s has no piece above %" PRIu32 ", which is in bin %d", game->name,
                  game->value[game->bins], game->bins);
}

zeck_status scan_add_to_bin(const struct scan *scan, uint64_t bin, uint64_t count,
                            zeck_position *position) {
    if (bin == 0)
        return REFUSE(scan, "bins count from 1, and F1 is the piece 1");
    if (bin > (uint64_t)scan->game->bins)
        return scan->game->variant.bins ? refuse_high_piece(scan) : scan_refuse_total(scan);
    uint64_t total = position->n + count * scan->game->value[bin];
    if (total > ZECK_MAX_TOTAL)
        return scan_refuse_total(scan);
    position->n = (uint32_t)total;
    position->height[bin] += (uint32_t)count;
    return ZECK_OK;
}

static zeck_status refuse_piece(const struct scan *scan, uint32_t value, bool alone) {
    const struct game *game = scan->game;
    if (alone && value > 0)
        return REFUSE(scan,
                      "%" PRIu32 " is no piece of %s; for the opening position of n=%" PRIu32
                      ", write start:%" PRIu32,
                      value, game->name, value, value);
    if (game->variant.bins && value > game->value[game->bins])
        return refuse_high_piece(scan);
    char pieces[80] = "1";
    for (int bin = 2; bin <= game->bins && bin <= LISTED_PIECES; bin++)
        sprintf(strchr(pieces, '\0'), ", %" PRIu32, game->value[bin]);
    return REFUSE(scan, "%" PRIu32 " is no piece of %s, whose pieces are %s%s", value, game->name,
                  pieces, game->bins > LISTED_PIECES ? ", ..." : "");
}

zeck_status scan_add_pieces(const struct scan *scan, uint64_t value, uint64_t count,
                            zeck_position *position) {
    if (value > ZECK_MAX_TOTAL)
        return scan_refuse_total(scan);
    int bin = game_top_bin(scan->game, (uint32_t)value);
    if (bin == 0 || scan->game->value[bin] != value)
        return refuse_piece(scan, (uint32_t)value,
                            position->n == 0 && count == 1 && scan->at == scan->end);
    return scan_add_to_bin(scan, (uint64_t)bin, count, position);
}

/* What follows the letter of F5, q_1^4 or 3G2. */
static zeck_status read_bin(struct scan *scan, char letter, bool counted, uint64_t count,
                            zeck_position *position) {
    if (letter == 'q' && !scan->game->variant.quilt)
        return REFUSE(scan, "q names the quilt's pieces; for those of %s, write F",
                      scan->game->name);
    uint64_t bin = 0;
    scan_word(scan, "_");
    TRY(scan_script(scan, "a bin's number", &bin));
    if (scan_word(scan, "^")) {
        if (counted)
            return REFUSE(scan, "a term has two counts; write either 3F2 or F2^3");
        TRY(scan_script(scan, "a count", &count));
    }
    return scan_add_to_bin(scan, bin, count, position);
}

static zeck_status refuse_product(struct scan *scan, uint64_t left) {
    uint64_t right = 0;
    TRY(scan_number(scan, "a bin, as in 3*F2,", &right));
    return REFUSE(scan,
                  "a product is ambiguous; write %" PRIu64 "^%" PRIu64
                  " for pieces of value %" PRIu64 ", or %" PRIu64 "^%" PRIu64
                  " for pieces of value %" PRIu64,
                  right, left, right, left, right, left);
}

static zeck_status read_term(struct scan *scan, zeck_position *position) {
    char letter = 0;
    if (!scan_sees_digit(scan) && (letter = scan_bin_letter(scan)))
        return read_bin(scan, letter, false, 1, position);
    uint64_t number = 0;
    uint64_t count = 1;
    TRY(scan_number(scan, "a term", &number));
    scan_spaces(scan);
    if (scan_word(scan, "^")) {
        TRY(scan_script(scan, "a count", &count));
    } else if (scan->at < scan->end && *scan->at != '+') {
        bool product = scan_times_sign(scan);
        if ((letter = scan_bin_letter(scan)))
            return read_bin(scan, letter, true, number, position);
        if (product)
            return refuse_product(scan, number);
    }
    return scan_add_pieces(scan, number, count, position);
}

zeck_status scan_terms(struct scan *scan, zeck_position *position) {
    do
        TRY(read_term(scan, position));
    while (scan->at < scan->end && scan_plus_sign(scan));
    return ZECK_OK;
}
