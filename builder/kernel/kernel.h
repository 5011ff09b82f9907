/* The kernels solve one slab at a time. builder/kernel/ is compiled once for each instruction set,
 * and kernel_choose picks among them at run time. */
#ifndef BUILDER_KERNEL_KERNEL_H
#define BUILDER_KERNEL_KERNEL_H

#include "format/game/layout.h"

/* Kernels work in whole words and vectors. They may read this far outside any buffer, and may
 * write this far past the values solved so far. */
enum { KERNEL_OVERRUN = 128 };

/* Where one step leads from a slab. In an accelerated game the source holds rays: for each
 * position, the best value that lies there or further along the same step. */
struct source {
    const uint8_t *in;
    uint8_t *ray;  /* where this slab's own rays go, or NULL if nothing will read them */
    int32_t total; /* of the slab at `in`; negative if the step is never legal here */
};

/* A position that has an extra successor, with that one's score. */
struct seed {
    uint32_t block;
    uint64_t bit;
    uint16_t score;
};

/* One thread's working space. */
struct scratch {
    uint8_t *best;        /* a slab: the best that the slab steps offer each position */
    uint8_t *discard;     /* a slab that is never read */
    const uint8_t *zeros; /* a plane */
    uint64_t *near;       /* MAX_NEAR_STEPS rows, interleaved by word */
};

struct slab {
    uint32_t total;
    uint8_t *values;
    const struct scratch *scratch;
    const struct source *source; /* one for each step */
    const struct seed *seed;     /* those of the whole block */
    size_t seeds;
    uint64_t offset; /* of the slab in that block */
};

/* Fills in the slab's values and rays, and returns how many are losses. */
typedef uint64_t slab_solver(const struct layout *layout, const struct slab *slab);

/* The code for one table. */
struct kernel {
    slab_solver *solve;
    slab_solver *replay; /* in an accelerated game: finds only the rays, of values already stored */
    const struct row_shape *fixed_shape; /* that `solve` was compiled for; NULL if it takes any */
};

/* The kernels of one instruction set. */
struct kernel_set {
    struct kernel (*kernel_for)(const struct layout *layout);
    bool portable; /* it keeps to the instructions that every processor has */
};

/* The set for "portable", "avx2" or "avx512", or for NULL the widest that this processor runs. */
zeck_status kernel_choose(const char *name, const struct kernel_set **set, zeck_error *error);

#endif
