/* What the files in this folder share. They are compiled once for each instruction set, so what
 * they export has a name that ends in the set's. */
#ifndef BUILDER_KERNEL_ISA_H
#define BUILDER_KERNEL_ISA_H

#include "builder/kernel/kernel.h"
#include "format/game/bit_rows.h"

#define JOIN_NAME(name, isa) name##_##isa
#define EXPAND_NAME(name, isa) JOIN_NAME(name, isa)
#define FOR_ISA(name) EXPAND_NAME(name, ISA)

/* gcc must be told to unroll. clang does it unasked, and solves at half the speed if it is told. */
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define UNROLL(times)
#else
#define UNROLL(times) PRAGMA(GCC unroll times)
#endif

/* The large parts of a solver. A sanitizer would take minutes over a copy for each specialization.
 */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SPECIALISED_PART __attribute__((noinline)) static
#else
#define SPECIALISED_PART SPECIALISED
#endif

/* What a solver knows when it is compiled. */
struct specialization {
    bool depth, reversed, accelerated;
    const struct row_shape *shape;
    bool
        fixed; /* the shape is a constant, whose steps keep their places even where they are idle */
    int near;  /* how many steps lead to a row that is still in registers */
    int threes; /* the rows in hand have at least this many */
};

/* The offset of `width` bytes that lie `distance` bytes out from an anchor. */
SPECIALISED ptrdiff_t outward(ptrdiff_t distance, ptrdiff_t width, bool reversed) {
    return reversed ? -distance - width : distance;
}

/* How many bits on from its own place in a row a position finds its successor in the other row. */
SPECIALISED int bits_on(const struct row_step *step, bool reversed) {
    return reversed ? step->twos : -step->twos;
}

#endif
