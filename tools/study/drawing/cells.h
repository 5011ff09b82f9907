/* Writes the gnuplot script of a map: a cell for each pair of keys, shaded by its share of losses.
 */
#ifndef TOOLS_STUDY_DRAWING_CELLS_H
#define TOOLS_STUDY_DRAWING_CELLS_H

#include "query/zeck.h"
#include "tools/study/drawing/picture.h"

/* Any more, and a cell is smaller than a printer's dot. */
enum { CELLS_MOST = 250000 };

struct cell_map {
    const char *game, *title, *x_label, *y_label;
    const zeck_classes *classes; /* by x and y; the value of any third key colours its losses */
};

/* Returns ZECK_BAD_INPUT if there is no cell, or too many cells or colours. */
zeck_status cells_write(const struct cell_map *map, const struct picture *picture,
                        zeck_error *error);

#endif
