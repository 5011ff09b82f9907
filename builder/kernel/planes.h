/* Finds, for each plane of a slab, the planes that its row steps lead to. */
#ifndef BUILDER_KERNEL_PLANES_H
#define BUILDER_KERNEL_PLANES_H

#include "builder/kernel/isa.h"

/* A row step, as it leads from one slab. Most planes are only a few dozen rows, so all that can be
 * worked out once a slab is kept here. */
struct row_source {
    const uint8_t *in;
    uint8_t *ray;
    const struct row_step *step;
    int number;      /* of the step */
    int bit;         /* at which a byte of bits starts in the other row's bytes */
    int32_t shift;   /* what it adds to the total of a plane */
    uint32_t planes; /* the other slab's planes have totals below this */
};

/* What the planes of a slab share. */
struct row_sources {
    const struct row *rows;
    uint8_t *values;
    const uint8_t *best, *zeros;
    int count;
    struct row_source source[MAX_ROW_STEPS];
};

struct plane {
    const struct row *rows;
    const struct row_sources *sources;
    int32_t total;
    ptrdiff_t anchor; /* from the slab's */
    uint8_t *values;
    const uint8_t *best;
    const uint8_t *in[MAX_ROW_STEPS]; /* the plane that each source leads to */
};

SPECIALISED int fixed_sources(struct specialization spec) {
    return spec.fixed ? spec.shape->steps - spec.near : 0;
}

SPECIALISED int source_count(const struct row_sources *sources, struct specialization spec) {
    return spec.fixed ? fixed_sources(spec) : sources->count;
}

SPECIALISED const struct row_step *source_step(const struct row_sources *sources, int s,
                                               struct specialization spec) {
    return spec.fixed ? &spec.shape->step[spec.near + s] : sources->source[s].step;
}

/* A ray that nothing will read is discarded. */
SPECIALISED void find_row_sources(const struct layout *layout, const struct slab *slab,
                                  struct specialization spec, struct row_sources *sources) {
    uint8_t *discard = slab->scratch->discard;
    sources->rows = layout->row;
    sources->values = spec.accelerated && slab->stored ? slab->scratch->solved_again : slab->values;
    sources->best = slab->scratch->best;
    sources->zeros = slab->scratch->zeros;
    for (int s = 0; s < fixed_sources(spec); s++)
        sources->source[s] = (struct row_source){.ray = discard};
    int count = 0;
    for (const struct source *source = slab->source; source < slab->slab_step; source++) {
        int number = source->step;
        if (number >= spec.near)
            sources->source[spec.fixed ? number - spec.near : count++] =
                (struct row_source){.in = source->in,
                                    .ray = source->ray ? source->ray : discard,
                                    .step = &layout->shape.step[number],
                                    .bit = bits_on(&layout->shape.step[number], spec.reversed) & 7,
                                    .number = number,
                                    .shift = layout->step[number].shift[PLANE_LEVEL],
                                    .planes = (uint32_t)(source->total + 1)};
    }
    sources->count = count;
}

/* A step that is illegal in the whole plane reads zeros. */
SPECIALISED const uint8_t *plane_along(const struct plane *plane, int s) {
    const struct row_source *source = &plane->sources->source[s];
    int32_t theirs = plane->total + source->shift;
    bool legal = (uint32_t)theirs < source->planes;
    return (legal ? source->in : plane->sources->zeros) + plane->rows[legal ? theirs : 0].plane;
}

SPECIALISED void find_plane(const struct row_sources *sources, int32_t total,
                            struct specialization spec, struct plane *plane) {
    plane->rows = sources->rows;
    plane->sources = sources;
    plane->total = total;
    plane->anchor = plane->rows[total].plane;
    plane->values = sources->values + plane->anchor;
    plane->best = sources->best + plane->anchor;
    const int count = source_count(sources, spec);
    UNROLL(7)
    for (int s = 0; s < count; s++)
        plane->in[s] = plane_along(plane, s);
}

SPECIALISED uint8_t *plane_ray(const struct plane *plane, int s) {
    return plane->sources->source[s].ray + plane->anchor;
}

/* Whether a row of this plane has the threes that a step takes. */
SPECIALISED bool has_threes(const struct plane *plane, ptrdiff_t row_total,
                            const struct row_step *step, struct specialization spec) {
    return step->threes_taken <= spec.threes ||
           row_total <= plane->total - (ptrdiff_t)step->threes_taken * spec.shape->three;
}

#endif
