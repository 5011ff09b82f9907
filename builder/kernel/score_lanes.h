/* C1 along a vector of scores. Each lane may move to the lane below, which looks serial, but
 * both forms of it come down to prefix scans of logarithmic depth. */
#ifndef BUILDER_KERNEL_SCORE_LANES_H
#define BUILDER_KERNEL_SCORE_LANES_H

#include "builder/kernel/vector.h"

/* Runs a statement for each power of two below LANES. Shuffles need their distance as a literal. */
#if LANES == 32
#define FOR_EACH_DOUBLING(DO) DO(1) DO(2) DO(4) DO(8) DO(16)
#elif LANES == 16
#define FOR_EACH_DOUBLING(DO) DO(1) DO(2) DO(4) DO(8)
#else
#define FOR_EACH_DOUBLING(DO) DO(1) DO(2) DO(4)
#endif

/* All ones in the lanes that hold a loss. */
SPECIALISED vector loss_lanes(vector scores) {
    return (vector)((signed_vector)scores >> 15);
}

/* The same outcomes, so many turns further off. */
SPECIALISED vector delay(vector scores, vector turns) {
    vector loss = loss_lanes(scores);
    return scores + ((turns ^ loss) - loss);
}

/* score_after, in every lane. */
SPECIALISED vector scores_after(vector best) {
    return delay(~best, (vector){0} + 1);
}

/* The way back. */
SPECIALISED vector scores_before(vector scores) {
    return ~delay(scores, (vector){0} - 1);
}

SPECIALISED vector clamp(vector lanes, vector low, vector high) {
    return vector_min(vector_max(lanes, low), high);
}

/* Solves score[i] = score_after(max(best[i], score[i-1])), where `below` has the last vector.
 *
 * Seen from the top lane, with the outcome swapped in odd lanes, a score is unchanged by C1. Each
 * lane is then just a minimum or a maximum with the one below: a clamp, and clamps compose. */
SPECIALISED vector settle_lanes(vector best, vector *below) {
    const vector zeros = {0};
    const vector lane = {LANES_FROM(0)};
    const vector odd = -(lane & 1);
    const vector to_top = LANES - 1 - lane;
    best = vector_max(best, VECTOR_RAISE(zeros, *below, 1));
    vector bound = delay(~best, to_top + 1) ^ odd;
    vector low = bound & odd;
    vector high = bound | odd;
#define COMPOSE(by)                                                                                \
    {                                                                                              \
        vector new_low = clamp(VECTOR_RAISE(low, zeros, by), low, high);                           \
        high = clamp(VECTOR_RAISE(high, ~zeros, by), low, high);                                   \
        low = new_low;                                                                             \
    }
    FOR_EACH_DOUBLING(COMPOSE)
#undef COMPOSE
    return *below = delay(high ^ odd, -to_top);
}

/* In each lane, the greatest of `start` and all the lanes below. */
SPECIALISED vector greatest_below(vector lanes, vector start) {
    const vector zeros = {0};
    lanes = VECTOR_RAISE(lanes, zeros, 1);
#define WIDEN(by) lanes = vector_max(lanes, VECTOR_RAISE(lanes, zeros, by));
    FOR_EACH_DOUBLING(WIDEN)
#undef WIDEN
    return vector_max(lanes, start);
}

/* The same when C1 may reach any lane below; `ray` has the best of the vectors before.
 *
 * Until the row's first loss, other moves win and C1 changes nothing, so one scan finds that loss
 * and its depth. It is the best that C1 offers from then on, which a second scan hands along. */
SPECIALISED vector settle_accelerated_lanes(vector best, vector *ray) {
    vector guess = greatest_below(scores_after(best), *ray);
    vector up_to_loss = scores_after(vector_max(best, guess)) & ~loss_lanes(guess);
    vector offered = greatest_below(up_to_loss, *ray);
    vector scores = scores_after(vector_max(best, offered));
    *ray = (vector){0} + vector_max(offered, scores)[LANES - 1];
    return scores;
}

#endif
