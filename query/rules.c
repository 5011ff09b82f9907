/* The calls that need no table: format/'s rules and notation, with their arguments checked. */
#include "query/rules.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"

const char *zeck_version(void) {
    return ZECK_VERSION;
}

zeck_status zeck_game_open(const char *name, zeck_game **game, zeck_error *error) {
    *game = malloc(sizeof **game);
    if (!*game)
        return FAIL_MEMORY(error, "a game");
    zeck_status status = game_parse(&(*game)->rules, name, error);
    if (status != ZECK_OK) {
        free(*game);
        *game = NULL;
    }
    return status;
}

void zeck_game_close(zeck_game *game) {
    free(game);
}

const char *zeck_game_name(const zeck_game *game) {
    return game->rules.name;
}

uint32_t zeck_piece_value(const zeck_game *game, int bin) {
    return bin >= 1 && bin <= game->rules.bins ? game->rules.value[bin] : 0;
}

zeck_status position_check(const struct game *game, const zeck_position *position,
                           zeck_error *error) {
    uint64_t total = 0;
    uint32_t stray = position->height[0];
    int top = game_top_bin(game, position->n);
    for (int bin = 1; bin <= top; bin++) {
        total += (uint64_t)position->height[bin] * game->value[bin];
        stray |= (uint32_t)(total >> 32); /* caught here, before it can wrap round */
    }
    static const uint32_t empty[ZECK_MAX_BIN];
    if (total == position->n && total > 0 && !stray &&
        memcmp(position->height + top + 1, empty, (size_t)(ZECK_MAX_BIN - top) * sizeof *empty) ==
            0)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "the heights make no position of %s n=%" PRIu32
                "; bins count from 1, and their pieces must add up to n, which starts at 1",
                game->name, position->n);
}

static zeck_status move_check(const struct game *game, zeck_move move, zeck_error *error) {
    if (move.times == 0 ||
        (move.rule < (uint32_t)game->rules && (move.times == 1 || game->variant.accelerated)))
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT, "%s has no move with rule=%" PRIu32 " and times=%" PRIu32,
                game->name, move.rule, move.times);
}

zeck_status zeck_parse_position(const zeck_game *game, const char *text, zeck_list list,
                                zeck_position *position, zeck_error *error) {
    if ((unsigned)list > ZECK_LIST_PIECES)
        return FAIL(error, ZECK_BAD_INPUT, "%d is no zeck_list", (int)list);
    return position_parse(&game->rules, text, list, position, error);
}

int zeck_strip_comment(char *line) {
    if (notation_is_blank(line))
        return 0;
    char *comment = strchr(line, '#');
    if (comment && comment > line && isblank((unsigned char)comment[-1]) &&
        notation_is_comment(comment))
        *comment = '\0';
    return 1;
}

zeck_status zeck_parse_move(const zeck_game *game, const char *text, zeck_move *move,
                            zeck_error *error) {
    return move_parse(&game->rules, text, move, error);
}

zeck_status zeck_print_position(const zeck_game *game, const zeck_position *position,
                                char text[ZECK_POSITION_TEXT_SIZE], zeck_error *error) {
    TRY(position_check(&game->rules, position, error));
    position_print(&game->rules, position, text);
    return ZECK_OK;
}

zeck_status zeck_print_move(const zeck_game *game, zeck_move move, char text[ZECK_MOVE_TEXT_SIZE],
                            zeck_error *error) {
    TRY(move_check(&game->rules, move, error));
    move_print(&game->rules, move, text);
    return ZECK_OK;
}

zeck_status zeck_legal_moves(const zeck_game *game, const zeck_position *position, zeck_move *moves,
                             size_t capacity, size_t *count, zeck_error *error) {
    TRY(position_check(&game->rules, position, error));
    zeck_move longest[GAME_MAX_RULES];
    int rules = position_legal_rules(&game->rules, position, longest);
    *count = 0;
    for (int i = 0; i < rules; i++) {
        for (uint32_t made = 0; made < longest[i].times && *count + made < capacity; made++)
            moves[*count + made] = (zeck_move){longest[i].rule, made + 1};
        *count += longest[i].times;
    }
    return ZECK_OK;
}

zeck_status zeck_play(const zeck_game *game, zeck_position *position, zeck_move move,
                      zeck_error *error) {
    TRY(position_check(&game->rules, position, error));
    TRY(move_check(&game->rules, move, error));
    if (move_is_legal(&game->rules, position, move)) {
        position_play(&game->rules, position, move);
        return ZECK_OK;
    }
    char move_text[MOVE_TEXT_SIZE];
    char position_text[POSITION_TEXT_SIZE];
    move_print(&game->rules, move, move_text);
    position_print(&game->rules, position, position_text);
    return FAIL(error, ZECK_BAD_INPUT, "%s is not a legal move in %s", move_text, position_text);
}

_Static_assert(GAME_MAX_RULES <= ZECK_MAX_RULES, "zeck.h promises this");

static zeck_position position_of_pieces(const struct game *game, const struct pieces *pieces) {
    zeck_position position = {.n = (uint32_t)pieces_value(game, pieces)};
    position_exchange(&position, &(struct pieces){0}, pieces, 1);
    return position;
}

zeck_status zeck_rule_pieces(const zeck_game *game, uint32_t rule, zeck_position *takes,
                             zeck_position *gives, zeck_error *error) {
    TRY(move_check(&game->rules, (zeck_move){rule, 1}, error));
    *takes = position_of_pieces(&game->rules, &game->rules.rule[rule].takes);
    *gives = position_of_pieces(&game->rules, &game->rules.rule[rule].gives);
    return ZECK_OK;
}
