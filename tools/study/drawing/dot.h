/* A game graph in Graphviz's DOT. A node's name is its position, in canonical form. */
#ifndef TOOLS_STUDY_DRAWING_DOT_H
#define TOOLS_STUDY_DRAWING_DOT_H

#include <stdio.h>

#include "format/game/game.h"
#include "query/zeck.h"

/* `unexplored` says that some position's moves are left out. */
void dot_begin(FILE *out, const struct game *game, uint32_t n, bool unexplored);
void dot_position(FILE *out, const struct game *game, const zeck_position *position,
                  zeck_outcome outcome, bool unexplored);
void dot_move(FILE *out, const struct game *game, const zeck_position *from, zeck_move move,
              bool best);
void dot_end(FILE *out);

#endif
