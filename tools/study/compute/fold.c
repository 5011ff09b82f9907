/* Positions are visited a row at a time, from the end of the game to its opening. A row holds the
 * positions that agree above bin 2, so a rule applies to one unbroken span of it.
 *
 * A rule adds a fixed amount to each height, which keeps positions in order: the k-th position
 * that holds what a rule takes leads to the k-th that holds what it gives. So each rule needs only
 * a queue, which the latter fill and the former empty, and no value is ever looked up. In an
 * accelerated game the queue carries rays, each the sum of a value and of all those further along
 * the same rule, so that repeats cost nothing. */
#include "tools/study/compute/fold.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/game/moves.h"

enum { BYTES_PER_REPORT = 1 << 20 };

/* One side of a rule, split into what decides a whole row and what varies along it. */
struct side {
    struct pieces upper;
    uint32_t ones, twos;
};

/* Places in a row, in bytes. */
struct span {
    size_t begin, end;
};

/* A run never wraps round. Runs leave in the sizes that they came, so both ends skip alike. */
struct queue {
    struct side takes, gives;
    char *values;
    size_t capacity, head, tail;
    struct span taken; /* the part of the row in hand that this rule applies to */
    const char *run;   /* and the values that it leads to */
};

struct sweep {
    const struct fold *fold;
    const struct game *game;
    zeck_position position; /* the first to be settled in the row in hand */
    uint32_t total;         /* of bins 1 and 2 in that row */
    size_t bytes;           /* of that row */
    char *row, *ray;
    int queues;
    struct queue queue[GAME_MAX_RULES];
};

/* The one rule whose top bin is 2 steps along the row. A last resort is left to fold_search. */
static bool has_queue(const struct game *game, const struct rule *rule, uint32_t n) {
    return rule->top > 2 && !rule->last_resort && pieces_value(game, &rule->takes) <= n;
}

static uint32_t longest_row(const struct game *game, uint32_t n) {
    return n / game->value[2] + 1;
}

/* A rule changes its top bin by one, so what waits spans at most two heights of that bin. */
static double queue_length(const struct index *index, const struct rule *rule, uint32_t n) {
    uint32_t rest = n - (uint32_t)pieces_value(index->game, &rule->takes);
    uint32_t piece = index->game->value[rule->top];
    double length = (double)index_count(index, rule->top - 1, rest) + longest_row(index->game, n);
    return rest < piece ? length : length + (double)index_count(index, rule->top - 1, rest - piece);
}

double fold_memory(const struct index *index, uint32_t n, size_t value_size) {
    const struct game *game = index->game;
    double values = longest_row(game, n) + 1;
    for (int r = 0; r < game->rules; r++)
        if (has_queue(game, &game->rule[r], n))
            values += queue_length(index, &game->rule[r], n);
    return values * (double)value_size;
}

static struct side describe_side(const struct pieces *pieces) {
    struct side side = {.ones = (uint32_t)pieces_in_bin(pieces, 1),
                        .twos = (uint32_t)pieces_in_bin(pieces, 2)};
    for (int t = 0; t < pieces->terms; t++)
        if (pieces->term[t].bin > 2)
            side.upper.term[side.upper.terms++] = pieces->term[t];
    return side;
}

/* Shares out fold_memory's bytes. */
static void lay_out(struct sweep *sweep, struct fold_job job, char *memory) {
    const struct game *game = sweep->game;
    size_t size = sweep->fold->size;
    sweep->ray = memory;
    sweep->row = memory + size;
    memory = sweep->row + longest_row(game, job.n) * size;
    for (int r = 0; r < game->rules; r++) {
        const struct rule *rule = &game->rule[r];
        if (!has_queue(game, rule, job.n))
            continue;
        size_t capacity = (size_t)queue_length(job.index, rule, job.n) * size;
        sweep->queue[sweep->queues++] = (struct queue){.takes = describe_side(&rule->takes),
                                                       .gives = describe_side(&rule->gives),
                                                       .values = memory,
                                                       .capacity = capacity};
        memory += capacity;
    }
}

static char *next_run(const struct queue *queue, size_t *place, struct span span) {
    size_t bytes = span.end - span.begin;
    size_t begin = *place + bytes > queue->capacity ? 0 : *place;
    *place = begin + bytes;
    return queue->values + begin;
}

/* The positions of the row that hold these pieces. Each step along a row breaks up a piece of bin
 * 2, which makes more ones than any rule needs. */
static inline struct span span_holding(const struct sweep *sweep, const struct side *side,
                                       uint32_t fewest_ones) {
    size_t size = sweep->fold->size;
    size_t begin = fewest_ones < side->ones ? size : 0;
    size_t short_of_twos = side->twos * size;
    if (begin + short_of_twos >= sweep->bytes ||
        !pieces_available(&side->upper, sweep->position.height))
        return (struct span){0};
    return (struct span){begin, sweep->bytes - short_of_twos};
}

/* Returns whether the position that is settled first has a move. */
static bool take_from_queues(struct sweep *sweep, uint32_t fewest_ones) {
    bool moves = false;
    memset(sweep->row, 0, sweep->bytes);
    for (int q = 0; q < sweep->queues; q++) {
        struct queue *queue = &sweep->queue[q];
        struct span span = queue->taken = span_holding(sweep, &queue->takes, fewest_ones);
        if (span.end == 0)
            continue;
        queue->run = next_run(queue, &queue->head, span);
        sweep->fold->merge(sweep->row + span.begin, queue->run, span.end - span.begin);
        moves |= sweep->game->variant.reversed ? span.end == sweep->bytes : span.begin == 0;
    }
    return moves;
}

static void give_to_queues(struct sweep *sweep, uint32_t fewest_ones) {
    for (int q = 0; q < sweep->queues; q++) {
        struct queue *queue = &sweep->queue[q];
        struct span span = span_holding(sweep, &queue->gives, fewest_ones);
        if (span.end == 0)
            continue;
        char *run = next_run(queue, &queue->tail, span);
        memcpy(run, sweep->row + span.begin, span.end - span.begin);

        size_t begin = span.begin > queue->taken.begin ? span.begin : queue->taken.begin;
        size_t end = span.end < queue->taken.end ? span.end : queue->taken.end;
        if (sweep->game->variant.accelerated && begin < end)
            sweep->fold->merge(run + (begin - span.begin),
                               queue->run + (begin - queue->taken.begin), end - begin);
    }
}

/* Settles all but the first value, each of which has a move to the one before. Returns the last. */
static const char *settle_along_row(struct sweep *sweep, char *value) {
    struct fold fold = *sweep->fold;
    ptrdiff_t step = sweep->game->variant.reversed ? -(ptrdiff_t)fold.size : (ptrdiff_t)fold.size;
    memset(sweep->ray, 0, fold.size);
    for (size_t done = fold.size; done < sweep->bytes; done += fold.size) {
        const char *source = value;
        if (sweep->game->variant.accelerated) {
            fold.merge(sweep->ray, value, fold.size);
            source = sweep->ray;
        }
        value += step;
        fold.merge(value, source, fold.size);
        fold.settle(value, fold.size);
    }
    return value;
}

static zeck_status fold_row(struct sweep *sweep, const char **last, zeck_error *error) {
    const struct fold *fold = sweep->fold;
    uint32_t two = sweep->game->value[2];
    sweep->total = sweep->position.height[1] + sweep->position.height[2] * two;
    sweep->bytes = longest_row(sweep->game, sweep->total) * fold->size;

    char *first = sweep->row + (sweep->game->variant.reversed ? sweep->bytes - fold->size : 0);
    if (take_from_queues(sweep, sweep->total % two))
        fold->settle(first, fold->size);
    else
        TRY(fold_search(fold, sweep->game, &sweep->position, first, error));
    *last = settle_along_row(sweep, first);
    give_to_queues(sweep, sweep->total % two);
    return ZECK_OK;
}

static bool next_row(struct sweep *sweep) {
    bool reversed = sweep->game->variant.reversed;
    sweep->position.height[2] = 0;
    position_fill_greedily(sweep->game, reversed ? 2 : 1, sweep->total, &sweep->position);
    return (reversed ? position_previous : position_next)(sweep->game, &sweep->position);
}

static zeck_status fold_rows(struct sweep *sweep, struct fold_job job, void *opening, char *all,
                             zeck_error *error) {
    size_t size = sweep->fold->size;
    bool reversed = sweep->game->variant.reversed;
    uint64_t positions = index_positions(job.index, job.n);
    index_unrank(job.index, job.n, reversed ? positions - 1 : 0, &sweep->position);

    const char *last;
    uint64_t done = 0, reported = 0;
    do {
        TRY(fold_row(sweep, &last, error));
        uint64_t length = sweep->bytes / size;
        if (all)
            memcpy(all + (reversed ? positions - done - length : done) * size, sweep->row,
                   sweep->bytes);
        done += length;
        if (job.progress && ((done - reported) * size >= BYTES_PER_REPORT || done == positions)) {
            progress_advance(job.progress, job.n, (double)(done - reported));
            reported = done;
        }
    } while (next_row(sweep));
    memcpy(opening, last, size);
    return ZECK_OK;
}

zeck_status fold_positions(const struct fold *fold, struct fold_job job, void *opening, void *all,
                           zeck_error *error) {
    size_t bytes = (size_t)fold_memory(job.index, job.n, fold->size);
    char *memory = malloc(bytes);
    if (!memory)
        return FAIL_BYTES(error, "an exact computation", bytes);
    struct sweep sweep = {.fold = fold, .game = job.index->game};
    lay_out(&sweep, job, memory);
    zeck_status status = fold_rows(&sweep, job, opening, all, error);
    free(memory);
    return status;
}

zeck_status fold_search(const struct fold *fold, const struct game *game,
                        const zeck_position *position, void *value, zeck_error *error) {
    void *next = malloc(fold->size);
    if (!next)
        return FAIL_MEMORY(error, "an exact computation");
    memset(value, 0, fold->size);
    zeck_status status = ZECK_OK;
    struct successors walk;
    for (successors_start(&walk, game, position); status == ZECK_OK && successors_next(&walk);) {
        status = fold_search(fold, game, &walk.position, next, error);
        if (status == ZECK_OK)
            fold->merge(value, next, fold->size);
    }
    fold->settle(value, fold->size);
    free(next);
    return status;
}
