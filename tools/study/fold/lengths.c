#include "tools/study/fold/lengths.h"

#include <math.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "format/game/moves.h"

/* A value is two scores, UINT32_MAX - shortest and 1 + longest. For both, more is better and 0 is
 * worse than any, so that merging is one maximum. */
enum { SHORTEST, LONGEST, SCORES };

INLINED void keep_highest(void *restrict into, const void *restrict from, size_t bytes) {
    uint32_t *best = into;
    const uint32_t *score = from;
    for (size_t i = 0; i < bytes / sizeof *best; i++)
        best[i] = score[i] > best[i] ? score[i] : best[i];
}

INLINED void add_turn(void *value, size_t size) {
    (void)size;
    uint32_t *score = value;
    score[SHORTEST]--; /* which at the end of a game wraps round */
    score[LONGEST]++;
}

VECTORIZED static void fold_lengths(struct fold_plane *plane) {
    uint32_t spare[SCORES];
    fold_plane(plane, spare, sizeof spare, keep_highest, add_turn);
}

const struct fold lengths_fold = {SCORES * sizeof(uint32_t), keep_highest, add_turn, fold_lengths};

static struct lengths lengths_of(const uint32_t score[SCORES]) {
    return (struct lengths){UINT32_MAX - score[SHORTEST], score[LONGEST] - 1};
}

zeck_status lengths_measure(struct fold_job job, struct lengths *lengths, zeck_error *error) {
    uint32_t opening[SCORES];
    TRY(fold_positions(&lengths_fold, job, opening, error));
    *lengths = lengths_of(opening);
    return ZECK_OK;
}

static double weight_of(const struct pieces *pieces, const double *weight) {
    double sum = 0;
    for (int t = 0; t < pieces->terms; t++)
        sum += pieces->term[t].count * weight[pieces->term[t].bin];
    return sum;
}

/* Weighs the pieces so that each forward move adds at least 1, a last resort apart. A game is then
 * no longer than its last position is heavy. */
uint32_t lengths_estimate(const struct game *game, uint32_t n) {
    double weight[ZECK_MAX_BIN + 1] = {0};
    double densest = 0;
    for (const struct rule *rule = game->rule;
         rule < game->rule + game->rules && game->value[rule->top] <= n; rule++) {
        double gain = weight_of(&rule->gives, weight) - weight_of(&rule->takes, weight);
        if (!rule->last_resort)
            weight[rule->top] += fmax(0, 1 - (game->variant.reversed ? -gain : gain));
        densest = fmax(densest, weight[rule->top] / game->value[rule->top]);
    }
    return (uint32_t)ceil(densest * n);
}

static uint32_t turns_left(const uint32_t score[SCORES], bool longest) {
    return longest ? lengths_of(score).longest : lengths_of(score).shortest;
}

static zeck_status follow(struct fold_job job, const uint32_t *scores, bool longest,
                          struct whole_game *line, zeck_error *error) {
    zeck_position position;
    position_opening(job.index->game, job.n, &position);
    line->turns = turns_left(scores + SCORES * index_rank(job.index, &position), longest);
    line->move = calloc((size_t)line->turns + 1, sizeof *line->move);
    if (!line->move)
        return FAIL_MEMORY(error, "a game");

    for (uint32_t turn = 0; turn < line->turns; turn++) {
        struct successors walk;
        for (successors_start(&walk, job.index->game, &position); successors_next(&walk);)
            if (turns_left(scores + SCORES * index_rank(job.index, &walk.position), longest) ==
                line->turns - turn - 1)
                break;
        line->move[turn] = walk.move;
        position = walk.position;
    }
    return ZECK_OK;
}

static void keep_scores(void *scores, uint64_t rank, const void *values, size_t count) {
    memcpy((uint32_t *)scores + SCORES * rank, values, count * lengths_fold.size);
}

zeck_status lengths_attain(struct fold_job job, bool longest, struct whole_game *line,
                           zeck_error *error) {
    uint32_t *scores = calloc(index_positions(job.index, job.n), lengths_fold.size);
    if (!scores)
        return FAIL_BYTES(error, "the lengths of all positions",
                          index_positions(job.index, job.n) * lengths_fold.size);
    uint32_t opening[SCORES];
    job.visit = keep_scores;
    job.context = scores;
    zeck_status status = fold_positions(&lengths_fold, job, opening, error);
    if (status == ZECK_OK)
        status = follow(job, scores, longest, line, error);
    free(scores);
    return status;
}

struct published_lengths lengths_published(const struct game *game, uint32_t n) {
    int top = game_top_bin(game, n);
    zeck_position zeckendorf = {.n = n};
    position_fill_greedily(game, top, n, &zeckendorf);

    uint32_t terms = 0, indices = 0;
    struct published_lengths published = {0};
    for (int i = 1; i <= top; i++) {
        if (!zeckendorf.height[i])
            continue;
        terms++;
        indices += (uint32_t)i;
        uint64_t two_above = 2 * (uint64_t)game->value[i] + (i > 1 ? game->value[i - 1] : 1);
        published.bound += two_above - (uint64_t)i - 2;
    }
    published.shortest = game->variant.accelerated ? (uint32_t)top - 1 : n - terms;
    /* phi^2 = phi + 1, which makes the bound exactly 0 at n = 1. */
    published.golden_bound = (1 + sqrt(5)) / 2 * (n - terms) + (n - indices);
    return published;
}

/* Each turn makes all the pieces that one bin will ever hold: any that is in the Zeckendorf
 * decomposition, and one for each piece of the next two bins. A bin's first rule is the combine. */
int lengths_construct_shortest(const struct game *game, uint32_t n, zeck_move move[ZECK_MAX_BIN]) {
    int top = game_top_bin(game, n);
    zeck_position zeckendorf = {.n = n};
    position_fill_greedily(game, top, n, &zeckendorf);
    uint32_t made[ZECK_MAX_BIN + 3] = {0};
    for (int bin = top; bin >= 2; bin--)
        made[bin] = zeckendorf.height[bin] + made[bin + 1] + made[bin + 2];
    int turns = 0;
    for (uint32_t r = 0; turns < top - 1; r++)
        if (game->rule[r].top == turns + 2)
            move[turns++] = (zeck_move){r, made[game->rule[r].top]};
    return turns;
}
