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

/* A span never wraps round. Spans leave in the sizes that they came, so both ends skip alike. */
struct queue {
    struct side takes, gives;
    char *values;
    size_t capacity, head, tail;
    struct span taken;   /* the part of the row in hand that this rule applies to */
    const char *reached; /* and the values that it leads to */
};

struct folding {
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
static void lay_out(struct folding *folding, struct fold_job job, char *memory) {
    const struct game *game = folding->game;
    size_t size = folding->fold->size;
    folding->ray = memory;
    folding->row = memory + size;
    memory = folding->row + longest_row(game, job.n) * size;
    for (int r = 0; r < game->rules; r++) {
        const struct rule *rule = &game->rule[r];
        if (!has_queue(game, rule, job.n))
            continue;
        size_t capacity = (size_t)queue_length(job.index, rule, job.n) * size;
        folding->queue[folding->queues++] = (struct queue){.takes = describe_side(&rule->takes),
                                                           .gives = describe_side(&rule->gives),
                                                           .values = memory,
                                                           .capacity = capacity};
        memory += capacity;
    }
}

static char *next_span(const struct queue *queue, size_t *place, struct span span) {
    size_t bytes = span.end - span.begin;
    size_t begin = *place + bytes > queue->capacity ? 0 : *place;
    *place = begin + bytes;
    return queue->values + begin;
}

/* The positions of the row that hold these pieces. Each step along a row breaks up a piece of bin
 * 2, which makes more ones than any rule needs. */
static inline struct span span_holding(const struct folding *folding, const struct side *side,
                                       uint32_t fewest_ones) {
    size_t size = folding->fold->size;
    size_t begin = fewest_ones < side->ones ? size : 0;
    size_t short_of_twos = side->twos * size;
    if (begin + short_of_twos >= folding->bytes ||
        !pieces_available(&side->upper, folding->position.height))
        return (struct span){0};
    return (struct span){begin, folding->bytes - short_of_twos};
}

/* Returns whether the position that is settled first has a move. */
static bool take_from_queues(struct folding *folding, uint32_t fewest_ones) {
    bool moves = false;
    memset(folding->row, 0, folding->bytes);
    for (int q = 0; q < folding->queues; q++) {
        struct queue *queue = &folding->queue[q];
        struct span span = queue->taken = span_holding(folding, &queue->takes, fewest_ones);
        if (span.end == 0)
            continue;
        queue->reached = next_span(queue, &queue->head, span);
        folding->fold->merge(folding->row + span.begin, queue->reached, span.end - span.begin);
        moves |= folding->game->variant.reversed ? span.end == folding->bytes : span.begin == 0;
    }
    return moves;
}

static void give_to_queues(struct folding *folding, uint32_t fewest_ones) {
    for (int q = 0; q < folding->queues; q++) {
        struct queue *queue = &folding->queue[q];
        struct span span = span_holding(folding, &queue->gives, fewest_ones);
        if (span.end == 0)
            continue;
        char *given = next_span(queue, &queue->tail, span);
        memcpy(given, folding->row + span.begin, span.end - span.begin);

        size_t begin = span.begin > queue->taken.begin ? span.begin : queue->taken.begin;
        size_t end = span.end < queue->taken.end ? span.end : queue->taken.end;
        if (folding->game->variant.accelerated && begin < end)
            folding->fold->merge(given + (begin - span.begin),
                                 queue->reached + (begin - queue->taken.begin), end - begin);
    }
}

/* Settles all but the first value, each of which has a move to the one before. Returns the last. */
static const char *settle_along_row(struct folding *folding, char *value) {
    struct fold fold = *folding->fold;
    ptrdiff_t step = folding->game->variant.reversed ? -(ptrdiff_t)fold.size : (ptrdiff_t)fold.size;
    memset(folding->ray, 0, fold.size);
    for (size_t done = fold.size; done < folding->bytes; done += fold.size) {
        const char *source = value;
        if (folding->game->variant.accelerated) {
            fold.merge(folding->ray, value, fold.size);
            source = folding->ray;
        }
        value += step;
        fold.merge(value, source, fold.size);
        fold.settle(value, fold.size);
    }
    return value;
}

static zeck_status fold_row(struct folding *folding, const char **last, zeck_error *error) {
    const struct fold *fold = folding->fold;
    uint32_t two = folding->game->value[2];
    folding->total = folding->position.height[1] + folding->position.height[2] * two;
    folding->bytes = longest_row(folding->game, folding->total) * fold->size;

    char *first =
        folding->row + (folding->game->variant.reversed ? folding->bytes - fold->size : 0);
    if (take_from_queues(folding, folding->total % two))
        fold->settle(first, fold->size);
    else
        TRY(fold_search(fold, folding->game, &folding->position, first, error));
    *last = settle_along_row(folding, first);
    give_to_queues(folding, folding->total % two);
    return ZECK_OK;
}

static bool next_row(struct folding *folding) {
    bool reversed = folding->game->variant.reversed;
    folding->position.height[2] = 0;
    position_fill_greedily(folding->game, reversed ? 2 : 1, folding->total, &folding->position);
    return (reversed ? position_previous : position_next)(folding->game, &folding->position);
}

static zeck_status fold_rows(struct folding *folding, struct fold_job job, void *opening, char *all,
                             zeck_error *error) {
    size_t size = folding->fold->size;
    bool reversed = folding->game->variant.reversed;
    uint64_t positions = index_positions(job.index, job.n);
    index_unrank(job.index, job.n, reversed ? positions - 1 : 0, &folding->position);

    const char *last;
    uint64_t done = 0, reported = 0;
    do {
        TRY(fold_row(folding, &last, error));
        uint64_t length = folding->bytes / size;
        if (all)
            memcpy(all + (reversed ? positions - done - length : done) * size, folding->row,
                   folding->bytes);
        done += length;
        if (job.progress && ((done - reported) * size >= BYTES_PER_REPORT || done == positions)) {
            progress_advance(job.progress, job.n, (double)(done - reported));
            reported = done;
        }
    } while (next_row(folding));
    memcpy(opening, last, size);
    return ZECK_OK;
}

zeck_status fold_positions(const struct fold *fold, struct fold_job job, void *opening, void *all,
                           zeck_error *error) {
    size_t bytes = (size_t)fold_memory(job.index, job.n, fold->size);
    char *memory = malloc(bytes);
    if (!memory)
        return FAIL_BYTES(error, "an exact computation", bytes);
    struct folding folding = {.fold = fold, .game = job.index->game};
    lay_out(&folding, job, memory);
    zeck_status status = fold_rows(&folding, job, opening, all, error);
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
