/* The steps that leave bins 1..3 alone. Each takes a slab to another, value for value from their
 * anchors, as far as the shorter of the two goes. So they need nothing but vector loops, which
 * follow all the steps side by side so that their cache misses overlap. */
#ifndef BUILDER_KERNEL_SLAB_STEPS_H
#define BUILDER_KERNEL_SLAB_STEPS_H

#include "builder/kernel/score_lanes.h"

enum { STRIDE = 64, STRIDE_VECTORS = STRIDE / sizeof(vector) };

SPECIALISED vector better(vector a, vector b, struct specialization spec) {
    return spec.depth ? vector_max(a, b) : a | b;
}

/* How far out from the anchor every slab step is legal. */
SPECIALISED ptrdiff_t shortest_source(const struct slab *slab) {
    ptrdiff_t bytes = PTRDIFF_MAX;
    for (const struct source *source = slab->slab_step; source < slab->end; source++)
        bytes = source->bytes < bytes ? source->bytes : bytes;
    return bytes;
}

SPECIALISED bool stride_is_within(ptrdiff_t at, ptrdiff_t bytes, struct specialization spec) {
    return spec.reversed ? at >= -bytes : at + STRIDE <= bytes;
}

/* What a step offers a vector that may lie beyond the other slab. */
SPECIALISED vector read_slab_step(const struct source *source, ptrdiff_t at,
                                  struct specialization spec) {
    const ptrdiff_t width = sizeof(vector);
    if (spec.reversed) {
        at = at > -source->bytes - width ? at : -source->bytes - width;
        return vector_load(source->in + at) & vector_mask_from(-source->bytes - at);
    }
    at = at < source->bytes ? at : source->bytes;
    return vector_load_before(source->in + at, source->bytes - at);
}

SPECIALISED void gather_stride(const struct slab *slab, ptrdiff_t at, bool within,
                               struct specialization spec) {
    vector best[STRIDE_VECTORS] = {{0}};
    for (const struct source *source = slab->slab_step; source < slab->end; source++) {
        UNROLL(4)
        for (int v = 0; v < STRIDE_VECTORS; v++) {
            ptrdiff_t from = at + v * (ptrdiff_t)sizeof(vector);
            best[v] = better(
                best[v],
                within ? vector_load(source->in + from) : read_slab_step(source, from, spec), spec);
        }
    }
    UNROLL(4)
    for (int v = 0; v < STRIDE_VECTORS; v++)
        vector_store(slab->scratch->best + at + v * sizeof(vector), best[v]);
}

SPECIALISED void plant_seeds(const struct slab *slab, struct specialization spec) {
    uint8_t *best = slab->scratch->best + outward(0, slab->bytes, spec.reversed);
    for (const struct seed *seed = slab->seed; seed < slab->seed + slab->seeds; seed++) {
        uint64_t at = seed->bit / 8 - slab->offset;
        if (at >= (uint64_t)slab->bytes)
            continue;
        if (spec.depth)
            memcpy(best + at, &seed->score, sizeof seed->score);
        else
            best[at] |= (uint8_t)((seed->score >> 15) << seed->bit % 8);
    }
}

/* Leaves in scratch->best the best that any slab step or seed offers each position. */
SPECIALISED_PART void gather_slab_steps(const struct slab *slab, struct specialization spec) {
    ptrdiff_t shortest = shortest_source(slab);
    ptrdiff_t start = outward(0, slab->bytes, spec.reversed);
    for (ptrdiff_t at = start; at < start + slab->bytes; at += STRIDE) {
        bool within = stride_is_within(at, shortest, spec);
        if (within)
            gather_stride(slab, at, true, spec);
        else
            gather_stride(slab, at, false, spec);
    }
    plant_seeds(slab, spec);
}

/* A stored slab is solved again for the sake of its rays, though some of its successors are out of
 * reach. So this offers each position the best move that its value implies. */
SPECIALISED void imply_best_moves(const struct slab *slab, struct specialization spec) {
    ptrdiff_t start = outward(0, slab->bytes, spec.reversed);
    for (ptrdiff_t at = start; at < start + slab->bytes; at += sizeof(vector)) {
        vector values = vector_load(slab->values + at);
        vector_store(slab->scratch->best + at, spec.depth ? scores_before(values) : ~values);
    }
}

SPECIALISED void extend_stride(const struct slab *slab, ptrdiff_t at, bool within,
                               struct specialization spec) {
    const struct slab own = *slab; /* which no store can change */
    UNROLL(4)
    for (int v = 0; v < STRIDE_VECTORS; v++, at += sizeof(vector)) {
        vector values = vector_load(own.values + at);
        for (const struct source *source = own.slab_step; source < own.end; source++)
            if (source->ray)
                vector_store(source->ray + at, better(values,
                                                      within ? vector_load(source->in + at)
                                                             : read_slab_step(source, at, spec),
                                                      spec));
        for (int r = 0; r < own.plain_rays; r++)
            vector_store(own.plain_ray[r] + at, values);
    }
}

/* A ray is the better of a position's own value and the ray one step on. */
SPECIALISED_PART void extend_slab_rays(const struct slab *slab, struct specialization spec) {
    ptrdiff_t shortest = shortest_source(slab);
    ptrdiff_t start = outward(0, slab->bytes, spec.reversed);
    for (ptrdiff_t at = start; at < start + slab->bytes; at += STRIDE) {
        if (stride_is_within(at, shortest, spec))
            extend_stride(slab, at, true, spec);
        else
            extend_stride(slab, at, false, spec);
    }
}

#endif
