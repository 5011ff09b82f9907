/* Positions and moves as people write them. docs/games.md describes the notation. */
#ifndef FORMAT_NOTATION_NOTATION_H
#define FORMAT_NOTATION_NOTATION_H

#include <stddef.h>

#include "format/game/game.h"

enum { POSITION_TEXT_SIZE = ZECK_POSITION_TEXT_SIZE, MOVE_TEXT_SIZE = ZECK_MOVE_TEXT_SIZE };

/* Each writes the canonical form and a NUL, and returns the length. "No move" is written "-". */
size_t position_print(const struct game *game, const zeck_position *position,
                      char text[POSITION_TEXT_SIZE]);
size_t move_print(const struct game *game, zeck_move move, char text[MOVE_TEXT_SIZE]);

/* Both parsers skip outer spaces and quotes, and fail only with ZECK_BAD_INPUT. */
zeck_status position_parse(const struct game *game, const char *text, zeck_list list,
                           zeck_position *position, zeck_error *error);

/* Accepts any move that the game has, whether or not it is legal in some position. */
zeck_status move_parse(const struct game *game, const char *text, zeck_move *move,
                       zeck_error *error);

/* Whether a text starts with the # of a comment. */
bool notation_is_comment(const char *text);

/* Whether a line holds only spaces, a spreadsheet's empty cells or a comment. */
bool notation_is_blank(const char *line);

/* By zeck_list: high-first, low-first and pieces. */
extern const char *const list_names[];

#endif
