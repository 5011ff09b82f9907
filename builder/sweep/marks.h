/* The few positions that the sweep treats one by one. */
#ifndef BUILDER_SWEEP_MARKS_H
#define BUILDER_SWEEP_MARKS_H

#include "builder/kernel/kernel.h"
#include "builder/plan/blocks.h"
#include "format/game/store.h"

/* Sorted by block, then bit. */
struct marks {
    size_t count, room;
    struct seed *mark;
};

/* Seeds are the positions where no step is legal and which are not simply lost: the ends of a
 * misere game, and those where the quilt's last resort applies. Each has its best move's score. */
zeck_status marks_find_seeds(struct marks *seeds, const struct blocks *blocks, zeck_error *error);

/* The opening position and its successors, whose scores the sweep is to fill in. */
zeck_status marks_find_opening(struct marks *opening, const struct blocks *blocks,
                               zeck_error *error);

/* The winner and the first moves, once that is done. */
void marks_summarise(const struct marks *opening, const struct blocks *blocks,
                     struct summary *summary);

/* Those in one block, as a view that is not to be freed. */
struct marks marks_in_block(const struct marks *marks, uint32_t number);

void marks_free(struct marks *marks);

#endif
