/* Every game that has a name, for tests that loop over them all. */
#ifndef TESTS_SUPPORT_VARIANTS_H
#define TESTS_SUPPORT_VARIANTS_H

#include "format/game/game.h"
#include "tests/reference/reference.h"

/* Eight forms of each cCkK, then four of the quilt. */
enum { VARIANTS = 9 * 9 * 8 + 4 };

/* For 0 <= number < VARIANTS. The first eight are the Fibonacci games. */
struct variant variant_numbered(int number);

reference_game variant_for_reference(struct variant variant);

#endif
