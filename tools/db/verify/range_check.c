#include "tools/db/verify/range_check.h"

#include <inttypes.h>

#include "format/base/error.h"
#include "format/game/moves.h"

struct comparison {
    struct referee *referee;
    struct index_range range;
    const void *stored, *best;
    uint32_t done; /* so many of the range have passed */
};

static zeck_status gather_stored(struct gathering gathering, struct index_range range) {
    gather_start(&gathering);
    gather_stretches(&gathering, &(struct stretch){0, range.count, range.first}, 1);
    return gather_finish(&gathering);
}

/* Of every move but a last resort. */
static zeck_status gather_successors(struct gathering gathering, struct index_range range) {
    const struct game *game = range.index->game;
    gather_start(&gathering);
    for (int r = 0; r < game->rules && game->rule[r].top <= range.index->bins; r++) {
        bool more = !game->rule[r].last_resort;
        for (zeck_move move = {(uint32_t)r, 1}; more; move.times++)
            more = stretches_of_move(range, move, gather_stretches, &gathering) &&
                   game->variant.accelerated;
    }
    return gather_finish(&gathering);
}

/* Each of these two finds the first wrong value from `at` on, or returns `end` or more. */

/* A position is a loss exactly if no successor is. */
static uint32_t first_wrong_outcome(const uint64_t *stored, const uint64_t *best, uint32_t at,
                                    uint32_t end) {
    for (; at < end; at += 64 - at % 64) {
        uint64_t wrong = ~(stored[at / 64] ^ best[at / 64]) >> at % 64;
        if (wrong)
            return at + (uint32_t)__builtin_ctzll(wrong);
    }
    return end;
}

static uint32_t first_wrong_depth(const uint16_t *stored, const uint16_t *best, uint32_t at,
                                  uint32_t end) {
    while (at < end && stored[at] == best[at] + 1)
        at++;
    return at;
}

/* Compares the positions up to `end`, which all have an ordinary move. The plain check has the
 * words for a fault. */
static zeck_status compare_up_to(struct comparison *comparison, uint32_t end, zeck_error *error) {
    struct referee *referee = comparison->referee;
    uint32_t wrong =
        store_has_depths(referee->id.store)
            ? first_wrong_depth(comparison->stored, comparison->best, comparison->done, end)
            : first_wrong_outcome(comparison->stored, comparison->best, comparison->done, end);
    if (wrong >= end)
        return ZECK_OK;
    uint64_t index = comparison->range.first + wrong;
    zeck_position position;
    index_unrank(referee->index, referee->id.n, index, &position);
    TRY(referee_check_position(referee, &position, error));
    return FAIL(error, ZECK_SYSTEM,
                "the two checks of the rules disagree at index %" PRIu64 " of %s n=%" PRIu32
                ", which is a fault in zeck or in this machine's memory",
                index, referee->id.game->name, referee->id.n);
}

static bool has_ordinary_move(const struct game *game, const zeck_position *position) {
    zeck_move legal[GAME_MAX_RULES];
    return position_legal_rules(game, position, legal) > 0 &&
           !game->rule[legal[0].rule].last_resort;
}

/* Finds, in order, the few positions of a block that have no ordinary move, and gives them to the
 * plain check. More pieces never take such a move away, so the search ends as soon as the heights
 * above `level` allow one. The block starts at `start`, and holds `total` in its own bins. */
static zeck_status check_ends(struct comparison *comparison, zeck_position *position, int level,
                              uint32_t total, uint64_t start, zeck_error *error) {
    const struct index_range range = comparison->range;
    const struct game *game = range.index->game;
    if (start >= range.first + range.count ||
        start + index_count(range.index, level, total) <= range.first)
        return ZECK_OK;
    position->height[1] = level == 1 ? total : 0;
    if (has_ordinary_move(game, position))
        return ZECK_OK;
    if (level == 1) {
        TRY(compare_up_to(comparison, (uint32_t)(start - range.first), error));
        comparison->done = (uint32_t)(start - range.first) + 1;
        return referee_check_position(comparison->referee, position, error);
    }
    /* The last height is 0, which is how the caller needs it. */
    for (uint32_t below = total % game->value[level]; below <= total; below += game->value[level]) {
        position->height[level] = (total - below) / game->value[level];
        TRY(check_ends(comparison, position, level - 1, below,
                       start + index_before(range.index, level, below), error));
    }
    return ZECK_OK;
}

zeck_status range_check(struct referee *referee, uint64_t first, uint32_t count, void *stored,
                        void *best, zeck_error *error) {
    struct index_range range = {referee->index, referee->id.n, first, count};
    struct gathering gathering = {
        .referee = referee, .count = count, .best = stored, .error = error};
    TRY(gather_stored(gathering, range));
    gathering.best = best;
    TRY(gather_successors(gathering, range));

    struct comparison comparison = {referee, range, stored, best, 0};
    zeck_position position = {.n = range.n};
    TRY(check_ends(&comparison, &position, range.index->bins, range.n, 0, error));
    return compare_up_to(&comparison, count, error);
}
