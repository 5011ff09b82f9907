#include "builder/kernel/shuffles.h"

#include <stdalign.h>
#include <stdlib.h>

enum {
    LONGEST_ROW = 32, /* in bytes; a longer one fills vectors well enough by itself */
    LEAST_USES = 64,  /* of a shuffle, to repay its making */
    SHUFFLE_BYTES = sizeof(struct shuffle) + sizeof(int32_t),
};

static uint64_t stretches_below(const struct layout *layout, int32_t totals) {
    return totals ? (layout_bytes(layout, PLANE_LEVEL, (uint32_t)totals - 1) + LANES - 1) / LANES
                  : 0;
}

/* Rows that lack the threes for a step are shuffled before they are masked. So they read past the
 * other plane, and must be short enough to stay within KERNEL_OVERRUN. */
static int32_t short_totals(const struct layout *layout, int steps) {
    const struct row_shape *shape = &layout->shape;
    int row_bytes = LONGEST_ROW;
    for (const struct row_step *step = shape->step; step < shape->step + shape->steps; step++)
        if (step->threes_taken * row_bytes > KERNEL_OVERRUN / 2)
            row_bytes = KERNEL_OVERRUN / 2 / step->threes_taken;
    uint64_t affordable = KERNEL_TABLE_BYTES / SHUFFLE_BYTES / (uint64_t)(steps + 1);
    uint64_t worthwhile = layout_bytes(layout, layout->bins, layout->n) / LANES / LEAST_USES;
    uint64_t most = (affordable < worthwhile ? affordable : worthwhile) / (uint64_t)shape->three;
    int32_t totals = 0;
    while (totals <= (int32_t)layout->n && layout->row[totals].length <= 8 * row_bytes &&
           stretches_below(layout, totals + 1) <= most)
        totals++;
    return totals;
}

static uint8_t bits_of_byte(struct bit_range range, ptrdiff_t byte) {
    ptrdiff_t first = range.first - 8 * byte;
    ptrdiff_t end = range.end - 8 * byte;
    return first >= 8 || end <= 0
               ? 0
               : (uint8_t)(0xFF << (first > 0 ? first : 0) & 0xFF >> (end < 8 ? 8 - end : 0));
}

/* For now `from` is where the stretch starts, and `pick` how far each byte lies from its source. */
static void add_row(struct shuffles *shuffles, const struct layout *layout, int32_t total, int s) {
    const struct row_step *step = &layout->shape.step[s];
    const struct row *row = &layout->row[total];
    int three = layout->shape.three;
    bool reversed = layout->game->variant.reversed;
    struct bit_range legal = legal_bits(row, step, reversed);
    int32_t bytes = (row->length + 7) / 8;
    int32_t start = reversed ? row->edge : row->edge - bytes;
    for (int32_t at = start; at < start + bytes; at++) {
        ptrdiff_t stretch = outward(at, 1, reversed) / LANES;
        ptrdiff_t i = total % three * shuffles->each +
                      stretch * (layout->shape.steps - layout->shape.near) + s - layout->shape.near;
        struct shuffle *shuffle = &shuffles->shuffle[i];
        int lane = at & (LANES - 1);
        shuffles->from[i] = at - lane;
        shuffle->pick[lane] =
            (uint16_t)(row[step->shift].edge - row->edge + (bits_on(step, reversed) >> 3));
        shuffle->legal[lane] =
            (uint16_t)((total / three + step->threes_taken) << 8 | bits_of_byte(legal, at));
    }
}

/* Counts those distances from the least. False if they drift too far apart for vector_pick. */
static bool aim(struct shuffle *shuffle, int32_t *from) {
    signed_vector distance = (signed_vector)shuffle->pick;
    int least = INT16_MAX;
    for (int lane = 0; lane < LANES; lane++)
        least = (uint8_t)shuffle->legal[lane] && distance[lane] < least ? distance[lane] : least;
    *from += least == INT16_MAX ? 0 : least;
    bool fits = true;
    for (int lane = 0; lane < LANES; lane++) {
        int low = lane % 8 + ((uint8_t)shuffle->legal[lane] ? distance[lane] - least : 0);
        shuffle->pick[lane] = (uint16_t)(low | (low + 1) << 8);
        fits &= low < 15;
    }
    return fits;
}

static bool fill(struct shuffles *shuffles, const struct layout *layout) {
    const struct row_shape *shape = &layout->shape;
    size_t count = (size_t)(shape->three * shuffles->each);
    memset(shuffles->shuffle, 0, count * SHUFFLE_BYTES);
    shuffles->from = (int32_t *)&shuffles->shuffle[count];
    for (int32_t total = 0; total < shuffles->totals; total++)
        for (int s = shape->near; s < shape->steps; s++)
            if (total + shape->step[s].shift <= (int32_t)layout->n)
                add_row(shuffles, layout, total, s);
    for (size_t i = 0; i < count; i++)
        if (!aim(&shuffles->shuffle[i], &shuffles->from[i]))
            return false;
    return true;
}

struct shuffles *FOR_ISA(shuffles_make)(const struct layout *layout) {
    int steps = layout->shape.steps - layout->shape.near;
    int32_t totals = short_totals(layout, steps);
    size_t each = stretches_below(layout, totals) * (size_t)steps;
    size_t bytes = sizeof(struct shuffles) + (size_t)layout->shape.three * each * SHUFFLE_BYTES;
    void *memory = NULL;
    if (posix_memalign(&memory, alignof(struct shuffles), bytes) != 0)
        return NULL;
    struct shuffles *shuffles = memory;
    *shuffles = (struct shuffles){.totals = totals, .each = (ptrdiff_t)each};
    while (!fill(shuffles, layout))
        shuffles->totals /= 2;
    return shuffles;
}
