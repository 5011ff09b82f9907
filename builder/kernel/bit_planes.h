/* Solves a plane for win and loss. A position is a loss when no move reaches one. C1 and the near
 * steps make each row wait on the one before, so this works a word at a time. */
#ifndef BUILDER_KERNEL_BIT_PLANES_H
#define BUILDER_KERNEL_BIT_PLANES_H

#include <stdlib.h>
#include <string.h>

#include "builder/kernel/bit_words.h"

/* Rows of up to this many words have a loop of their own, which keeps them in registers. */
enum { UNROLLED_WORDS = 3 };

/* How many twos a near step takes, or in a reversed game gives. A game with only one such step
 * takes it twice, and one with none has only one row to a plane. */
SPECIALISED int near_twos(int s, struct specialization spec) {
    return spec.near < 1 ? 1 : abs(spec.shape->step[s < spec.near ? s : 0].twos);
}

/* `near` holds what the near steps offer, so that it need not come back from memory. This moves
 * word k of it on by a row. In either direction of play, that is a shift toward the bits solved
 * first. */
SPECIALISED void shift_near(struct near_word *near, int k, bool solved_last,
                            struct specialization spec) {
    int next = spec.reversed ? k + 1 : k - 1;
    UNROLL(2)
    for (int s = 0; s < MAX_NEAR_STEPS; s++) {
        int by = near_twos(s, spec);
        near[k].step[s] =
            near[k].step[s] >> by | (solved_last ? 0 : near[next].step[s] << (64 - by));
    }
}

SPECIALISED void solve_word(const struct plane *plane, struct word word, struct near_word *near,
                            uint64_t *carry, struct specialization spec) {
    const int sources = fixed_sources(spec);
    uint64_t offered[MAX_ROW_STEPS];
    uint64_t won = word_load(plane->best + word_offset(word.row, word.k, spec));
    UNROLL(7)
    for (int s = 0; s < sources; s++) {
        const struct row_step *step = source_step(plane->sources, s, spec);
        offered[s] = has_threes(plane, word.total, step, spec)
                         ? read_word(plane->in[s], word, step, spec)
                         : 0;
        won |= offered[s];
    }
    /* Each row waits on the last only from here on, so keep the rest out of that chain. */
    uint64_t open = valid_bits(word, spec) & ~won;
    __asm__("" : "+r"(open));
    open &= ~(near->step[0] | near->step[1]);
    uint64_t losses = spec.accelerated ? first_loss(open, carry) : alternate_losses(open, carry);
    UNROLL(2)
    for (int s = 0; s < MAX_NEAR_STEPS; s++)
        near->step[s] = spec.accelerated ? near->step[s] | losses : losses;
    store_word(plane->values, word, losses, spec);
    if (!spec.accelerated)
        return;
    UNROLL(7)
    for (int s = 0; s < sources; s++)
        store_word(plane_ray(plane, s), word, offered[s] | losses, spec);
}

/* Rows grow longer through a forward plane, so `near` is shifted before each word is solved. */
SPECIALISED void solve_forward_row(const struct plane *plane, ptrdiff_t total, int words,
                                   struct near_word *near, struct specialization spec) {
    uint64_t carry = spec.accelerated;
    shift_near(near, words - 1, words == 1, spec);
    solve_word(plane, (struct word){&plane->rows[total], total, words - 1, .last = true},
               &near[words - 1], &carry, spec);
    UNROLL(2)
    for (int k = words - 2; k >= 0; k--) {
        shift_near(near, k, k == 0, spec);
        solve_word(plane, (struct word){&plane->rows[total], total, k, .last = false}, &near[k],
                   &carry, spec);
    }
}

/* They grow shorter through a reversed one, so it is shifted afterward. */
SPECIALISED void solve_reversed_row(const struct plane *plane, ptrdiff_t total, int words,
                                    struct near_word *near, struct specialization spec) {
    uint64_t carry = spec.accelerated;
    UNROLL(2)
    for (int k = 0; k < words - 1; k++) {
        solve_word(plane, (struct word){&plane->rows[total], total, k, .last = false}, &near[k],
                   &carry, spec);
        if (k > 0)
            shift_near(near, k - 1, false, spec);
    }
    solve_word(plane, (struct word){&plane->rows[total], total, words - 1, .last = true},
               &near[words - 1], &carry, spec);
    if (words > 1)
        shift_near(near, words - 2, false, spec);
    shift_near(near, words - 1, true, spec);
}

/* Solves the rows from `total` on that take exactly `words` words, or for 0 those that take more
 * than UNROLLED_WORDS. Returns the total of the next. */
SPECIALISED_PART ptrdiff_t solve_rows(const struct plane *plane, ptrdiff_t total, int words,
                                      struct near_word *near, struct specialization spec) {
    const int two = spec.shape->two;
    const int three = spec.shape->three;
    int32_t lowest = 64 * two * (words ? words - 1 : UNROLLED_WORDS);
    int32_t highest = plane->total - spec.threes * three;
    if (words && highest >= 64 * two * words)
        highest = 64 * two * words - 1;
    for (; spec.reversed && total >= lowest; total -= three)
        solve_reversed_row(plane, total, words ? words : (plane->rows[total].length + 63) / 64,
                           near, spec);
    for (; !spec.reversed && total <= highest; total += three)
        solve_forward_row(plane, total, words ? words : (plane->rows[total].length + 63) / 64, near,
                          spec);
    return total;
}

/* The long rows keep `near` in memory, and take it from or hand it to the short ones. */
SPECIALISED ptrdiff_t solve_long_rows(const struct plane *plane, ptrdiff_t total,
                                      struct near_word *near, struct near_word *memory,
                                      struct specialization spec) {
    size_t words = ((size_t)plane->rows[plane->total].length + 63) / 64;
    if (words <= UNROLLED_WORDS)
        return total;
    memset(memory, 0, words * sizeof *memory);
    UNROLL(3)
    for (int k = 0; k < UNROLLED_WORDS; k++)
        memory[k] = near[k];
    total = solve_rows(plane, total, 0, memory, spec);
    UNROLL(3)
    for (int k = 0; k < UNROLLED_WORDS; k++)
        near[k] = memory[k];
    return total;
}

/* Most rows are short and have threes to spare, so they get a loop that need not ask each step.
 * Accelerated games gain nothing by it. */
SPECIALISED ptrdiff_t solve_rows_with_threes(const struct plane *plane, ptrdiff_t total,
                                             struct near_word *near, struct specialization spec) {
    spec.threes = 2; /* the most that a Fibonacci rule takes */
    return spec.fixed && !spec.accelerated ? solve_rows(plane, total, 1, near, spec) : total;
}

SPECIALISED void solve_bit_plane(const struct plane *plane, struct near_word *memory,
                                 struct specialization spec) {
    struct near_word near[UNROLLED_WORDS] = {{{0}}};
    ptrdiff_t total = plane->total;
    if (spec.reversed)
        total = solve_long_rows(plane, total, near, memory, spec);
    else
        total = solve_rows_with_threes(plane, plane->total % spec.shape->three, near, spec);
    total = solve_rows(plane, total, spec.reversed ? 3 : 1, near, spec);
    total = solve_rows(plane, total, 2, near, spec);
    total = solve_rows(plane, total, spec.reversed ? 1 : 3, near, spec);
    if (!spec.reversed)
        solve_long_rows(plane, total, near, memory, spec);
}

static uint64_t count_bit_losses(const uint8_t *values, ptrdiff_t bytes) {
    uint64_t losses = 0;
    ptrdiff_t at = 0;
    UNROLL(4)
    for (; at + 8 < bytes; at += 8)
        losses += (uint64_t)__builtin_popcountll(word_load(values + at));
    return losses + (uint64_t)__builtin_popcountll(word_load(values + at) << 8 * (at + 8 - bytes));
}

#endif
