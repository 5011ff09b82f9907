/* Tables filled in by the reference solver, so that tests of reading need no builder. */
#ifndef TESTS_SUPPORT_SOLVED_H
#define TESTS_SUPPORT_SOLVED_H

#include "format/game/store.h"
#include "tests/reference/reference.h"

/* Writes the table into the current folder, `range` positions at a time, which bounds the length of
 * its frames. Returns the solution, for the caller to free. */
reference_table *solved_write(struct table_id id, uint64_t range);

/* The same for a solution in hand, which a test may have falsified. */
void solved_store(struct table_id id, const reference_table *solution, uint64_t range);

/* The same in an older codec, which can hold values that break the rules. */
void solved_forge(struct table_id id, const reference_table *solution);

#endif
