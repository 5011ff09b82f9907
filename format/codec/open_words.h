/* Codes the open positions of one word of a row, in either direction. */
#ifndef FORMAT_CODEC_OPEN_WORDS_H
#define FORMAT_CODEC_OPEN_WORDS_H

#include "format/codec/bit_select.h"

/* What the loops are compiled for. */
struct coding {
    bool decodes, reversed, accelerated, bmi2;
};

enum { LONG_GAP = 255 }; /* so many wins, and the gap goes on */

/* A place in the bytes that zstd is given. */
struct stream {
    const struct select_tables *tables;
    uint8_t *bytes;
    size_t bit[2]; /* for each parity of a position's bit in its word, where its next one lies */
    uint32_t gap; /* in an accelerated game, the open wins since the last loss, or until the next */
};

/* Stops the compiler from reordering a sum of masks. Each row waits on the last, so all that does
 * not depend on it is to be combined first. */
SPECIALISED uint64_t settled(uint64_t word) {
    __asm__("" : "+r"(word));
    return word;
}

/* Codes the positions in `mask`, which all have this parity, and returns the losses among them. */
SPECIALISED uint64_t code_parity(struct stream *stream, uint64_t losses, uint64_t mask, int parity,
                                 struct coding coding) {
    uint8_t *at = stream->bytes + stream->bit[parity] / 8;
    unsigned shift = stream->bit[parity] % 8;
    stream->bit[parity] += count_selected(mask, parity, coding.bmi2);
    if (coding.decodes)
        return deposit_bits(stream->tables, word_load(at) >> shift, mask, parity, coding.bmi2);
    word_store(at, *at | extract_bits(stream->tables, losses, mask, parity, coding.bmi2) << shift);
    return losses & mask;
}

/* C1 joins each position to the next, which would make decoding serial. So the odd bits go first,
 * and then the even ones that lie beside no loss. */
SPECIALISED uint64_t code_alternating(struct stream *stream, uint64_t losses, uint64_t open,
                                      uint64_t closed, struct coding coding) {
    uint64_t odd = code_parity(stream, losses, settled(open & ~EVEN_BITS) & ~closed, 1, coding);
    uint64_t even = settled(open & EVEN_BITS & ~closed) & ~(odd << 1 | odd >> 1);
    return odd | code_parity(stream, losses, even, 0, coding);
}

/* A row of an accelerated game has at most one loss, so only the gaps between losses are coded. */
SPECIALISED uint64_t encode_gap(struct stream *stream, uint64_t losses, uint64_t open) {
    stream->gap += (uint32_t)__builtin_popcountll(open & (losses - 1));
    for (; __builtin_expect(stream->gap >= LONG_GAP, 0); stream->gap -= LONG_GAP)
        *stream->bytes++ = LONG_GAP;
    *stream->bytes = (uint8_t)stream->gap;
    stream->bytes += losses != 0;
    stream->gap &= -(uint32_t)(losses == 0);
    return losses & -losses & open;
}

SPECIALISED uint64_t decode_gap(struct stream *stream, uint64_t open, struct coding coding) {
    uint32_t count = (uint32_t)__builtin_popcountll(open);
    while (__builtin_expect(*stream->bytes == LONG_GAP, 0) && stream->gap <= count)
        stream->gap += *++stream->bytes;
    uint64_t loss = select_bit(open, stream->gap, coding.bmi2);
    uint32_t ends = stream->gap < count; /* too hard to foresee for a branch */
    uint32_t rest = stream->gap - count;
    stream->gap = rest ^ ((rest ^ stream->bytes[1]) & -ends);
    stream->bytes += ends;
    return loss;
}

/* Codes the positions in `open` that the row before has not `closed`, and returns the losses among
 * them. `losses` is ignored when decoding. */
SPECIALISED uint64_t code_word(struct stream *stream, uint64_t losses, uint64_t open,
                               uint64_t closed, struct coding coding) {
    if (!coding.accelerated)
        return code_alternating(stream, losses, open, closed, coding);
    open = settled(open) & ~closed;
    return coding.decodes ? decode_gap(stream, open, coding) : encode_gap(stream, losses, open);
}

#endif
