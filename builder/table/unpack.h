/* Turns values as a table gives them, in index order and without padding, back into a block as it
 * was solved. That happens in place, and may write up to KERNEL_OVERRUN bytes past the block. */
#ifndef BUILDER_TABLE_UNPACK_H
#define BUILDER_TABLE_UNPACK_H

#include "format/game/layout.h"

/* Where the values must be put first. */
void *unpack_source(const struct solved_block *block);

void unpack_block(const struct solved_block *block);

#endif
