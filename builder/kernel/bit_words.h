/* Reading, settling and storing one word of a row of loss bits. */
#ifndef BUILDER_KERNEL_BIT_WORDS_H
#define BUILDER_KERNEL_BIT_WORDS_H

#include "builder/kernel/planes.h"

/* The positions of a row with 64k to 64k + 63 twos. */
struct word {
    const struct row *row;
    ptrdiff_t total; /* of the row */
    int k;
    bool last; /* the row ends in it */
};

SPECIALISED ptrdiff_t word_offset(const struct row *row, int k, struct specialization spec) {
    return row->edge + (spec.reversed ? 8 * (ptrdiff_t)k : -8 * ((ptrdiff_t)k + 1));
}

SPECIALISED uint64_t valid_bits(struct word word, struct specialization spec) {
    if (!word.last)
        return UINT64_MAX;
    if (__builtin_constant_p(word.k) && word.k == 0)
        return word.row->valid;
    return toward_fewer_twos(UINT64_MAX, -word.row->length & 63, spec.reversed);
}

/* A store may spill only into bytes that are still to be solved. In a forward game a row's last
 * word starts before the row does, and so has to be moved up to its first byte. */
SPECIALISED void store_word(uint8_t *plane, struct word word, uint64_t bits,
                            struct specialization spec) {
    if (word.last && !spec.reversed)
        word_store(plane + word.row[-spec.shape->three].edge, bits >> word.row->excess);
    else
        word_store(plane + word_offset(word.row, word.k, spec), bits);
}

/* What one step offers a word, given the plane that it leads to. */
SPECIALISED uint64_t read_word(const uint8_t *plane, struct word word, const struct row_step *step,
                               struct specialization spec) {
    const struct row *theirs = word.row + step->shift;
    int beside = step->twos < 0 ? word.k - 1 : word.k + 1;
    uint64_t offered =
        line_up(word_load(plane + word_offset(theirs, word.k, spec)),
                beside < 0 ? 0 : word_load(plane + word_offset(theirs, beside, spec)), step->twos,
                spec.reversed);
    if (!step->ones_taken || !word.last)
        return offered;
    /* No rule takes more than a two's worth of ones, so at most the row's last position lacks them.
     */
    const struct row *with_ones = word.row - step->ones_taken;
    if (__builtin_constant_p(word.k) && word.k == 0)
        return offered & with_ones->valid;
    return offered & toward_fewer_twos(valid_bits(word, spec), word.row->length - with_ones->length,
                                       spec.reversed);
}

/* One word of a row's losses, given the positions that no other move wins. C1 leads to the bit
 * below, so each run of open bits alternates loss, win, loss from its lowest bit. In this sum a
 * carry passes through an open bit, starts at a closed even one and stops at a closed odd one, so
 * along each run it tells the parity of the run's start. */
SPECIALISED uint64_t alternate_losses(uint64_t open, uint64_t *carry) {
    const uint64_t even = 0x5555555555555555U;
    uint64_t sum = (open ^ even) + (even + *carry);
    *carry = sum < (open ^ even);
    return open & (sum ^ ~even);
}

/* In an accelerated game C1 leads to every bit below, so only the first open one is lost. */
SPECIALISED uint64_t first_loss(uint64_t open, uint64_t *carry) {
    uint64_t losses = open & (~open + *carry);
    *carry &= open == 0;
    return losses;
}

#endif
