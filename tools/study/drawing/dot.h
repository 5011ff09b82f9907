/* A game graph in Graphviz's DOT. A node's name is its position, in canonical form. */
#ifndef TOOLS_STUDY_DRAWING_DOT_H
#define TOOLS_STUDY_DRAWING_DOT_H

#include <stdio.h>

#include "format/game/game.h"
#include "query/zeck.h"
#include "tools/study/drawing/canvas.h"

struct dot {
    FILE *out;
    const struct game *game;
    const char *title;           /* the user's, or NULL */
    const struct canvas *canvas; /* NULL unless it is for a picture */
    bool unexplored;             /* some position's moves are left out */
    bool best_only;              /* it shows a strategy */
};

void dot_begin(const struct dot *dot, uint32_t n);
void dot_position(const struct dot *dot, const zeck_position *position, zeck_outcome outcome,
                  bool unexplored);
void dot_move(const struct dot *dot, const zeck_position *from, zeck_move move, bool bold);
void dot_end(const struct dot *dot);

#endif
