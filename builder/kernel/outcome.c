/* Solves a slab for win and loss. A position is a loss when no move reaches one. */
#include "builder/kernel/outcome_rows.h"
#include "builder/kernel/solve.h"

/* Rows of up to this many words have a loop of their own, which keeps them in registers. */
enum { UNROLLED_WORDS = 3 };

/* The near steps read the row just solved, which `near` holds so that it need not come back from
 * memory. */
SPECIALISED int near_steps(const struct row_shape *shape) {
    return shape->near;
}

/* Lines that row up, in place, with the row about to be solved. */
SPECIALISED void line_up_near(uint64_t *near, int words, struct style style) {
#pragma GCC unroll 2
    for (int s = 0; s < style.near; s++) {
        int twos = style.shape->step[s].twos;
#pragma GCC unroll 3
        for (int i = 0; i < words; i++) {
            int k = twos < 0 ? words - 1 - i : i;
            int beside = word_beside(k, words, twos);
            near[k * MAX_NEAR_STEPS + s] =
                line_up(near[k * MAX_NEAR_STEPS + s],
                        beside < 0 ? 0 : near[beside * MAX_NEAR_STEPS + s], twos, style.reversed);
        }
    }
}

SPECIALISED void solve_word(const struct plane *plane, const struct row *row, int32_t total, int k,
                            int words, uint64_t *near, uint64_t *reached, struct style style) {
    const struct stack *stack = plane->stack;
    struct slot slot = slot_of(plane, row, k, words, style);
    uint64_t offered[MAX_ROW_STEPS];
    uint64_t valid = valid_bits(row, k, words, style);
    uint64_t won = word_load((style.known ? stack->values : stack->best) + plane->anchor +
                             word_offset(row, k, style));
    uint64_t losses = won & valid;
#pragma GCC unroll 7
    for (int s = 0; s < stack_sources(stack, style); s++) {
        const struct row_step *step = stack_step(stack, s, style);
        offered[s] = has_threes(plane, total, step, style)
                         ? read_step(plane->in[s], row, k, words, step, style)
                         : 0;
        won |= offered[s];
    }
    if (!style.known) {
        /* Each row waits on the last only from here on, so keep the rest out of that chain. */
        uint64_t open = valid & ~won;
        __asm__("" : "+r"(open));
        losses = settle_word(open & ~(near[0] | near[1]), reached, style);
        store_word(stack->values, slot, losses);
#pragma GCC unroll 2
        for (int s = 0; s < style.near; s++)
            near[s] = style.accelerated ? near[s] | losses : losses;
    }
    if (!style.accelerated)
        return;
#pragma GCC unroll 7
    for (int s = 0; s < stack_sources(stack, style); s++)
        store_word(stack->source[s].ray, slot, offered[s] | losses);
}

SPECIALISED void solve_row(const struct plane *plane, const struct row *row, int32_t total,
                           int words, uint64_t *near, struct style style) {
    uint64_t reached = 0;
    line_up_near(near, words, style);
#pragma GCC unroll 3
    for (int i = 0; i < words; i++) {
        int k = style.reversed ? i : words - 1 - i;
        solve_word(plane, row, total, k, words, near + (ptrdiff_t)k * MAX_NEAR_STEPS, &reached,
                   style);
    }
}

/* Solves the rows from `total` on that need exactly `words` words, or for 0 the ones that need
 * more than UNROLLED_WORDS. Returns the total of the next row. */
SPECIALISED int32_t solve_rows(const struct plane *plane, const struct row *rows, int32_t total,
                               int words, uint64_t *near, struct style style) {
    int fewer = words ? words - 1 : UNROLLED_WORDS;
    int32_t lowest = fewer ? row_total_limit(fewer, style) : 0;
    int32_t highest = plane->total - style.threes * style.shape->three;
    if (words && highest >= row_total_limit(words, style))
        highest = row_total_limit(words, style) - 1;
    int32_t stride = style.reversed ? -style.shape->three : style.shape->three;
    for (; style.reversed ? total >= lowest : total <= highest; total += stride)
        solve_row(plane, &rows[total], total, words ? words : row_words(&rows[total], style), near,
                  style);
    return total;
}

/* The long rows keep `near` in scratch, and take it from or hand it to the short ones. */
SPECIALISED int32_t solve_long_rows(const struct plane *plane, const struct row *rows,
                                    int32_t total, uint64_t *near, const struct scratch *scratch,
                                    struct style style) {
    enum { HANDED = UNROLLED_WORDS * MAX_NEAR_STEPS };
    if (plane->total < row_total_limit(UNROLLED_WORDS, style))
        return total;
    size_t words = (size_t)row_words(&rows[plane->total], style);
    memset(scratch->near, 0, words * MAX_NEAR_STEPS * sizeof *near);
#pragma GCC unroll 8
    for (int i = 0; i < HANDED; i++)
        scratch->near[i] = near[i];
    total = solve_rows(plane, rows, total, 0, scratch->near, style);
#pragma GCC unroll 8
    for (int i = 0; i < HANDED; i++)
        near[i] = scratch->near[i];
    return total;
}

/* Most rows are short and have threes to spare, so they get a loop that need not ask each step.
 * Accelerated games gain nothing by it. */
SPECIALISED int32_t solve_rows_with_threes(const struct plane *plane, const struct row *rows,
                                           int32_t total, uint64_t *near, struct style style) {
    style.threes = 2; /* the most that a Fibonacci rule takes */
    return style.fixed && !style.accelerated ? solve_rows(plane, rows, total, 1, near, style)
                                             : total;
}

/* Rows grow longer through a forward plane, and shorter through a reversed one. */
SPECIALISED void solve_plane(const struct plane *plane, const struct scratch *scratch,
                             struct style style) {
    const struct row *rows = plane->stack->rows;
    uint64_t near[UNROLLED_WORDS * MAX_NEAR_STEPS] = {0};
    int32_t total = style.reversed ? plane->total : plane->total % style.shape->three;
    if (style.reversed)
        total = solve_long_rows(plane, rows, total, near, scratch, style);
    else
        total = solve_rows_with_threes(plane, rows, total, near, style);
    total = solve_rows(plane, rows, total, style.reversed ? 3 : 1, near, style);
    total = solve_rows(plane, rows, total, 2, near, style);
    total = solve_rows(plane, rows, total, style.reversed ? 1 : 3, near, style);
    if (!style.reversed)
        solve_long_rows(plane, rows, total, near, scratch, style);
}

static uint64_t count_losses(const uint8_t *values, uint64_t bytes) {
    uint64_t losses = 0;
    uint64_t at = 0;
#pragma GCC unroll 4
    for (; at + 8 < bytes; at += 8)
        losses += (uint64_t)__builtin_popcountll(word_load(values + at));
    return losses + (uint64_t)__builtin_popcountll(word_load(values + at) << 8 * (at + 8 - bytes));
}

uint64_t FOR_ISA(outcome_solve)(const struct layout *layout, const struct slab *slab) {
    solve_slab(layout, slab, false);
    return count_losses(slab->values, layout_bytes(layout, SLAB_LEVEL, slab->total));
}
