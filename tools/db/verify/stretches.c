#include "tools/db/verify/stretches.h"

#include <sys/param.h>

enum { ROW_LEVEL = 2, BATCH = 256 };

struct move_walk {
    struct index_range range;
    int last_level; /* each of its blocks holds one stretch */
    /* The value that the move takes from bins 1..i, and gives to them. */
    uint32_t taken[ZECK_MAX_BIN + 1], given[ZECK_MAX_BIN + 1];

    stretch_sink *sink;
    void *context;
    bool any;
    size_t waiting;
    struct stretch batch[BATCH];
};

static void pass_on(struct move_walk *walk) {
    walk->any |= walk->waiting > 0;
    walk->sink(walk->context, walk->batch, walk->waiting);
    walk->waiting = 0;
}

/* Keeps as much of a stretch as lies in the range. */
static void add_stretch(struct move_walk *walk, uint64_t from, uint64_t to, uint64_t count) {
    uint64_t first = MAX(from, walk->range.first);
    uint64_t end = MIN(from + count, walk->range.first + walk->range.count);
    if (first >= end)
        return;
    walk->batch[walk->waiting++] = (struct stretch){(uint32_t)(first - walk->range.first),
                                                    (uint32_t)(end - first), to + (first - from)};
    if (walk->waiting == BATCH)
        pass_on(walk);
}

/* P(level, total), by total. */
static const uint64_t *counts_of(const struct index *index, int level) {
    return index->counts + (size_t)(level - index->level) * (index->max_n + 1);
}

/* Adds the stretch of each block of the last level in a block of the next, which lies
 * wholly in the range. Most stretches are short rows, so most of the time goes here. */
static void add_stretches(struct move_walk *walk, uint32_t rest, uint64_t from, uint64_t to) {
    const struct index *index = walk->range.index;
    const int level = walk->last_level;
    const size_t value = index->game->value[level + 1];
    const uint32_t taken = walk->taken[level], taken_below = walk->taken[level - 1];
    const uint32_t given = walk->given[level], given_below = walk->given[level - 1];
    const uint64_t *size = counts_of(index, level);
    const uint64_t *end = counts_of(index, level + 1);
    const uint64_t *from_end = end + taken, *from_tail = size + taken - taken_below;
    const uint64_t *to_end = end + given, *to_tail = size + given - given_below;

    from -= walk->range.first;
    for (size_t below = rest % (uint32_t)value; below <= rest;) {
        struct stretch *next = walk->batch + walk->waiting;
        for (; below <= rest && next < walk->batch + BATCH; below += value)
            *next++ = (struct stretch){(uint32_t)(from + from_end[below] - from_tail[below]),
                                       (uint32_t)size[below], to + to_end[below] - to_tail[below]};
        walk->waiting = (size_t)(next - walk->batch);
        if (walk->waiting == BATCH)
            pass_on(walk);
    }
}

/* How many positions end a block of `level` and have the pieces that one side of the move has in
 * lower bins. That is the whole block, except in a row, which begins with the fewest ones. */
static uint64_t tail(const struct move_walk *walk, int level, uint32_t rest, const uint32_t *side) {
    return index_count(walk->range.index, level, rest + side[level] - side[level - 1]);
}

/* The block of `level` that ends before `from_end` leads into the one that ends before `to_end`.
 * `rest` is the total in their bins that the move leaves alone. */
static void walk_block(struct move_walk *walk, int level, uint32_t rest, uint64_t from_end,
                       uint64_t to_end) {
    const struct index *index = walk->range.index;
    if (level == walk->last_level) {
        add_stretch(walk, from_end - tail(walk, level, rest, walk->taken),
                    to_end - tail(walk, level, rest, walk->given), index_count(index, level, rest));
        return;
    }
    uint64_t first = walk->range.first;
    uint64_t end = first + walk->range.count;
    uint64_t from = from_end - index_count(index, level, rest + walk->taken[level]);
    uint64_t to = to_end - index_count(index, level, rest + walk->given[level]);
    if (level == walk->last_level + 1 && first <= from && from_end <= end) {
        add_stretches(walk, rest, from, to);
        return;
    }
    /* The smaller block that holds a total t ends P(level, t) positions into this one. */
    uint32_t value = index->game->value[level];
    uint64_t reached = from;
    for (uint32_t below = rest % value; below <= rest && reached < end; below += value) {
        reached = from + index_count(index, level, below + walk->taken[level - 1]);
        if (reached > first)
            walk_block(walk, level - 1, below, reached,
                       to + index_count(index, level, below + walk->given[level - 1]));
    }
}

static void sum_values(const struct index *index, const struct pieces *pieces, uint32_t times,
                       uint32_t *sum) {
    sum[0] = 0;
    for (int bin = 1; bin <= index->bins; bin++)
        sum[bin] =
            sum[bin - 1] + times * (uint32_t)pieces_in_bin(pieces, bin) * index->game->value[bin];
}

bool stretches_of_move(struct index_range range, zeck_move move, stretch_sink *sink,
                       void *context) {
    const struct index *index = range.index;
    const struct rule *rule = &index->game->rule[move.rule];
    uint64_t moved = move.times * pieces_value(index->game, &rule->takes);
    if (moved > range.n)
        return false;

    struct move_walk walk = {
        .range = range, .last_level = MAX(rule->low, ROW_LEVEL), .sink = sink, .context = context};
    sum_values(index, &rule->takes, move.times, walk.taken);
    sum_values(index, &rule->gives, move.times, walk.given);
    uint64_t positions = index_positions(index, range.n);
    walk_block(&walk, index->bins, range.n - (uint32_t)moved, positions, positions);
    pass_on(&walk);
    return walk.any;
}
