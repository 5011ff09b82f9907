/* Where each step leads from the short rows of a plane of bits, as a table of byte shuffles.
 *
 * A row has the same place in every plane whose total leaves the same remainder by three (see
 * struct row), so one table for each remainder serves a whole sweep. A shuffle fills a stretch of
 * LANES bytes, whichever rows they belong to. The other plane's rows are nearly as long as these,
 * so its bytes drift only a little out of step within a stretch. */
#ifndef BUILDER_KERNEL_SHUFFLES_H
#define BUILDER_KERNEL_SHUFFLES_H

#include "builder/kernel/vector.h"

/* Each lane stands for one byte of the stretch. */
struct shuffle {
    vector pick; /* for vector_pick: the two bytes that its eight bits come from */
    /* In the low byte, those bits where the step has the ones and twos that it takes. In the high
     * one, how many rows a plane must exceed for the step to have the threes too. */
    vector legal;
};

struct shuffles {
    int32_t totals; /* the rows with a smaller total than this are short */
    ptrdiff_t each; /* how many shuffles a remainder has */
    int32_t *from;  /* for each shuffle, where its picking starts from the other plane's anchor */
    struct shuffle
        shuffle[]; /* by remainder, then stretch, then step from the first that is not near */
};

/* Returns NULL if there is no memory. The caller frees it. */
struct shuffles *FOR_ISA(shuffles_make)(const struct layout *layout);

struct bit_range {
    ptrdiff_t first, end; /* from the anchor */
};

/* The bits of a row where a step has the ones and twos that it takes. */
SPECIALISED struct bit_range legal_bits(const struct row *row, const struct row_step *step,
                                        bool reversed) {
    ptrdiff_t edge = 8 * (ptrdiff_t)row->edge;
    int fewest = step->twos < 0 ? -step->twos : 0;
    int length = row[-step->ones_taken].length;
    return reversed ? (struct bit_range){edge + fewest, edge + length}
                    : (struct bit_range){edge - length, edge - fewest};
}

#endif
