/* The inner loops of the fold, which each kind of value compiles for itself.
 *
 * A row holds the positions that agree above bin 2, so a rule applies to one unbroken span of it.
 * In an accelerated game a queue carries rays, each the sum of a value and of all those further
 * along the same rule, so that repeats cost nothing. */
#ifndef TOOLS_STUDY_FOLD_FOLD_PLANE_H
#define TOOLS_STUDY_FOLD_FOLD_PLANE_H

#include <string.h>

#include "format/game/index.h"

/* For a function that calls fold_plane. AVX-512 would let clang fuse, and so round, differently.
 * The choice is made as the program loads, which is before ThreadSanitizer is ready. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORIZED
#endif
#define INLINED static inline __attribute__((always_inline))

/* Adds each of some values to its counterpart. The order of additions must not matter, and a value
 * of all zero bytes stands for "no successor". */
typedef void fold_merge(void *restrict into, const void *restrict from, size_t bytes);

/* Turns the sum over a position's moves into the position's own value. */
typedef void fold_settle(void *value, size_t size);

/* Sees the values of the positions from `rank` on. Any thread may call it, in any order. */
typedef void fold_visit(void *context, uint64_t rank, const void *values, size_t count);

/* The end of a rule's queue at which a plane takes values, or gives them. */
struct queue_end {
    uint32_t ones, twos, threes; /* that a position must hold */
    char *ring;
    size_t at, capacity;           /* in bytes */
    size_t begin, end;             /* the span of the row in hand that holds them */
    char *values;                  /* of that span */
    const struct queue_end *taken; /* for a giving end: the rule's other, if this plane uses it */
};

struct fold_plane {
    const struct game *game;
    size_t size;       /* of a value */
    uint32_t total;    /* of bins 1 to 3 */
    uint32_t three;    /* the value of bin 3, or more than the total if there is no such bin */
    uint64_t rank;     /* of its first position or, in a reversed game, one past its last */
    char *row, *spare; /* room for the longest row, and for one value */
    const char *last;  /* the value that was settled last */

    /* Settles the position of a row that no queue has a move for. */
    void (*settle_dead_end)(void *worker, uint32_t threes, void *value);
    void *worker;
    fold_visit *visit;
    void *context;

    int takers, givers;
    struct queue_end taker[GAME_MAX_RULES], giver[GAME_MAX_RULES];
};

struct fold_row {
    uint32_t threes, fewest_ones;
    size_t size, bytes; /* of a value, and of the row */
};

/* Each step along a row breaks up a piece of bin 2, which makes more ones than any rule needs.
 * A span never wraps round: it runs on into spare room. Spans leave in the sizes that they came, so
 * both ends of a queue agree on that. */
INLINED bool next_span(struct queue_end *end, struct fold_row row) {
    size_t short_of_twos = end->twos * row.size;
    end->begin = row.fewest_ones < end->ones ? row.size : 0;
    if (row.threes < end->threes || end->begin + short_of_twos >= row.bytes) {
        end->end = 0;
        return false;
    }
    end->end = row.bytes - short_of_twos;
    end->values = end->ring + end->at;
    end->at += end->end - end->begin;
    end->at -= end->at >= end->capacity ? end->capacity : 0;
    return true;
}

/* Returns whether the position that is settled first has a move. */
INLINED bool take_row(struct fold_plane *plane, struct fold_row row, fold_merge *merge) {
    bool moves = false, empty = true;
    memset(plane->row, 0, row.bytes);
    for (struct queue_end *taker = plane->taker; taker < plane->taker + plane->takers; taker++) {
        if (!next_span(taker, row))
            continue;
        if (empty)
            memcpy(plane->row + taker->begin, taker->values, taker->end - taker->begin);
        else
            merge(plane->row + taker->begin, taker->values, taker->end - taker->begin);
        empty = false;
        moves |= plane->game->variant.reversed ? taker->end == row.bytes : taker->begin == 0;
    }
    return moves;
}

INLINED void give_row(struct fold_plane *plane, struct fold_row row, fold_merge *merge) {
    for (struct queue_end *giver = plane->giver; giver < plane->giver + plane->givers; giver++) {
        if (!next_span(giver, row))
            continue;
        memcpy(giver->values, plane->row + giver->begin, giver->end - giver->begin);
        const struct queue_end *taken = giver->taken;
        if (!taken)
            continue;
        size_t begin = giver->begin > taken->begin ? giver->begin : taken->begin;
        size_t end = giver->end < taken->end ? giver->end : taken->end;
        if (begin < end)
            merge(giver->values + (begin - giver->begin), taken->values + (begin - taken->begin),
                  end - begin);
    }
}

/* Settles all but the first value, each of which has a move to the one before. */
INLINED void settle_row(struct fold_plane *plane, struct fold_row row, char *value,
                        void *restrict ray, fold_merge *merge, fold_settle *settle) {
    ptrdiff_t step = plane->game->variant.reversed ? -(ptrdiff_t)row.size : (ptrdiff_t)row.size;
    bool accelerated = plane->game->variant.accelerated;
    memcpy(ray, value, row.size);
    for (size_t done = row.size; done < row.bytes; done += row.size) {
        value += step;
        merge(value, ray, row.size);
        settle(value, row.size);
        if (accelerated)
            merge(ray, value, row.size);
        else
            memcpy(ray, value, row.size);
    }
    plane->last = value;
}

/* `spare` is room for a value. A local variable will stay in registers, and plane->spare fits any.
 */
INLINED void fold_plane(struct fold_plane *plane, void *spare, size_t size, fold_merge *merge,
                        fold_settle *settle) {
    bool reversed = plane->game->variant.reversed;
    uint32_t two = plane->game->value[2], most = plane->total / plane->three;
    uint64_t rank = plane->rank;
    for (uint32_t done = 0; done <= most; done++) {
        uint32_t threes = reversed ? done : most - done;
        uint32_t total = plane->total - threes * plane->three;
        size_t length = total / two + 1;
        struct fold_row row = {threes, total % two, size, length * size};
        char *first = plane->row + (reversed ? row.bytes - size : 0);
        if (take_row(plane, row, merge))
            settle(first, size);
        else
            plane->settle_dead_end(plane->worker, threes, first);
        settle_row(plane, row, first, spare, merge, settle);
        give_row(plane, row, merge);
        if (plane->visit)
            plane->visit(plane->context, reversed ? rank - length : rank, plane->row, length);
        rank += reversed ? -length : length;
    }
}

#endif
