/* Solves a slab for depth, with a 16-bit score a position (see builder/score.h). */
#include "builder/kernel/score_rows.h"
#include "builder/kernel/solve.h"

enum { SCORE_BYTES = sizeof(uint16_t) };

/* Every row of scores comes from memory. */
SPECIALISED int near_steps(const struct row_shape *shape) {
    (void)shape;
    return 0;
}

/* From a plane's anchor to the first score of a row to be solved. */
SPECIALISED ptrdiff_t row_start(const struct row *row, struct style style) {
    return style.reversed ? row->edge : row->edge - (ptrdiff_t)SCORE_BYTES * row->length;
}

/* What one step offers the scores from byte `at` of a row. It is illegal at one end of the row for
 * want of twos, and at the other for want of ones. */
SPECIALISED vector read_step(const uint8_t *anchor, const struct row *row, ptrdiff_t at,
                             const struct row_step *step, struct style style) {
    ptrdiff_t bytes = SCORE_BYTES * (ptrdiff_t)row->length;
    ptrdiff_t twos = SCORE_BYTES * (ptrdiff_t)step->twos;
    ptrdiff_t with_ones = SCORE_BYTES * (ptrdiff_t)row[-step->ones_taken].length;
    const uint8_t *edge = anchor + row[step->shift].edge;
    vector offered = vector_load(edge + at + (style.reversed ? twos : -bytes - twos));
    if (twos < 0)
        offered &=
            style.reversed ? vector_mask_from(-twos - at) : ~vector_mask_from(bytes + twos - at);
    if (step->ones_taken)
        offered &= style.reversed ? ~vector_mask_from(with_ones - at)
                                  : vector_mask_from(bytes - with_ones - at);
    return offered;
}

SPECIALISED void solve_row(const struct plane *plane, int32_t total, struct style style) {
    const struct stack *stack = plane->stack;
    const struct row *row = &stack->rows[total];
    ptrdiff_t start = plane->anchor + row_start(row, style);
    ptrdiff_t bytes = SCORE_BYTES * (ptrdiff_t)row->length;
    vector below = {0};
    for (ptrdiff_t at = 0; at < bytes; at += sizeof(vector)) {
        vector offered[MAX_ROW_STEPS];
        vector scores = vector_load((style.known ? stack->values : stack->best) + start + at);
        vector best = scores;
        /* The first steps wait on the row just stored, so take them last. */
#pragma GCC unroll 7
        for (int s = stack_sources(stack, style) - 1; s >= 0; s--) {
            const struct row_step *step = stack_step(stack, s, style);
            offered[s] = has_threes(plane, total, step, style)
                             ? read_step(plane->in[s], row, at, step, style)
                             : (vector){0};
            best = vector_max(best, offered[s]);
        }
        if (!style.known) {
            scores = style.accelerated ? settle_accelerated_lanes(best, &below)
                                       : settle_lanes(best, &below);
            vector_store(stack->values + start + at, scores);
        }
        if (!style.accelerated)
            continue;
#pragma GCC unroll 7
        for (int s = 0; s < stack_sources(stack, style); s++)
            vector_store(stack->source[s].ray + start + at, vector_max(offered[s], scores));
    }
}

SPECIALISED void solve_plane(const struct plane *plane, const struct scratch *scratch,
                             struct style style) {
    (void)scratch;
    struct subblocks rows =
        subblocks_of((uint32_t)plane->total, (uint32_t)style.shape->three, style.reversed);
    for (; rows.left; subblocks_next(&rows))
        solve_row(plane, rows.below, style);
}

static uint64_t count_losses(const uint8_t *values, ptrdiff_t bytes) {
    const ptrdiff_t before_overflow = UINT16_MAX * sizeof(vector);
    uint64_t losses = 0;
    for (ptrdiff_t at = 0; at < bytes;) {
        vector counts = {0};
        ptrdiff_t end = at + before_overflow < bytes ? at + before_overflow : bytes;
        for (; at < end; at += sizeof(vector))
            counts += vector_load_before(values + at, bytes - at) >> 15;
        for (int lane = 0; lane < LANES; lane++)
            losses += counts[lane];
    }
    return losses;
}

uint64_t FOR_ISA(depth_solve)(const struct layout *layout, const struct slab *slab) {
    solve_slab(layout, slab, true);
    return count_losses(slab->values, (ptrdiff_t)layout_bytes(layout, SLAB_LEVEL, slab->total));
}
