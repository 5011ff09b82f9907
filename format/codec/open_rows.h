/* Walks the rows of a frame in the order of solving, and finds the open positions of each: those
 * from which no trade leads to a loss met earlier. Encoding and decoding take the same walk. */
#ifndef FORMAT_CODEC_OPEN_ROWS_H
#define FORMAT_CODEC_OPEN_ROWS_H

#include <string.h>

#include "format/codec/open_words.h"

/* Two near trades lead to the row before, and two far ones to the plane before. */
enum { TRADES = 2 };

/* The trades are the first steps of the game's shape. All change the twos the same way, up in a
 * reversed game and down in a forward one, so each is a shift toward the low bits. */
struct trades {
    int32_t two, three, four;
    uint64_t per_two;      /* 2^32 / two, rounded up, to spare a division for each row */
    int32_t slab_below;    /* only slabs of a smaller total use the far trades */
    int reach;             /* the most twos that a trade adds */
    int threes;            /* the most that a far trade takes */
    int near_twos[TRADES]; /* how many each changes */
    int far_twos;          /* the same for the first; the second leaves them alone */
    int far_shift[TRADES]; /* what each adds to the total of the row */
};

/* The rows that trades lead to: their losses, or in an accelerated game the rays of each trade.
 * A plane is kept by word, then by the row's total, so a word past a row's end stays zero. */
struct earlier_rows {
    uint64_t *row[TRADES];
    uint64_t *plane[2][TRADES]; /* planes take turns */
    const uint64_t *no_plane;   /* all zeros */
    ptrdiff_t totals;           /* from one word of a plane's row to the next */
};

struct walk {
    struct trades trades;
    struct earlier_rows earlier;
    struct stream stream;
    const uint8_t *row; /* when encoding, the next row of format/game/layout.h */
    uint64_t *bits;     /* when decoding, zeros that are to take the outcomes */
    ptrdiff_t at, end;  /* in positions; the first row may start before the frame */
    ptrdiff_t start;
    uint64_t uncoded; /* nonzero once a loss has turned out not to be open */

    bool far;                       /* whether this slab uses the far trades */
    const uint64_t *before[TRADES]; /* by the total of a row in this plane */
    uint64_t *kept[TRADES];
};

struct row_in_hand {
    ptrdiff_t total, length;
    int words;              /* a constant, or 0 for any number */
    uint64_t *near[TRADES]; /* the row before, which this one overwrites */
    uint64_t closed;        /* what C1 closes in the next word */
};

SPECIALISED ptrdiff_t row_length(const struct walk *walk, ptrdiff_t total) {
    return (ptrdiff_t)((uint64_t)total * walk->trades.per_two >> 32) + 1;
}

/* Without rays, both trades of a pair read the same losses. */
SPECIALISED int buffers(struct coding coding) {
    return coding.accelerated ? TRADES : 1;
}

SPECIALISED uint64_t fetch_word(const struct walk *walk, const struct row_in_hand *row, ptrdiff_t k,
                                struct coding coding) {
    return word_load(walk->row +
                     (coding.reversed ? 8 * k : ((row->length + 7) >> 3) - 8 * (k + 1)));
}

SPECIALISED void place_word(const struct walk *walk, const struct row_in_hand *row, ptrdiff_t k,
                            uint64_t losses, struct coding coding) {
    ptrdiff_t at = walk->at + (coding.reversed ? 0 : row->length - 64);
    uint64_t *word = walk->bits + (at >> 6) + (coding.reversed ? k : -k);
    word[0] |= losses << (at & 63);
    word[1] |= losses >> 1 >> (~at & 63);
}

/* What a trade brings to a word, from that word of its row and the one solved after it. */
SPECIALISED uint64_t trade_word(const uint64_t *word, ptrdiff_t to_next, int twos, bool last) {
    return word[0] >> twos | (last ? 0 : word[to_next] << (-twos & 63));
}

/* Codes word k of a row, and keeps what later rows will want of it. */
SPECIALISED void walk_word(struct walk *walk, struct row_in_hand *row, ptrdiff_t k, uint64_t valid,
                           struct coding coding) {
    const struct trades *trades = &walk->trades;
    ptrdiff_t onward = coding.reversed ? 1 : -1;
    ptrdiff_t slot = k * walk->earlier.totals + row->total;
    bool last = row->words && k == (coding.reversed ? row->words - 1 : 0);
    bool uses_far = row->words || walk->far;
    uint64_t near[TRADES] = {
        trade_word(row->near[0] + k, onward, trades->near_twos[0], last),
        trade_word(row->near[buffers(coding) - 1] + k, onward, trades->near_twos[1], last)};
    uint64_t far[TRADES] = {0};
    if (uses_far) {
        far[0] = trade_word(walk->before[0] + slot, onward * walk->earlier.totals, trades->far_twos,
                            last);
        far[1] = walk->before[1][slot];
    }

    uint64_t given = coding.decodes ? 0 : fetch_word(walk, row, k, coding) & valid;
    uint64_t losses = code_word(&walk->stream, given, valid & ~(far[0] | far[1] | row->closed),
                                near[0] | near[1], coding);
    if (coding.decodes) {
        place_word(walk, row, k, losses, coding);
    } else {
        walk->uncoded |= losses ^ given;
        losses = given; /* so that no row waits on the last */
    }

    row->closed = coding.accelerated ? row->closed | -(uint64_t)(losses != 0) : losses >> 63;
#pragma GCC unroll 2
    for (int t = 0; t < buffers(coding); t++) {
        row->near[t][k] = coding.accelerated ? near[t] | losses : losses;
        if (uses_far)
            walk->kept[t][slot] = coding.accelerated ? far[t] | losses : losses;
    }
}

SPECIALISED void pass_row(struct walk *walk, ptrdiff_t length, struct coding coding) {
    walk->at += length;
    if (!coding.decodes)
        walk->row += (length + 7) >> 3;
}

/* Most rows are one or two words, and pass from one to the next in registers. Walks the whole rows
 * of that size from `total` on, and returns the total of the next. */
SPECIALISED ptrdiff_t walk_short_rows(struct walk *walk, ptrdiff_t plane, ptrdiff_t total,
                                      int words, struct coding coding) {
    const struct trades *trades = &walk->trades;
    ptrdiff_t lowest = 64 * (words - 1) * trades->two;
    ptrdiff_t highest = (64 * words - trades->reach) * trades->two - 1;
    highest = plane < highest ? plane : highest;
    if (total < lowest || total > highest)
        return total;
    uint64_t near[TRADES][2] = {{0}};
    for (int t = 0; t < buffers(coding); t++)
        for (int k = 0; k < words; k++)
            near[t][k] = walk->earlier.row[t][k];
    for (; coding.reversed ? total >= lowest : total <= highest;
         total += coding.reversed ? -trades->three : trades->three) {
        struct row_in_hand row = {total, row_length(walk, total), words, {near[0], near[1]}, 0};
        if (walk->at + row.length > walk->end)
            break;
        uint64_t top = toward_fewer_twos(UINT64_MAX, (int)(-row.length & 63), coding.reversed);
#pragma GCC unroll 2
        for (int i = 0; i < words; i++) {
            int k = coding.reversed ? i : words - 1 - i;
            walk_word(walk, &row, k, k == words - 1 ? top : UINT64_MAX, coding);
        }
        pass_row(walk, row.length, coding);
    }
    for (int t = 0; t < buffers(coding); t++)
        for (int k = 0; k < words; k++)
            walk->earlier.row[t][k] = near[t][k];
    return total;
}

/* Walks as much of a row, of any length, as lies in the frame. */
SPECIALISED void walk_any_row(struct walk *walk, ptrdiff_t total, struct coding coding) {
    struct row_in_hand row = {.total = total,
                              .length = row_length(walk, total),
                              .near = {walk->earlier.row[0], walk->earlier.row[1]}};
    int before = walk->at < walk->start ? (int)(walk->start - walk->at) : 0;
    int after = walk->at + row.length > walk->end ? (int)(walk->at + row.length - walk->end) : 0;
    int low = coding.reversed ? before : after; /* the twos that lie in the frame */
    int high = (int)row.length - (coding.reversed ? after : before);
    int words = (int)(row.length + 63) >> 6;
    for (int i = 0; i < words; i++) {
        int k = coding.reversed ? i : words - 1 - i;
        uint64_t valid = UINT64_MAX;
        if (64 * k < low || 64 * k + 64 > high)
            valid = fewest_twos(high - 64 * k, coding.reversed) &
                    ~fewest_twos(low - 64 * k, coding.reversed);
        walk_word(walk, &row, k, valid, coding);
    }
    for (int t = 0; t < buffers(coding); t++)
        walk->earlier.row[t][words] = 0;
    pass_row(walk, row.length, coding);
}

/* Makes rows of this plane that are not walked read as zeros. */
SPECIALISED void forget_rows(const struct walk *walk, ptrdiff_t from, ptrdiff_t to,
                             struct coding coding) {
    for (ptrdiff_t total = from; walk->far && total <= to; total += walk->trades.three)
        for (ptrdiff_t k = 0; 64 * k < row_length(walk, total); k++)
            for (int t = 0; t < buffers(coding); t++)
                walk->kept[t][k * walk->earlier.totals + total] = 0;
}

/* Walks a plane from the row with this total. */
SPECIALISED void walk_plane(struct walk *walk, ptrdiff_t plane, ptrdiff_t total,
                            struct coding coding) {
    const struct trades *trades = &walk->trades;
    for (int t = 0; t < buffers(coding); t++)
        for (ptrdiff_t k = 0; 64 * k < row_length(walk, plane) + 64; k += 4)
            memset(&walk->earlier.row[t][k], 0, 4 * sizeof(uint64_t));
    for (;; total += coding.reversed ? -trades->three : trades->three) {
        if (walk->far && walk->at >= walk->start) {
            total = walk_short_rows(walk, plane, total, coding.reversed ? 2 : 1, coding);
            total = walk_short_rows(walk, plane, total, coding.reversed ? 1 : 2, coding);
        }
        if (total < 0 || total > plane || walk->at >= walk->end)
            break;
        walk_any_row(walk, total, coding);
    }
    /* A forward trade that lacks its threes looks past the end of the plane. */
    if (!coding.reversed)
        forget_rows(walk, plane + trades->three, plane + trades->threes * trades->three, coding);
}

/* Walks a slab from the row with these totals in bins 1..4, 1..3 and 1..2. */
SPECIALISED void walk_slab(struct walk *walk, ptrdiff_t slab, ptrdiff_t plane, ptrdiff_t row,
                           struct coding coding) {
    const struct trades *trades = &walk->trades;
    walk->far = slab < trades->slab_below;
    for (int turn = 0; plane >= 0 && plane <= slab && walk->at < walk->end; turn++) {
        for (int t = 0; t < TRADES; t++) {
            const uint64_t *before = walk->earlier.plane[~turn & 1][t % buffers(coding)];
            walk->before[t] = (turn ? before : walk->earlier.no_plane) + trades->far_shift[t];
            walk->kept[t] = walk->earlier.plane[turn & 1][t];
        }
        if (turn > 0)
            row = coding.reversed ? plane : (uint32_t)plane % (uint32_t)trades->three;
        else if (coding.reversed)
            forget_rows(walk, row + trades->three, plane, coding);
        else
            forget_rows(walk, row % trades->three, row - 1, coding);
        walk_plane(walk, plane, row, coding);
        plane += coding.reversed ? -trades->four : trades->four;
    }
}

#endif
