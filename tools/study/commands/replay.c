/* zeck-study play --replay: checks a written game, and judges its moves if there is a table. */
#include <ctype.h>
#include <string.h>

#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tools/study/study.h"

#define SEPARATORS " \t\r\n,;"

static bool is_sign(char byte) {
    return !isalnum((unsigned char)byte) || byte == 'x';
}

/* Spaces part moves, but one may hold some too, as 3 x C1 does. So take the fewest words that read
 * as a move, and failing that blame those that signs join. */
static zeck_status read_move(const struct game *game, const char **text, zeck_move *move,
                             zeck_error *blame) {
    char words[8 * MOVE_TEXT_SIZE];
    size_t length = 0;
    do {
        size_t spaces = strspn(*text + length, " ");
        if (length > 0 && !is_sign((*text)[length - 1]) && !is_sign((*text)[length + spaces]))
            blame = NULL;
        length += spaces;
        length += strcspn(*text + length, SEPARATORS);
        snprintf(words, sizeof words, "%.*s", (int)length, *text);
        if (move_parse(game, words, move, blame) == ZECK_OK) {
            *text += length;
            return ZECK_OK;
        }
    } while ((*text)[length] == ' ' && length < sizeof words);
    return ZECK_BAD_INPUT;
}

static zeck_status print_turn(const struct study *study, struct output *output, uint64_t turn,
                              zeck_move move, const zeck_position *next, zeck_error *error) {
    zeck_value value;
    zeck_status known = zeck_probe(study->tables.reader, next, &value, error);
    if (known != ZECK_OK && known != ZECK_NOT_COVERED)
        return known;
    uint64_t player = 2 - turn % 2;
    char text[POSITION_TEXT_SIZE];
    output_number(output, turn);
    output_number(output, player);
    move_print(&study->game, move, text);
    output_text(output, text);
    position_print(&study->game, next, text);
    output_text(output, text);
    if (known == ZECK_OK)
        output_text(output, value.outcome == ZECK_LOSS ? "win" : "loss");
    else
        output_missing(output);

    zeck_move longest[GAME_MAX_RULES];
    if (position_legal_rules(&study->game, next, longest) > 0)
        output_missing(output);
    else
        output_number(output, depth_is_loss(&study->game, 0) ? player : 3 - player);
    return ZECK_OK;
}

zeck_status study_replay(struct study *study, zeck_error *error) {
    static const char *const field[] = {"turn",    "player", "move", "next",
                                        "outcome", "winner", NULL};
    struct output output = study_output(study, field);
    output_header(&output);
    const zeck_game *game = zeck_database_game(study->tables.database);
    zeck_position position = study->from;
    const char *text = study->given.replay;
    for (unsigned turn = 1; *(text += strspn(text, SEPARATORS)); turn++) {
        zeck_move move;
        zeck_error reason;
        if (read_move(&study->game, &text, &move, &reason) != ZECK_OK ||
            zeck_play(game, &position, move, &reason) != ZECK_OK)
            return FAIL(error, ZECK_BAD_INPUT, "turn %u: %s", turn, reason.message);
        TRY(print_turn(study, &output, turn, move, &position, error));
    }
    return ZECK_OK;
}
