/* Solves a plane for win and loss. A position is a loss when no move reaches one. */
#ifndef BUILDER_KERNEL_BIT_PLANES_H
#define BUILDER_KERNEL_BIT_PLANES_H

#include "builder/kernel/bit_words.h"

/* Rows of up to this many words have a loop of their own, which keeps them in registers. */
enum { UNROLLED_WORDS = 3 };

/* The near steps read the row just solved, which `near` holds so that it need not come back from
 * memory. This lines it up, in place, with the row about to be solved. */
SPECIALISED void line_up_near(uint64_t *near, int words, struct specialization spec) {
#pragma GCC unroll 2
    for (int s = 0; s < spec.near; s++) {
        int twos = spec.shape->step[s].twos;
#pragma GCC unroll 3
        for (int i = 0; i < words; i++) {
            int k = twos < 0 ? words - 1 - i : i;
            int beside = word_beside(k, words, twos);
            near[k * MAX_NEAR_STEPS + s] =
                line_up(near[k * MAX_NEAR_STEPS + s],
                        beside < 0 ? 0 : near[beside * MAX_NEAR_STEPS + s], twos, spec.reversed);
        }
    }
}

SPECIALISED void solve_word(const struct plane *plane, const struct row *row, int32_t total, int k,
                            int words, uint64_t *near, uint64_t *reached,
                            struct specialization spec) {
    const struct anchors *anchors = plane->anchors;
    struct slot slot = slot_of(plane, row, k, words, spec);
    uint64_t offered[MAX_ROW_STEPS];
    uint64_t valid = valid_bits(row, k, words, spec);
    uint64_t won = word_load((spec.stored ? anchors->values : anchors->best) + plane->anchor +
                             word_offset(row, k, spec));
    uint64_t losses = won & valid;
#pragma GCC unroll 7
    for (int s = 0; s < source_count(anchors, spec); s++) {
        const struct row_step *step = source_step(anchors, s, spec);
        offered[s] = has_threes(plane, total, step, spec)
                         ? read_step(plane->in[s], row, k, words, step, spec)
                         : 0;
        won |= offered[s];
    }
    if (!spec.stored) {
        /* Each row waits on the last only from here on, so keep the rest out of that chain. */
        uint64_t open = valid & ~won;
        __asm__("" : "+r"(open));
        losses = settle_word(open & ~(near[0] | near[1]), reached, spec);
        store_word(anchors->values, slot, losses);
#pragma GCC unroll 2
        for (int s = 0; s < spec.near; s++)
            near[s] = spec.accelerated ? near[s] | losses : losses;
    }
    if (!spec.accelerated)
        return;
#pragma GCC unroll 7
    for (int s = 0; s < source_count(anchors, spec); s++)
        store_word(anchors->source[s].ray, slot, offered[s] | losses);
}

SPECIALISED void solve_row(const struct plane *plane, const struct row *row, int32_t total,
                           int words, uint64_t *near, struct specialization spec) {
    uint64_t reached = 0;
    line_up_near(near, words, spec);
#pragma GCC unroll 3
    for (int i = 0; i < words; i++) {
        int k = spec.reversed ? i : words - 1 - i;
        solve_word(plane, row, total, k, words, near + (ptrdiff_t)k * MAX_NEAR_STEPS, &reached,
                   spec);
    }
}

/* Solves the rows from `total` on that need exactly `words` words, or for 0 the ones that need
 * more than UNROLLED_WORDS. Returns the total of the next row. */
SPECIALISED int32_t solve_rows(const struct plane *plane, const struct row *rows, int32_t total,
                               int words, uint64_t *near, struct specialization spec) {
    int fewer = words ? words - 1 : UNROLLED_WORDS;
    int32_t lowest = fewer ? row_total_limit(fewer, spec) : 0;
    int32_t highest = plane->total - spec.threes * spec.shape->three;
    if (words && highest >= row_total_limit(words, spec))
        highest = row_total_limit(words, spec) - 1;
    int32_t stride = spec.reversed ? -spec.shape->three : spec.shape->three;
    for (; spec.reversed ? total >= lowest : total <= highest; total += stride)
        solve_row(plane, &rows[total], total, words ? words : row_words(&rows[total], spec), near,
                  spec);
    return total;
}

/* The long rows keep `near` in scratch, and take it from or hand it to the short ones. */
SPECIALISED int32_t solve_long_rows(const struct plane *plane, const struct row *rows,
                                    int32_t total, uint64_t *near, const struct scratch *scratch,
                                    struct specialization spec) {
    enum { HANDED = UNROLLED_WORDS * MAX_NEAR_STEPS };
    if (plane->total < row_total_limit(UNROLLED_WORDS, spec))
        return total;
    size_t words = (size_t)row_words(&rows[plane->total], spec);
    memset(scratch->near, 0, words * MAX_NEAR_STEPS * sizeof *near);
#pragma GCC unroll 8
    for (int i = 0; i < HANDED; i++)
        scratch->near[i] = near[i];
    total = solve_rows(plane, rows, total, 0, scratch->near, spec);
#pragma GCC unroll 8
    for (int i = 0; i < HANDED; i++)
        near[i] = scratch->near[i];
    return total;
}

/* Most rows are short and have threes to spare, so they get a loop that need not ask each step.
 * Accelerated games gain nothing by it. */
SPECIALISED int32_t solve_rows_with_threes(const struct plane *plane, const struct row *rows,
                                           int32_t total, uint64_t *near,
                                           struct specialization spec) {
    spec.threes = 2; /* the most that a Fibonacci rule takes */
    return spec.fixed && !spec.accelerated ? solve_rows(plane, rows, total, 1, near, spec) : total;
}

/* Rows grow longer through a forward plane, and shorter through a reversed one. */
SPECIALISED void solve_bit_plane(const struct plane *plane, const struct scratch *scratch,
                                 struct specialization spec) {
    const struct row *rows = plane->anchors->rows;
    uint64_t near[UNROLLED_WORDS * MAX_NEAR_STEPS] = {0};
    int32_t total = spec.reversed ? plane->total : plane->total % spec.shape->three;
    if (spec.reversed)
        total = solve_long_rows(plane, rows, total, near, scratch, spec);
    else
        total = solve_rows_with_threes(plane, rows, total, near, spec);
    total = solve_rows(plane, rows, total, spec.reversed ? 3 : 1, near, spec);
    total = solve_rows(plane, rows, total, 2, near, spec);
    total = solve_rows(plane, rows, total, spec.reversed ? 1 : 3, near, spec);
    if (!spec.reversed)
        solve_long_rows(plane, rows, total, near, scratch, spec);
}

static uint64_t count_bit_losses(const uint8_t *values, uint64_t bytes) {
    uint64_t losses = 0;
    uint64_t at = 0;
#pragma GCC unroll 4
    for (; at + 8 < bytes; at += 8)
        losses += (uint64_t)__builtin_popcountll(word_load(values + at));
    return losses + (uint64_t)__builtin_popcountll(word_load(values + at) << 8 * (at + 8 - bytes));
}

#endif
