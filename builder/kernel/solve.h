/* Solves a slab: runs, then rows, then rays. The kernel that includes this says how to solve the
 * rows of a plane, and gets a copy specialised for each style. */
#ifndef BUILDER_KERNEL_SOLVE_H
#define BUILDER_KERNEL_SOLVE_H

#include <stdlib.h>

#include "builder/kernel/lookahead.h"
#include "builder/kernel/planes.h"
#include "builder/kernel/runs.h"
#include "builder/shapes.h"

/* These two are the kernel's. */
SPECIALISED int near_steps(const struct row_shape *shape);
SPECIALISED void solve_plane(const struct plane *plane, const struct scratch *scratch,
                             struct style style);

SPECIALISED void solve_planes(const struct layout *layout, const struct slab *slab,
                              struct style style) {
    style.near = near_steps(style.shape);
    struct stack stack;
    find_stack(layout, slab, style, &stack);
    struct lookahead lookahead;
    lookahead_start(&lookahead, layout, slab);
    struct subblocks planes =
        subblocks_of(slab->total, layout->game->value[SLAB_LEVEL], style.reversed);
    for (; planes.left; subblocks_next(&planes)) {
        struct plane plane;
        find_plane(&stack, planes.below, style, &plane);
        lookahead_advance(&lookahead, abs(stack.rows[planes.below].edge));
        solve_plane(&plane, slab->scratch, style);
    }
}

/* Each style is a function of its own, or the compiler would run short of registers. */
#define SOLVER(name, ...)                                                                          \
    __attribute__((noinline)) static void name(const struct layout *layout,                        \
                                               const struct slab *slab) {                          \
        solve_planes(layout, slab, (struct style){__VA_ARGS__});                                   \
    }
SOLVER(forward, false, false, .shape = &layout->shape)
SOLVER(reversed, true, false, .shape = &layout->shape)
SOLVER(forward_rays, false, true, .shape = &layout->shape)
SOLVER(reversed_rays, true, true, .shape = &layout->shape)
SOLVER(replay_forward_rays, false, true, .known = true, .shape = &layout->shape)
SOLVER(replay_reversed_rays, true, true, .known = true, .shape = &layout->shape)

#define FIXED_SOLVERS(f)                                                                           \
    SOLVER(fixed_##f, (f) % 2, false, .fixed = true, .shape = &fixed_shape[f])                     \
    SOLVER(fixed_##f##_rays, (f) % 2, true, .fixed = true, .shape = &fixed_shape[f])
FIXED_SOLVERS(0)
FIXED_SOLVERS(1)
FIXED_SOLVERS(2)
FIXED_SOLVERS(3)
FIXED_SOLVERS(4)
FIXED_SOLVERS(5)

typedef void solver(const struct layout *layout, const struct slab *slab);

/* Depths spend most of their time in zstd, so only the Fibonacci shapes are worth their code. */
SPECIALISED solver *choose_solver(const struct layout *layout, bool known, bool depth) {
    static solver *const any[][2] = {{forward, forward_rays}, {reversed, reversed_rays}};
    static solver *const fibonacci[][2] = {{fixed_0, fixed_0_rays}, {fixed_1, fixed_1_rays}};
    static solver *const generalized[FIXED_SHAPES - 2][2] = {{fixed_2, fixed_2_rays},
                                                             {fixed_3, fixed_3_rays},
                                                             {fixed_4, fixed_4_rays},
                                                             {fixed_5, fixed_5_rays}};
    struct variant variant = layout->game->variant;
    if (known)
        return variant.reversed ? replay_reversed_rays : replay_forward_rays;
    int fixed = FIXED_SHAPES - 2 + variant.reversed;
    while (fixed >= 0 && memcmp(&layout->shape, &fixed_shape[fixed], sizeof layout->shape) != 0)
        fixed -= 2;
    if (fixed == variant.reversed)
        return fibonacci[fixed][variant.accelerated];
    if (fixed < 0 || depth)
        return any[variant.reversed][variant.accelerated];
    return generalized[fixed - 2][variant.accelerated];
}

static bool wants_row_rays(const struct layout *layout, const struct slab *slab) {
    for (int s = 0; s < layout->shape.steps; s++)
        if (slab->source[s].ray)
            return true;
    return false;
}

SPECIALISED void solve_slab(const struct layout *layout, const struct slab *slab, bool depth) {
    if (!slab->known)
        gather_runs(layout, slab, depth);
    if (!slab->known || wants_row_rays(layout, slab))
        choose_solver(layout, slab->known, depth)(layout, slab);
    if (layout->game->variant.accelerated)
        extend_rays(layout, slab, depth);
}

#endif
