/* A position as a player at the terminal sees it. */
#ifndef TOOLS_STUDY_DRAWING_TERMINAL_H
#define TOOLS_STUDY_DRAWING_TERMINAL_H

#include "format/game/game.h"

/* The position's text, then its bins, each as a row of counters. */
void terminal_show_position(const struct game *game, const zeck_position *position);

/* Each legal rule, with what it takes and gives, and how often a turn may repeat it. */
void terminal_show_moves(const struct game *game, const zeck_position *position);

#endif
