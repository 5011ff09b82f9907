/* While solving for depth, a position has a 16-bit score: how good it is to move *to* it.
 * A quick loss scores highest, then slow losses, slow wins and quick wins, and 0 is no move at
 * all. So the best move is a maximum, just as it is an OR when only a loss bit is kept. */
#ifndef FORMAT_GAME_SCORE_H
#define FORMAT_GAME_SCORE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SCORE_NO_MOVE = 0,
    SCORE_LOSS = 0x8000,       /* the bit that is set in every loss */
    SCORE_MISERE_END = 0xFFFF, /* an imaginary successor that makes the end a win in 0 turns */
    DEPTH_LIMIT = 32000,       /* short of 2^15, as the kernel adds a little while it works */
};

/* The score of a position whose best move has the score `best`. */
static inline uint16_t score_after(uint16_t best) {
    return (uint16_t)(best & SCORE_LOSS ? ~best + 1 : ~best - 1);
}

static inline uint16_t score_from_depth(uint16_t depth, bool loss) {
    return (uint16_t)(loss ? 0xFFFE - depth : depth + 1);
}

static inline uint16_t score_depth(uint16_t score) {
    return (uint16_t)(score & SCORE_LOSS ? 0xFFFE - score : score - 1);
}

#endif
