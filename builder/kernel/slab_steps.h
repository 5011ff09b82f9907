/* The steps that leave bins 1..3 alone. Each takes a slab to another, value for value, as far as
 * the shorter of the two goes, so they need nothing but long vector loops. */
#ifndef BUILDER_KERNEL_SLAB_STEPS_H
#define BUILDER_KERNEL_SLAB_STEPS_H

#include "builder/kernel/planes.h"
#include "builder/kernel/vector.h"

/* The bytes of a slab, from `first` up to `end`, where a step is legal. */
struct slab_step {
    const uint8_t *in; /* lined up with the start of the slab */
    ptrdiff_t first, end;
};

SPECIALISED vector better(vector a, vector b, struct specialization spec) {
    return spec.depth ? vector_max(a, b) : a | b;
}

/* Slabs agree from their anchors, and in a reversed game the anchor is the end. */
SPECIALISED struct slab_step slab_step_of(const struct layout *layout, const struct source *source,
                                          ptrdiff_t bytes) {
    if (source->total < 0)
        return (struct slab_step){0};
    ptrdiff_t theirs = (ptrdiff_t)layout_bytes(layout, SLAB_LEVEL, (uint32_t)source->total);
    ptrdiff_t shared = theirs < bytes ? theirs : bytes;
    if (layout->game->variant.reversed)
        return (struct slab_step){source->in + theirs - bytes, bytes - shared, bytes};
    return (struct slab_step){source->in, 0, shared};
}

/* out = the better of `values` and the step, where that is legal. */
SPECIALISED void merge_step(uint8_t *out, const uint8_t *values, struct slab_step step,
                            struct specialization spec) {
    const ptrdiff_t width = sizeof(vector);
    ptrdiff_t at = step.first;
    for (; at + width < step.end; at += width)
        vector_store(out + at, better(vector_load(values + at), vector_load(step.in + at), spec));
    vector last = vector_load_before(step.in + at, step.end - at);
    vector_store(out + at, better(vector_load(values + at), last, spec));
}

/* Reads the steps that are legal in the whole slab side by side, so that their cache misses
 * overlap. */
SPECIALISED void merge_whole_steps(uint8_t *best, const uint8_t *const *in, int steps,
                                   ptrdiff_t bytes, struct specialization spec) {
    enum { AT_ONCE = KERNEL_OVERRUN / sizeof(vector) };
    for (ptrdiff_t at = 0; at < bytes; at += KERNEL_OVERRUN) {
        vector sum[AT_ONCE] = {{0}};
        for (int s = 0; s < steps; s++)
            for (size_t v = 0; v < AT_ONCE; v++)
                sum[v] = better(sum[v], vector_load(in[s] + at + v * sizeof(vector)), spec);
        for (size_t v = 0; v < AT_ONCE; v++)
            vector_store(best + at + v * sizeof(vector), sum[v]);
    }
}

SPECIALISED void plant_seeds(const struct slab *slab, ptrdiff_t bytes, struct specialization spec) {
    for (const struct seed *seed = slab->seed; seed < slab->seed + slab->seeds; seed++) {
        uint64_t at = seed->bit / 8 - slab->offset;
        if (at >= (uint64_t)bytes)
            continue;
        if (spec.depth)
            memcpy(slab->scratch->best + at, &seed->score, sizeof seed->score);
        else
            slab->scratch->best[at] |= (uint8_t)((seed->score >> 15) << seed->bit % 8);
    }
}

/* Leaves in scratch->best the best that any slab step or seed offers each position. */
SPECIALISED void gather_slab_steps(const struct layout *layout, const struct slab *slab,
                                   struct specialization spec) {
    ptrdiff_t bytes = (ptrdiff_t)layout_bytes(layout, SLAB_LEVEL, slab->total);
    const uint8_t *whole[GAME_MAX_RULES];
    int wholes = 0;
    for (int s = layout->shape.steps; s < layout->steps; s++)
        if (slab->source[s].total >= (int32_t)slab->total)
            whole[wholes++] = slab_step_of(layout, &slab->source[s], bytes).in;
    uint8_t *best = slab->scratch->best;
    merge_whole_steps(best, whole, wholes, bytes, spec);
    for (int s = layout->shape.steps; s < layout->steps; s++)
        if (slab->source[s].total >= 0 && slab->source[s].total < (int32_t)slab->total)
            merge_step(best, best, slab_step_of(layout, &slab->source[s], bytes), spec);
    plant_seeds(slab, bytes, spec);
}

/* A ray is the better of a position's own value and the ray one step on. */
SPECIALISED void extend_rays(const struct layout *layout, const struct slab *slab,
                             struct specialization spec) {
    ptrdiff_t bytes = (ptrdiff_t)layout_bytes(layout, SLAB_LEVEL, slab->total);
    for (int s = layout->shape.steps; s < layout->steps; s++) {
        uint8_t *ray = slab->source[s].ray;
        if (!ray)
            continue;
        struct slab_step step = slab_step_of(layout, &slab->source[s], bytes);
        if (step.first > 0)
            memcpy(ray, slab->values, (size_t)step.first);
        if (step.in)
            merge_step(ray, slab->values, step, spec);
        if (step.end < bytes)
            memcpy(ray + step.end, slab->values + step.end, (size_t)(bytes - step.end));
    }
}

#endif
