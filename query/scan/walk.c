#include "query/scan/walk.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/game/moves.h"

zeck_status walk_init(struct walk *walk, const struct question *question,
                      const struct source *source, zeck_error *error) {
    walk->question = question;
    walk->source = source;
    walk->bins = MAX(2, game_top_bin(source->index->game, source->n));
    walk->pending = 0;
    memset(walk->variable, 0, sizeof walk->variable);
    walk->variable[VARIABLE_N] = bounds_between(source->n, source->n);
    walk->variable[VARIABLE_LOSS] = bounds_between(0, 1);
    walk->variable[VARIABLE_DEPTH] = bounds_between(0, UINT16_MAX);
    walk->bounds = calloc((size_t)question->expressions.count, sizeof *walk->bounds);
    return walk->bounds ? ZECK_OK : FAIL_MEMORY(error, "a scan");
}

void walk_free(struct walk *walk) {
    free(walk->bounds);
    walk->bounds = NULL;
}

/* While a span has one height, it is all the heights of the bin below. */
static void descend(struct walk *walk, struct span *span) {
    const uint32_t *value = walk->source->index->game->value;
    while (span->shortest == span->tallest && span->bin > 2) {
        walk->variable[span->bin] = bounds_between(span->tallest, span->tallest);
        span->total -= span->tallest * value[span->bin--];
        span->shortest = 0;
        span->tallest = span->total / value[span->bin];
    }
}

static void find_bounds(struct walk *walk, const struct span *span) {
    const uint32_t *value = walk->source->index->game->value;
    struct bounds *variable = walk->variable;
    uint32_t most_below = span->total - span->shortest * value[span->bin];
    uint32_t least_below = span->total - span->tallest * value[span->bin];
    variable[span->bin] = bounds_between(span->shortest, span->tallest);
    for (int bin = 2; bin < span->bin; bin++)
        variable[bin] = bounds_between(0, most_below / value[bin]);
    variable[1] = bounds_between(span->bin == 2 ? least_below : 0, most_below);

    struct bounds top = bounds_between(1, 1);
    int64_t above = 0;
    for (int bin = 2; bin <= walk->bins; bin++) {
        top.low = variable[bin].low > 0 ? bin : top.low;
        top.high = variable[bin].high > 0 ? bin : top.high;
        above += bin > span->bin ? variable[bin].low : 0;
    }
    variable[VARIABLE_TOP] = top;
    variable[VARIABLE_PIECES] =
        bounds_between(above + span->tallest + howmany(least_below, value[span->bin - 1]),
                       above + span->shortest + most_below);
    bounds_find(&walk->question->expressions, variable, walk->bounds);
}

void walk_whole(struct walk *walk) {
    const struct source *source = walk->source;
    walk->pending = 1;
    walk->stack[0] = (struct span){.count = index_positions(source->index, source->n),
                                   .bin = walk->bins,
                                   .tallest = source->n / source->index->game->value[walk->bins],
                                   .total = source->n};
    find_bounds(walk, &walk->stack[0]);
}

void walk_within(struct walk *walk, const struct walk *outer, const struct span *span) {
    for (int bin = span->bin + 1; bin <= walk->bins; bin++)
        walk->variable[bin] = outer->variable[bin];
    walk->pending = 1;
    walk->stack[0] = *span;
}

/* The taller half comes first in the index, so it goes on top. */
static void halve(struct walk *walk, const struct span *span) {
    const struct index *index = walk->source->index;
    uint32_t value = index->game->value[span->bin];
    struct span shorter = *span;
    struct span taller = *span;
    shorter.tallest = span->shortest + (span->tallest - span->shortest) / 2;
    taller.shortest = shorter.tallest + 1;
    taller.count = index_before(index, span->bin, span->total - shorter.tallest * value) -
                   index_before(index, span->bin, span->total - taller.tallest * value);
    shorter.first += taller.count;
    shorter.count -= taller.count;
    walk->stack[walk->pending++] = shorter;
    walk->stack[walk->pending++] = taller;
}

bool walk_next(struct walk *walk, uint64_t longest, uint64_t longest_unsettled, struct span *span) {
    while (walk->pending > 0) {
        *span = walk->stack[--walk->pending];
        descend(walk, span);
        find_bounds(walk, span);
        struct bounds condition = walk->bounds[walk->question->condition];
        bool settled = bounds_are_exact(condition);
        if (settled && condition.high == 0)
            continue;
        if (span->count <= (settled ? longest : longest_unsettled))
            return true;
        halve(walk, span);
    }
    return false;
}

void walk_position(const struct walk *walk, const struct span *span, zeck_position *position) {
    const struct game *game = walk->source->index->game;
    *position = (zeck_position){.n = walk->source->n};
    for (int bin = span->bin; bin <= walk->bins; bin++)
        position->height[bin] = (uint32_t)walk->variable[bin].high;
    position_fill_greedily(game, span->bin - 1,
                           span->total - span->tallest * game->value[span->bin], position);
}
