/* Reads a move: by name, as 3xC1, or by the pieces that it takes and gives, as 5+5=9+1. */
#include <inttypes.h>
#include <string.h>

#include "format/notation/scanner.h"

static zeck_status read_named_rule(struct scan *scan, uint32_t *found) {
    if (!scan->game->rule[0].letter)
        return REFUSE_NEXT(scan, "a move written by value, such as 5+5=9+1");
    char letter = 'C';
    if (scan_word(scan, "s"))
        letter = 'S';
    else if (!scan_word(scan, "c"))
        return REFUSE_NEXT(scan, "a move such as C1, S2 or 3xC1");
    uint64_t number = 0;
    scan_word(scan, "_");
    TRY(scan_script(scan, "a move's number", &number));

    const struct game *game = scan->game;
    for (*found = 0; *found < (uint32_t)game->rules; ++*found)
        if (game->rule[*found].letter == letter && game->rule[*found].number == number)
            return ZECK_OK;
    if (game->variant.bins)
        return REFUSE(scan, "%s has no such move; its last is S%d", game->name, game->bins - 1);
    return REFUSE(scan, "%s has no such move; its first are %c1, C2 and S2", game->name,
                  game->rule[0].letter);
}

static bool are_pieces(const struct game *game, const zeck_position *side,
                       const struct pieces *pieces, uint64_t times) {
    for (int bin = 1; bin <= game->bins; bin++)
        if (side->height[bin] != times * (uint64_t)pieces_in_bin(pieces, bin))
            return false;
    return true;
}

/* The move that makes this trade, by playing one rule once or more. Its `times` is 0 for none. */
static zeck_move find_trade(const struct game *game, const zeck_position *from,
                            const zeck_position *to) {
    for (uint32_t r = 0; r < (uint32_t)game->rules; r++) {
        const struct rule *rule = &game->rule[r];
        uint64_t times = from->n / pieces_value(game, &rule->takes);
        if (are_pieces(game, from, &rule->takes, times) &&
            are_pieces(game, to, &rule->gives, times))
            return (zeck_move){r, (uint32_t)times};
    }
    return (zeck_move){0};
}

/* The papers may put each side in braces, the outermost of which are gone by now. */
static bool take_arrow(struct scan *scan) {
    static const char *const arrows[] = {
        "=>", "=", "->", "→", "⟶", "⇒", "\\to", "\\rightarrow", "\\longrightarrow"};
    bool braced = scan->bracket == '{' && (scan_word(scan, "}") || scan_word(scan, "\\}"));
    for (size_t i = 0; i < sizeof arrows / sizeof *arrows; i++)
        if (scan_word(scan, arrows[i]))
            return !braced || scan_word(scan, "{") || scan_word(scan, "\\{");
    return false;
}

static zeck_status read_trade(struct scan *scan, zeck_move *move) {
    const struct game *game = scan->game;
    zeck_position left = {0};
    zeck_position right = {0};
    bool bracketed = scan_word(scan, "(");
    TRY(scan_terms(scan, &left));
    if (!take_arrow(scan))
        return REFUSE_NEXT(scan, "'=' and the pieces that the move gives");
    TRY(scan_terms(scan, &right));
    if (bracketed && !scan_word(scan, ")"))
        return REFUSE_NEXT(scan, "')'");
    *move = find_trade(game, &left, &right);
    if (move->times > 0)
        return ZECK_OK;
    if (find_trade(game, &right, &left).times > 0)
        return REFUSE(scan,
                      "%s has that move only the other way round; the pieces taken go on the left",
                      game->name);
    return REFUSE(scan, "%s has no such move%s", game->name,
                  left.n != right.n ? ", as its sides differ in total" : "");
}

/* A leading number counts repeats, unless it begins the pieces, as in 13=8+5 or 2*F1=F2. */
static uint64_t take_times(struct scan *scan) {
    struct scan rest = *scan;
    uint64_t times = 0;
    if (!scan_sees_digit(&rest) || scan_script(&rest, "a number", &times) != ZECK_OK)
        return 1;
    bool sign = scan_times_sign(&rest);
    char next = scan_peek(&rest);
    struct scan whole = *scan;
    if (sign ? read_trade(&whole, &(zeck_move){0}) == ZECK_OK : !next || !strchr("CcSs(", next))
        return 1;
    *scan = rest;
    return times;
}

zeck_status move_parse(const struct game *game, const char *text, zeck_move *move,
                       zeck_error *error) {
    struct scan scan;
    scan_start(&scan, game, text, error);
    uint64_t times = take_times(&scan);
    move->times = 1;
    bool by_pieces = scan_sees_term(&scan) || scan_peek(&scan) == '(';
    TRY(by_pieces ? read_trade(&scan, move) : read_named_rule(&scan, &move->rule));
    if (scan.at < scan.end)
        return REFUSE_NEXT(&scan, "the move's end");
    times *= move->times;
    if (times == 0 || times > ZECK_MAX_TOTAL)
        return REFUSE(&scan, "a move is played from 1 to %" PRIu32 " times", ZECK_MAX_TOTAL);
    if (times > 1 && !game->variant.accelerated)
        return REFUSE(&scan, "%s is not accelerated, so a turn plays a move once", game->name);
    move->times = (uint32_t)times;
    return ZECK_OK;
}
