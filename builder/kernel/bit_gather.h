/* Follows the row steps of a plane of bits with vectors, before its rows are solved. This serves
 * any shape: a long row is shifted into place, and short ones are shuffled many at a time. */
#ifndef BUILDER_KERNEL_BIT_GATHER_H
#define BUILDER_KERNEL_BIT_GATHER_H

#include <stdlib.h>

#include "builder/kernel/planes.h"
#include "builder/kernel/shuffles.h"

enum { FETCH_AHEAD = 1024 }; /* bytes of long rows */

/* The bytes of a plane up to and including the row with this total, which may be negative. */
SPECIALISED int32_t bytes_through(const struct plane *plane, int32_t total,
                                  struct specialization spec) {
    int32_t edge = plane->rows[total < 0 ? -1 : total].edge;
    return spec.reversed ? -edge : edge;
}

/* The rows up to the one with the total `last`. */
SPECIALISED void gather_short_rows(const struct plane *plane, const struct shuffles *shuffles,
                                   int32_t last, const struct scratch *scratch,
                                   struct specialization spec) {
    const struct row_source *source = plane->sources->source;
    const int count = plane->sources->count;
    const ptrdiff_t bytes = bytes_through(plane, last, spec);
    const int32_t rows = plane->total / spec.shape->three + 1;
    const uint16_t with_threes = (uint16_t)((rows < UINT8_MAX ? rows : UINT8_MAX) << 8);
    ptrdiff_t first = plane->total % spec.shape->three * shuffles->each - spec.near;
    for (ptrdiff_t done = 0; done < bytes; done += LANES, first += spec.shape->steps - spec.near) {
        ptrdiff_t at = outward(done, LANES, spec.reversed);
        vector won = {0};
        for (int s = count; s-- > 0;) {
            ptrdiff_t i = first + source[s].number;
            const struct shuffle *shuffle = &shuffles->shuffle[i];
            vector offered =
                vector_pick(plane->in[s] + shuffles->from[i], shuffle->pick) >> source[s].bit;
            offered &= shuffle->legal & (vector)(shuffle->legal < with_threes);
            if (spec.accelerated)
                bytes_store(scratch->offers[s] + at, vector_low_bytes(offered));
            won |= offered;
        }
        bytes_store(scratch->won + at, vector_low_bytes(won) | bytes_load(plane->best + at));
    }
}

/* What one step offers a vector of a row. It is illegal at one end of the row for want of twos, and
 * at the other for want of ones. */
SPECIALISED vector read_long_row(const uint8_t *in, const struct row *row, ptrdiff_t at,
                                 const struct row_step *step, struct specialization spec) {
    const uint8_t *from = in + at + row[step->shift].edge - row->edge;
    __builtin_prefetch(from + (spec.reversed ? -FETCH_AHEAD : FETCH_AHEAD));
    vector offered = vector_load_bits(from, bits_on(step, spec.reversed));
    struct bit_range legal = legal_bits(row, step, spec.reversed);
    if (spec.reversed ? step->twos < 0 : step->ones_taken)
        offered &= vector_bits_from(legal.first - 8 * at);
    if (spec.reversed ? step->ones_taken : step->twos < 0)
        offered &= ~vector_bits_from(legal.end - 8 * at);
    return offered;
}

SPECIALISED void gather_long_row(const struct plane *plane, int32_t total,
                                 const struct scratch *scratch, struct specialization spec) {
    const ptrdiff_t width = sizeof(vector);
    const struct row *row = &plane->rows[total];
    ptrdiff_t end = abs(row->edge);
    for (ptrdiff_t done = end - (row->length + 7) / 8; done < end; done += width) {
        ptrdiff_t at = outward(done, width, spec.reversed);
        vector won = vector_load(plane->best + at);
        for (int s = plane->sources->count; s-- > 0;) {
            const struct row_step *step = plane->sources->source[s].step;
            vector offered = has_threes(plane, total, step, spec)
                                 ? read_long_row(plane->in[s], row, at, step, spec)
                                 : (vector){0};
            if (spec.accelerated)
                vector_store(scratch->offers[s] + at, offered);
            won |= offered;
        }
        vector_store(scratch->won + at, won);
    }
}

/* Leaves in scratch->won the positions that some move out of the plane wins. The work goes out from
 * the anchor, so what one store spills is overwritten by the next. The steps within the slab wait
 * on the plane just stored, so they are taken last. */
SPECIALISED void gather_row_steps(const struct plane *plane, const struct shuffles *shuffles,
                                  const struct scratch *scratch, struct specialization spec) {
    int three = spec.shape->three;
    int32_t last_short = plane->total;
    if (last_short >= shuffles->totals)
        last_short -= ((last_short - shuffles->totals) / three + 1) * three;
    gather_short_rows(plane, shuffles, last_short, scratch, spec);
    for (int32_t total = last_short + three; total <= plane->total; total += three)
        gather_long_row(plane, total, scratch, spec);
}

/* Once the plane is solved, its losses join what each step offered. */
SPECIALISED void extend_row_rays(const struct plane *plane, const struct scratch *scratch,
                                 struct specialization spec) {
    const int count = plane->sources->count;
    ptrdiff_t bytes = bytes_through(plane, plane->total, spec);
    ptrdiff_t start = outward(0, bytes, spec.reversed);
    for (ptrdiff_t at = start; at < start + bytes; at += LANES) {
        lane_bytes losses = bytes_load(plane->values + at);
        for (int s = 0; s < count; s++)
            bytes_store(plane_ray(plane, s) + at, losses | bytes_load(scratch->offers[s] + at));
    }
}

#endif
