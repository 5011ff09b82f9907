/* Solves a slab: slab steps, then plane by plane, then rays. One function does it for every game,
 * and is compiled once for each specialization. */
#include "builder/kernel/bit_gather.h"
#include "builder/kernel/bit_planes.h"
#include "builder/kernel/lookahead.h"
#include "builder/kernel/score_planes.h"
#include "builder/kernel/slab_steps.h"
#include "generated/specializations.h"

/* With a fixed shape, a row follows its steps a word at a time, while it waits on the row before.
 * Any other shape would be slow at that, so its steps are gathered first. */
SPECIALISED_PART void solve_bit_planes(const struct row_sources *sources, struct subblocks planes,
                                       struct lookahead *lookahead, const struct shuffles *shuffles,
                                       const struct scratch *scratch, struct specialization spec) {
    for (; planes.left; subblocks_next(&planes)) {
        struct plane plane;
        find_plane(sources, planes.below, spec, &plane);
        lookahead_advance(lookahead, abs(plane.rows[plane.total].edge));
        if (!spec.fixed) {
            gather_row_steps(&plane, shuffles, scratch, spec);
            plane.best = scratch->won;
        }
        solve_bit_plane(&plane, scratch->near, spec);
        if (!spec.fixed && spec.accelerated)
            extend_row_rays(&plane, scratch, spec);
    }
}

SPECIALISED void solve_planes(const struct kernel *kernel, const struct slab *slab,
                              struct specialization spec) {
    const struct layout *layout = kernel->layout;
    struct row_sources sources;
    find_row_sources(layout, slab, spec, &sources);
    struct lookahead lookahead;
    lookahead_start(&lookahead, slab, spec);
    struct subblocks planes =
        subblocks_of(slab->total, layout->game->value[SLAB_LEVEL], spec.reversed);
    if (spec.depth)
        solve_score_planes(&sources, planes, &lookahead, spec);
    else
        solve_bit_planes(&sources, planes, &lookahead, kernel->shuffles, slab->scratch, spec);
}

SPECIALISED uint64_t solve_slab(const struct kernel *kernel, const struct slab *slab,
                                struct specialization spec) {
    spec.shape = spec.fixed ? spec.shape : &kernel->layout->shape;
    spec.near = spec.depth ? 0 : spec.shape->near;
    if (spec.accelerated && slab->stored)
        imply_best_moves(slab, spec);
    else
        gather_slab_steps(slab, spec);
    solve_planes(kernel, slab, spec);
    if (spec.accelerated)
        extend_slab_rays(slab, spec);
    const uint8_t *start = slab->values + outward(0, slab->bytes, spec.reversed);
    return spec.depth ? count_score_losses(start, slab->bytes)
                      : count_bit_losses(start, slab->bytes);
}

#define DEFINE_SOLVER(name, ...)                                                                   \
    static uint64_t name(const struct kernel *kernel, const struct slab *slab) {                   \
        return solve_slab(kernel, slab, (struct specialization){__VA_ARGS__});                     \
    }
FOR_EACH_SPECIALIZATION(DEFINE_SOLVER)

#define LIST_SOLVER(name, ...) {{__VA_ARGS__}, name},
static const struct solver {
    struct specialization spec;
    slab_solver *solve;
} solvers[] = {FOR_EACH_SPECIALIZATION(LIST_SOLVER)};

static bool suits(struct specialization spec, const struct layout *layout) {
    struct variant variant = layout->game->variant;
    return spec.depth == layout->depth && spec.reversed == variant.reversed &&
           spec.accelerated == variant.accelerated &&
           (!spec.fixed || memcmp(spec.shape, &layout->shape, sizeof layout->shape) == 0);
}

/* Fixed shapes are listed first. */
static bool kernel_for(struct kernel *kernel, const struct layout *layout) {
    const struct solver *solver = solvers;
    while (!suits(solver->spec, layout))
        solver++;
    *kernel = (struct kernel){
        .layout = layout, .solve = solver->solve, .fixed_shape = solver->spec.shape};
    if (layout->depth || solver->spec.fixed)
        return true;
    kernel->shuffles = FOR_ISA(shuffles_make)(layout);
    return kernel->shuffles != NULL;
}

const struct kernel_set FOR_ISA(kernels) = {kernel_for, .portable = LANES == 8};
