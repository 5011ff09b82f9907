/* Steps through the planes of a slab, finding for each the planes that its row steps lead to. */
#ifndef BUILDER_KERNEL_PLANES_H
#define BUILDER_KERNEL_PLANES_H

#include "builder/kernel/isa.h"

/* What a solver knows when it is compiled. */
struct specialization {
    bool depth, reversed, accelerated;
    bool stored; /* the values are there already, and only rays are wanted */
    const struct row_shape *shape;
    bool fixed; /* the shape is a constant, so every step keeps its place even where it is idle */
    int near;   /* how many steps lead to a row that is still in registers */
    int threes; /* the rows in hand have at least this many */
};

/* The anchors (see struct row) of a slab and of those that its row steps lead to. Most planes are
 * only a few dozen rows, so all that can be worked out once is kept here. */
struct anchors {
    const struct row *rows;
    uint8_t *values;
    const uint8_t *best;
    const uint8_t *zeros; /* a plane's anchor */
    int sources;
    struct row_source {
        const struct row_step *step;
        const uint8_t *in;
        uint8_t *ray;
        int32_t shift;   /* what the step adds to the total of a plane */
        uint32_t planes; /* the other slab's planes have totals below this */
    } source[MAX_ROW_STEPS];
};

struct plane {
    const struct anchors *anchors;
    int32_t total;
    ptrdiff_t anchor;                 /* from the slab's */
    const uint8_t *in[MAX_ROW_STEPS]; /* the anchor of the plane that each source leads to */
};

SPECIALISED int source_count(const struct anchors *anchors, struct specialization spec) {
    return spec.fixed ? spec.shape->steps - spec.near : anchors->sources;
}

SPECIALISED const struct row_step *source_step(const struct anchors *anchors, int s,
                                               struct specialization spec) {
    return spec.fixed ? &spec.shape->step[spec.near + s] : anchors->source[s].step;
}

SPECIALISED ptrdiff_t slab_anchor(const struct layout *layout, int32_t total,
                                  struct specialization spec) {
    return spec.reversed ? (ptrdiff_t)layout_bytes(layout, SLAB_LEVEL, (uint32_t)total) : 0;
}

/* A ray that nothing will read is discarded. */
SPECIALISED void find_anchors(const struct layout *layout, const struct slab *slab,
                              struct specialization spec, struct anchors *anchors) {
    const struct scratch *scratch = slab->scratch;
    ptrdiff_t anchor = slab_anchor(layout, (int32_t)slab->total, spec);
    anchors->rows = layout->row;
    anchors->values = slab->values + anchor;
    anchors->best = scratch->best + anchor;
    anchors->zeros = scratch->zeros + (spec.reversed ? -layout->row[layout->n].edge : 0);
    int sources = 0;
#pragma GCC unroll 9
    for (int s = spec.near; s < spec.shape->steps; s++) {
        const struct source *source = &slab->source[s];
        if (!spec.fixed && !source->ray && source->total < 0)
            continue;
        anchors->source[sources++] = (struct row_source){
            .step = &spec.shape->step[s],
            .in = source->total < 0 ? NULL : source->in + slab_anchor(layout, source->total, spec),
            .ray =
                spec.accelerated ? (source->ray ? source->ray : scratch->discard) + anchor : NULL,
            .shift = layout->step[s].shift[PLANE_LEVEL],
            .planes = (uint32_t)(source->total + 1)};
    }
    anchors->sources = sources;
}

/* A step that is illegal in the whole plane reads zeros. */
SPECIALISED void find_plane(const struct anchors *anchors, int32_t total,
                            struct specialization spec, struct plane *plane) {
    plane->anchors = anchors;
    plane->total = total;
    plane->anchor = anchors->rows[total].plane;
#pragma GCC unroll 9
    for (int s = 0; s < source_count(anchors, spec); s++) {
        const struct row_source *source = &anchors->source[s];
        int32_t theirs = total + source->shift;
        plane->in[s] = (uint32_t)theirs < source->planes ? source->in + anchors->rows[theirs].plane
                                                         : anchors->zeros;
    }
}

/* Whether a row of this plane has the threes that a step takes. */
SPECIALISED bool has_threes(const struct plane *plane, int32_t row_total,
                            const struct row_step *step, struct specialization spec) {
    return step->threes_taken <= spec.threes ||
           row_total <= plane->total - step->threes_taken * spec.shape->three;
}

#endif
