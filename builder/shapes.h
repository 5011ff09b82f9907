/* The shapes that layout_init finds for the three smallest families, as constants for the compiler.
 * A kernel that knows its shape is two or three times as fast. One of these is used only when it
 * equals the layout's own, so a wrong entry would cost only speed. */
#ifndef BUILDER_SHAPES_H
#define BUILDER_SHAPES_H

#include "format/layout.h"

enum { FIXED_SHAPES = 6 };

/* Forward and reversed take turns. */
// clang-format off
static const struct row_shape fixed_shape[FIXED_SHAPES] = {
    /* classic */
    {2, 3, 1, 2, 7, {{-3, -1, 1, 0}, {-3, -2, 0, 0}, {-2, -1, 0, 1}, {1, 0, 0, 2},
                     {0, 0, 0, 1}, {2, 1, 0, 0}, {0, 0, 0, 0}}},
    /* reversed */
    {2, 3, 2, 2, 7, {{3, 2, 1, 1}, {3, 1, 0, 1}, {-1, 0, 1, 0}, {2, 1, 0, 0},
                     {-2, -1, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 1}}},
    /* c1k2 */
    {2, 4, 1, 2, 9, {{-4, -1, 2, 0}, {-4, -2, 0, 0}, {-3, -1, 1, 1}, {1, 0, 0, 2},
                     {-2, -1, 0, 1}, {1, 0, 0, 0}, {0, 0, 0, 1}, {2, 1, 0, 0}, {0, 0, 0, 0}}},
    /* reversed-c1k2 */
    {2, 4, 2, 2, 9, {{4, 2, 0, 1}, {4, 1, 0, 1}, {-1, 0, 1, 0}, {3, 1, 0, 0},
                     {-1, 0, 1, 0}, {2, 1, 0, 0}, {-2, -1, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 1}}},
    /* c2k1 */
    {3, 8, 2, 2, 7, {{-8, -2, 2, 0}, {-8, -3, 0, 0}, {-6, -2, 0, 2}, {2, 0, 0, 3},
                     {0, 0, 0, 2}, {6, 2, 0, 0}, {0, 0, 0, 0}}},
    /* reversed-c2k1 */
    {3, 8, 3, 2, 7, {{8, 3, 1, 1}, {8, 2, 0, 1}, {-2, 0, 2, 0}, {6, 2, 0, 0},
                     {-6, -2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 2}}},
};
// clang-format on

#endif
