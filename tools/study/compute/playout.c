/* At n = 10^9 there are some eighty rules, and a turn changes the legal turns of fewer than ten. So
 * a playout keeps each rule's count of legal turns, and asks again only about those few. */
#include "tools/study/compute/playout.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/base/random.h"
#include "format/base/threads.h"
#include "format/game/moves.h"

enum {
    GROUP = 8,                 /* rules whose turns are summed together, to shorten the draw */
    BATCH = 1 << 15,           /* games played before their lengths are counted */
    SLICES = 32,               /* of a batch, for each thread */
    TURNS_PER_REPORT = 1 << 16 /* of progress */
};

/* Turns are numbered rule by rule. A last resort counts none, and is sought when all else fails. */
struct playout {
    zeck_position position;
    uint32_t turns[GAME_MAX_RULES];
    uint64_t group_turns[GAME_MAX_RULES / GROUP];
    uint64_t all_turns;
};

struct setup {
    const struct game *game;
    int groups;
    uint32_t most_repeats;
    struct playout opening;
    struct affected {
        int count;
        uint16_t rule[GAME_MAX_RULES];
    } affected[GAME_MAX_RULES]; /* the rules that take from a bin that this one changes */
};

static bool affects(const struct rule *played, const struct rule *other) {
    for (int t = 0; t < other->takes.terms; t++)
        if (rule_change(played, other->takes.term[t].bin) != 0)
            return true;
    return false;
}

static inline void recount(const struct setup *setup, struct playout *playout, int rule) {
    uint32_t turns = pieces_available(&setup->game->rule[rule].takes, playout->position.height);
    turns = turns < setup->most_repeats ? turns : setup->most_repeats;
    uint64_t gain = (uint64_t)turns - playout->turns[rule];
    playout->turns[rule] = turns;
    playout->group_turns[rule / GROUP] += gain;
    playout->all_turns += gain;
}

static void prepare(struct setup *setup, const struct game *game, uint32_t n) {
    int rules = 0;
    while (rules < game->rules && game->value[game->rule[rules].top] <= n)
        rules++;
    setup->game = game;
    setup->groups = (rules + GROUP - 1) / GROUP;
    setup->most_repeats = game->variant.accelerated ? UINT32_MAX : 1;
    position_opening(game, n, &setup->opening.position);
    for (int r = 0; r < rules; r++) {
        if (game->rule[r].last_resort)
            continue;
        recount(setup, &setup->opening, r);
        for (int played = 0; played < rules; played++) {
            struct affected *affected = &setup->affected[played];
            if (affects(&game->rule[played], &game->rule[r]))
                affected->rule[affected->count++] = (uint16_t)r;
        }
    }
}

/* The turn with this number. The scans have no branch, which chance would keep mispredicting. */
static inline zeck_move find_turn(const struct setup *setup, const struct playout *playout,
                                  uint64_t number) {
    uint32_t group = 0;
    uint64_t before = 0, sum = 0;
    for (int g = 0; g < setup->groups - 1; g++) {
        sum += playout->group_turns[g];
        before = sum <= number ? sum : before;
        group += sum <= number;
    }
    uint32_t rule = group * GROUP;
    sum = before;
    for (uint32_t r = 0; r < GROUP - 1; r++) {
        sum += playout->turns[group * GROUP + r];
        before = sum <= number ? sum : before;
        rule += sum <= number;
    }
    return (zeck_move){rule, (uint32_t)(number - before) + 1};
}

/* What one thread has played, and how many games of that it has reported as progress. */
struct report {
    struct progress *progress;
    uint64_t turns, games;
    double reported;
};

/* Pieces merge, or break up, at a fairly steady rate, which tells how far a long game has come. */
static void report_turns(struct report *report, const zeck_position *opening,
                         const zeck_position *now) {
    int64_t gained = 0;
    for (int bin = 1; bin <= ZECK_MAX_BIN; bin++)
        gained += (int64_t)now->height[bin] - opening->height[bin];
    double games = (double)report->games + fabs((double)gained) / opening->n;
    if (report->progress && games > report->reported) {
        progress_advance(report->progress, opening->n, games - report->reported);
        report->reported = games;
    }
}

/* Returns the game's length. */
static uint64_t play_out(const struct setup *setup, uint64_t random, struct report *report) {
    struct playout playout = setup->opening;
    zeck_move last_resort[GAME_MAX_RULES];
    for (uint64_t length = 0;; length++) {
        if (++report->turns % TURNS_PER_REPORT == 0)
            report_turns(report, &setup->opening.position, &playout.position);
        zeck_move move;
        if (playout.all_turns > 0)
            move = find_turn(setup, &playout, random_below(&random, playout.all_turns));
        else if (position_legal_rules(setup->game, &playout.position, last_resort) > 0)
            move = last_resort[0];
        else
            return length;
        position_play(setup->game, &playout.position, move);
        const struct affected *affected = &setup->affected[move.rule];
        for (int i = 0; i < affected->count; i++)
            recount(setup, &playout, affected->rule[i]);
    }
}

static uint64_t mix(uint64_t seed, uint64_t number) {
    uint64_t state = random_next(&seed) + number;
    return random_next(&state);
}

struct batch {
    const struct playouts *playouts;
    const struct setup *setup;
    uint64_t first, *lengths;
    size_t games;
    _Atomic size_t begun;
};

/* Each game has a seed of its own, so that it does not matter which thread plays it. */
static void play_batch(void *context, int thread) {
    (void)thread;
    struct batch *batch = context;
    const struct setup *setup = batch->setup;
    const zeck_position *opening = &setup->opening.position;
    uint64_t seed = mix(batch->playouts->seed, opening->n);
    size_t slice = batch->games / SLICES / (size_t)batch->playouts->threads + 1;
    struct report report = {.progress = batch->playouts->progress};
    for (size_t i = 0; (i = atomic_fetch_add(&batch->begun, slice)) < batch->games;)
        for (size_t end = i + slice; i < end && i < batch->games; i++, report.games++)
            batch->lengths[i] = play_out(setup, mix(seed, batch->first + i), &report);
    report_turns(&report, opening, opening);
}

/* Widens the histogram to hold these lengths, and counts them. */
static zeck_status add_lengths(struct histogram *histogram, const uint64_t *lengths, size_t games,
                               zeck_error *error) {
    uint64_t first = histogram->weight ? histogram->first : lengths[0];
    uint64_t end = first + histogram->lengths;
    for (size_t i = 0; i < games; i++) {
        first = lengths[i] < first ? lengths[i] : first;
        end = lengths[i] >= end ? lengths[i] + 1 : end;
    }
    long double *weight = calloc(end - first, sizeof *weight);
    if (!weight)
        return FAIL_BYTES(error, "a histogram", (end - first) * sizeof *weight);
    if (histogram->weight)
        memcpy(weight + (histogram->first - first), histogram->weight,
               histogram->lengths * sizeof *weight);
    free(histogram->weight);
    *histogram = (struct histogram){first, end - first, weight};
    for (size_t i = 0; i < games; i++)
        weight[lengths[i] - first]++;
    return ZECK_OK;
}

zeck_status playouts_run(const struct playouts *playouts, uint32_t n, struct histogram *histogram,
                         zeck_error *error) {
    *histogram = (struct histogram){0};
    struct setup *setup = calloc(1, sizeof *setup);
    uint64_t *lengths = calloc(BATCH, sizeof *lengths);
    zeck_status status = setup && lengths ? ZECK_OK : FAIL_MEMORY(error, "playouts");
    if (status == ZECK_OK)
        prepare(setup, playouts->game, n);
    for (uint64_t first = 0; status == ZECK_OK && first < playouts->games; first += BATCH) {
        size_t games = playouts->games - first < BATCH ? playouts->games - first : BATCH;
        int threads = games < (size_t)playouts->threads ? (int)games : playouts->threads;
        struct batch batch = {playouts, setup, first, lengths, games, 0};
        status = threads_run(threads, play_batch, &batch, error);
        if (status == ZECK_OK)
            status = add_lengths(histogram, lengths, games, error);
    }
    free(lengths);
    free(setup);
    return status;
}
