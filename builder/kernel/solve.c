/* Solves a slab: slab steps, then rows, then rays. One function does it for every game, and is
 * compiled once for each specialization. */
#include <stdlib.h>

#include "builder/kernel/bit_planes.h"
#include "builder/kernel/lookahead.h"
#include "builder/kernel/score_planes.h"
#include "builder/kernel/slab_steps.h"
#include "generated/specializations.h"

SPECIALISED void solve_planes(const struct layout *layout, const struct slab *slab,
                              struct specialization spec) {
    struct anchors anchors;
    find_anchors(layout, slab, spec, &anchors);
    struct lookahead lookahead;
    lookahead_start(&lookahead, layout, slab);
    struct subblocks planes =
        subblocks_of(slab->total, layout->game->value[SLAB_LEVEL], spec.reversed);
    for (; planes.left; subblocks_next(&planes)) {
        struct plane plane;
        find_plane(&anchors, planes.below, spec, &plane);
        lookahead_advance(&lookahead, abs(anchors.rows[planes.below].edge));
        if (spec.depth)
            solve_score_plane(&plane, spec);
        else
            solve_bit_plane(&plane, slab->scratch, spec);
    }
}

static bool wants_row_rays(const struct layout *layout, const struct slab *slab) {
    for (int s = 0; s < layout->shape.steps; s++)
        if (slab->source[s].ray)
            return true;
    return false;
}

SPECIALISED uint64_t solve_slab(const struct layout *layout, const struct slab *slab,
                                struct specialization spec) {
    spec.shape = spec.fixed ? spec.shape : &layout->shape;
    spec.near = spec.depth ? 0 : spec.shape->near;
    if (!spec.stored)
        gather_slab_steps(layout, slab, spec);
    if (!spec.stored || wants_row_rays(layout, slab))
        solve_planes(layout, slab, spec);
    if (spec.accelerated)
        extend_rays(layout, slab, spec);
    uint64_t bytes = layout_bytes(layout, SLAB_LEVEL, slab->total);
    return spec.depth ? count_score_losses(slab->values, (ptrdiff_t)bytes)
                      : count_bit_losses(slab->values, bytes);
}

#define DEFINE_SOLVER(name, ...)                                                                   \
    static uint64_t name(const struct layout *layout, const struct slab *slab) {                   \
        return solve_slab(layout, slab, (struct specialization){__VA_ARGS__});                     \
    }
FOR_EACH_SPECIALIZATION(DEFINE_SOLVER)

#define LIST_SOLVER(name, ...) {{__VA_ARGS__}, name},
static const struct {
    struct specialization spec;
    slab_solver *solve;
} solvers[] = {FOR_EACH_SPECIALIZATION(LIST_SOLVER)};

static bool suits(struct specialization spec, const struct layout *layout) {
    struct variant variant = layout->game->variant;
    return spec.depth == layout->depth && spec.reversed == variant.reversed &&
           spec.accelerated == variant.accelerated &&
           (!spec.fixed || memcmp(spec.shape, &layout->shape, sizeof layout->shape) == 0);
}

/* Fixed shapes are listed last, and so win. */
static struct kernel kernel_for(const struct layout *layout) {
    struct kernel kernel = {0};
    for (size_t i = 0; i < sizeof solvers / sizeof *solvers; i++) {
        if (!suits(solvers[i].spec, layout))
            continue;
        *(solvers[i].spec.stored ? &kernel.replay : &kernel.solve) = solvers[i].solve;
        kernel.fixed_shape = solvers[i].spec.shape;
    }
    return kernel;
}

const struct kernel_set FOR_ISA(kernels) = {kernel_for, .portable = LANES == 8};
