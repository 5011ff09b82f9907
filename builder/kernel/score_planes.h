/* Solves a plane for depth, with a 16-bit score a position (see format/game/score.h). */
#ifndef BUILDER_KERNEL_SCORE_PLANES_H
#define BUILDER_KERNEL_SCORE_PLANES_H

#include <stdlib.h>

#include "builder/kernel/lookahead.h"
#include "builder/kernel/planes.h"
#include "builder/kernel/score_lanes.h"

enum { SCORE_BYTES = sizeof(uint16_t) };

/* From a plane's anchor to the first score of a row to be solved. */
SPECIALISED ptrdiff_t row_start(const struct row *row, struct specialization spec) {
    return spec.reversed ? row->edge : row->edge - (ptrdiff_t)SCORE_BYTES * row->length;
}

/* What one step offers the scores from byte `at` of a row. It is illegal at one end of the row for
 * want of twos, and at the other for want of ones. */
SPECIALISED vector read_scores(const uint8_t *anchor, const struct row *row, ptrdiff_t at,
                               const struct row_step *step, struct specialization spec) {
    ptrdiff_t bytes = SCORE_BYTES * (ptrdiff_t)row->length;
    ptrdiff_t twos = SCORE_BYTES * (ptrdiff_t)step->twos;
    ptrdiff_t with_ones = SCORE_BYTES * (ptrdiff_t)row[-step->ones_taken].length;
    const uint8_t *edge = anchor + row[step->shift].edge;
    vector offered = vector_load(edge + at + (spec.reversed ? twos : -bytes - twos));
    if (twos < 0)
        offered &=
            spec.reversed ? vector_mask_from(-twos - at) : ~vector_mask_from(bytes + twos - at);
    if (step->ones_taken)
        offered &= spec.reversed ? ~vector_mask_from(with_ones - at)
                                 : vector_mask_from(bytes - with_ones - at);
    return offered;
}

/* A store may spill past the row, into ones that are solved later. */
SPECIALISED void solve_score_row(const struct plane *plane, int32_t total,
                                 struct specialization spec) {
    const struct row *row = &plane->rows[total];
    const struct row_sources *sources = plane->sources;
    ptrdiff_t start = row_start(row, spec);
    ptrdiff_t bytes = SCORE_BYTES * (ptrdiff_t)row->length;
    vector below = {0};
    for (ptrdiff_t at = 0; at < bytes; at += sizeof(vector)) {
        vector offered[MAX_ROW_STEPS];
        vector best = vector_load(plane->best + start + at);
        /* The first steps wait on the row just stored, so take them last. */
        UNROLL(7)
        for (int s = source_count(sources, spec) - 1; s >= 0; s--) {
            const struct row_step *step = source_step(sources, s, spec);
            offered[s] = has_threes(plane, total, step, spec)
                             ? read_scores(plane->in[s], row, at, step, spec)
                             : (vector){0};
            best = vector_max(best, offered[s]);
        }
        vector scores =
            spec.accelerated ? settle_accelerated_lanes(best, &below) : settle_lanes(best, &below);
        vector_store(plane->values + start + at, scores);
        if (!spec.accelerated)
            continue;
        UNROLL(7)
        for (int s = 0; s < source_count(sources, spec); s++)
            vector_store(plane_ray(plane, s) + start + at, vector_max(offered[s], scores));
    }
}

/* Solving four planes side by side, to hide the wait between rows, gained under 5%, and lost 8% in
 * accelerated games. */
SPECIALISED_PART void solve_score_planes(const struct row_sources *sources, struct subblocks planes,
                                         struct lookahead *lookahead, struct specialization spec) {
    for (; planes.left; subblocks_next(&planes)) {
        struct plane plane;
        find_plane(sources, planes.below, spec, &plane);
        lookahead_advance(lookahead, abs(sources->rows[planes.below].edge));
        struct subblocks rows =
            subblocks_of((uint32_t)planes.below, (uint32_t)spec.shape->three, spec.reversed);
        for (; rows.left; subblocks_next(&rows))
            solve_score_row(&plane, rows.below, spec);
    }
}

static uint64_t count_score_losses(const uint8_t *values, ptrdiff_t bytes) {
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

#endif
