/* Writes positions and moves in canonical form. */
#include "format/notation/notation.h"

#include "format/base/decimal.h"

size_t position_print(const struct game *game, const zeck_position *position,
                      char text[POSITION_TEXT_SIZE]) {
    char *at = text;
    for (int bin = game_top_bin(game, position->n); bin >= 1; bin--) {
        uint32_t height = position->height[bin];
        if (height == 0)
            continue;
        at = decimal_put(at, game->value[bin]);
        if (height > 1) {
            *at++ = '^';
            at = decimal_put(at, height);
        }
        *at++ = '+';
    }
    at -= at > text;
    *at = '\0';
    return (size_t)(at - text);
}

static char *put_pieces(char *at, const struct game *game, const struct pieces *pieces) {
    for (int t = pieces->terms - 1; t >= 0; t--) {
        for (int piece = 0; piece < pieces->term[t].count; piece++) {
            at = decimal_put(at, game->value[pieces->term[t].bin]);
            *at++ = '+';
        }
    }
    return at - 1;
}

static char *put_rule(char *at, const struct game *game, const struct rule *rule) {
    if (rule->letter) {
        *at++ = rule->letter;
        return decimal_put(at, rule->number);
    }
    at = put_pieces(at, game, &rule->takes);
    *at++ = '=';
    return put_pieces(at, game, &rule->gives);
}

size_t move_print(const struct game *game, zeck_move move, char text[MOVE_TEXT_SIZE]) {
    char *at = text;
    if (move.times > 1) {
        at = decimal_put(at, move.times);
        *at++ = 'x';
    }
    if (move.times > 0)
        at = put_rule(at, game, &game->rule[move.rule]);
    else
        *at++ = '-';
    *at = '\0';
    return (size_t)(at - text);
}
