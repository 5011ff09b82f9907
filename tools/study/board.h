/* A position as a player at the terminal sees it. */
#ifndef TOOLS_STUDY_BOARD_H
#define TOOLS_STUDY_BOARD_H

#include "format/game/game.h"

/* The position's text, then its bins, each as a row of counters. */
void board_print(const struct game *game, const zeck_position *position);

/* Each legal rule, with what it takes and gives, and how often a turn may repeat it. */
void board_print_moves(const struct game *game, const zeck_position *position);

#endif
