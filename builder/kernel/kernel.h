/* The kernels solve one slab at a time. builder/kernel/ is compiled once for each instruction set,
 * and kernel_choose picks among them at run time. */
#ifndef BUILDER_KERNEL_KERNEL_H
#define BUILDER_KERNEL_KERNEL_H

#include "format/game/layout.h"

enum {
    /* Kernels work in whole words and vectors. They may read this far outside any buffer, and may
     * write this far outside their scratch, or past the values solved so far. */
    KERNEL_OVERRUN = 256,
    KERNEL_TABLE_BYTES = 1 << 20, /* the most that a kernel allocates */
};

/* Where one step leads from a slab. In an accelerated game the source holds rays: for each
 * position, the best value that lies there or further along the same step.
 *
 * Here and in the kernels, a slab or a plane is held by its anchor (see struct row). */
struct source {
    const uint8_t *in;
    uint8_t *ray; /* where this slab's own rays go, or NULL if nothing will read them */
    ptrdiff_t bytes;
    int32_t total; /* of the slab at `in` */
    int step;      /* its number in the layout */
};

/* A position that has an extra successor, with that one's score. */
struct seed {
    uint32_t block;
    uint64_t bit;
    uint16_t score;
};

/* What the near steps offer one word of a row. */
struct near_word {
    uint64_t step[MAX_NEAR_STEPS];
};

/* One thread's working space. */
struct scratch {
    uint8_t *best;          /* a slab: the best that the slab steps offer each position */
    uint8_t *won;           /* a plane of bits: the same with the row steps */
    const uint8_t *zeros;   /* a plane */
    struct near_word *near; /* a row */

    /* For accelerated games. */
    uint8_t *offers[MAX_ROW_STEPS]; /* planes of bits: what each row step offers */
    uint8_t *discard;               /* a slab that is never read */
    uint8_t *solved_again; /* a slab, so as not to spill into the stored one that follows */
};

struct slab {
    uint32_t total;
    ptrdiff_t bytes;
    uint8_t *values;
    bool stored; /* the values are there already, and only rays are wanted */
    const struct scratch *scratch;

    /* The steps that are legal somewhere in it: first the row steps, then the slab steps. */
    const struct source *source, *slab_step, *end;

    uint8_t *const *plain_ray; /* of the other steps, and so just copies of the values */
    int plain_rays;

    const struct seed *seed; /* those of the whole block */
    size_t seeds;
    uint64_t offset; /* of the slab's first byte in that block */
};

struct kernel;

/* Fills in the slab's values and rays, and returns how many are losses. */
typedef uint64_t slab_solver(const struct kernel *kernel, const struct slab *slab);

/* The code for one table. */
struct kernel {
    const struct layout *layout;
    struct shuffles *shuffles; /* NULL unless `solve` needs them; the caller frees them */
    slab_solver *solve;
    const struct row_shape *fixed_shape; /* that `solve` was compiled for; NULL if it takes any */
};

/* The kernels of one instruction set. */
struct kernel_set {
    /* Returns false if there is no memory. */
    bool (*kernel_for)(struct kernel *kernel, const struct layout *layout);
    bool portable; /* it keeps to the instructions that every processor has */
};

/* The set for "portable", "avx2" or "avx512", or for NULL the widest that this processor runs. */
zeck_status kernel_choose(const char *name, const struct kernel_set **set, zeck_error *error);

#endif
