/* Reading, settling and storing the words of a row of loss bits. */
#ifndef BUILDER_KERNEL_BIT_WORDS_H
#define BUILDER_KERNEL_BIT_WORDS_H

#include "builder/kernel/planes.h"
#include "builder/kernel/vector.h"

/* The word that line_up needs beside word k, or -1 if it needs none. */
SPECIALISED int word_beside(int k, int words, int twos) {
    return twos < 0 ? k - 1 : twos > 0 && k + 1 < words ? k + 1 : -1;
}

/* Enough words to hold a row and as much of any other as it can reach. */
SPECIALISED int row_words(const struct row *row, struct specialization spec) {
    return (row->length + spec.shape->reach + 63) / 64;
}

/* The rows that need at most this many words are those with a smaller total than this. */
SPECIALISED int32_t row_total_limit(int words, struct specialization spec) {
    return (64 * words - spec.shape->reach) * spec.shape->two;
}

SPECIALISED ptrdiff_t word_offset(const struct row *row, int k, struct specialization spec) {
    return row->edge + (spec.reversed ? 8 * (ptrdiff_t)k : -8 * ((ptrdiff_t)k + 1));
}

/* Whether the end of a row can fall in word k. The spare reach may empty the last word. */
SPECIALISED bool may_be_partial(int k, int words) {
    return k >= words - 2;
}

SPECIALISED uint64_t valid_bits(const struct row *row, int k, int words,
                                struct specialization spec) {
    if (k == 0 && may_be_partial(k, words))
        return row->valid;
    return may_be_partial(k, words) ? fewest_twos(row->length - 64 * k, spec.reversed) : UINT64_MAX;
}

/* Where a word goes in a slab, so that it spills only into bytes that are still to be solved. */
struct slot {
    ptrdiff_t offset; /* from the anchor */
    int shift;
};

/* In a forward game a partial word starts before its row does, and so has to be moved up to the
 * row's first byte. */
SPECIALISED struct slot slot_of(const struct plane *plane, const struct row *row, int k, int words,
                                struct specialization spec) {
    ptrdiff_t offset = word_offset(row, k, spec);
    bool partial = k == words - 1 || (may_be_partial(k, words) && spec.shape->reach > 7);
    ptrdiff_t start = row[-spec.shape->three].edge;
    if (spec.reversed || !partial || (k < words - 1 && start < offset))
        return (struct slot){plane->anchor + offset, 0};
    return (struct slot){plane->anchor + start, row->excess};
}

SPECIALISED void store_word(uint8_t *anchor, struct slot slot, uint64_t word) {
    word_store(anchor + slot.offset, word >> slot.shift);
}

/* What one step offers the positions in word k of a row. */
SPECIALISED uint64_t read_step(const uint8_t *anchor, const struct row *row, int k, int words,
                               const struct row_step *step, struct specialization spec) {
    const struct row *theirs = row + step->shift;
    int beside = word_beside(k, words, step->twos);
    uint64_t offered =
        line_up(word_load(anchor + word_offset(theirs, k, spec)),
                beside < 0 ? 0 : word_load(anchor + word_offset(theirs, beside, spec)), step->twos,
                spec.reversed);
    /* Only a position that lacks the ones to take looks past the end of the other row. */
    return step->ones_taken ? offered & valid_bits(row - step->ones_taken, k, words, spec)
                            : offered;
}

/* A row's losses, given the positions that no other move wins. C1 leads to the bit below, so each
 * run of open bits alternates loss, win, loss from its lowest bit. In this sum a carry passes
 * through an open bit, starts at a closed even one and stops at a closed odd one, so along each run
 * it tells the parity of the run's start. */
SPECIALISED uint64_t alternate_losses(uint64_t open) {
    const uint64_t even = 0x5555555555555555U;
    return open & (((open ^ even) + even) ^ ~even);
}

/* Settles one word. `reached` has the positions whose C1 reaches a loss in an earlier word. */
SPECIALISED uint64_t settle_word(uint64_t open, uint64_t *reached, struct specialization spec) {
    open &= ~*reached;
    if (spec.accelerated) {
        *reached |= open ? UINT64_MAX : 0;
        return open & -open;
    }
    uint64_t losses = alternate_losses(open);
    *reached = losses >> 63;
    return losses;
}

#endif
