#include "tools/study/fold/fold_queues.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/base/error.h"

/* Smaller blocks have threads wait too often, and larger ones have them wait too long. */
enum { LARGEST_BLOCK_BYTES = 4 << 20 };

/* The one rule whose top bin is 2 steps along the row. A last resort is left to a search. */
static bool has_queue(const struct game *game, const struct rule *rule, uint32_t n) {
    return rule->top > 2 && !rule->last_resort && pieces_value(game, &rule->takes) <= n;
}

static uint64_t longest_row(const struct index *index, uint32_t n) {
    return n / index->game->value[2] + 1;
}

/* A rule changes its top bin by one, so what waits spans at most two heights of that bin. */
static uint64_t queue_capacity(const struct index *index, const struct rule *rule, uint32_t n) {
    uint32_t rest = n - (uint32_t)pieces_value(index->game, &rule->takes);
    return index_count(index, rule->top - 1, rest) +
           (rest < index->game->value[rule->top]
                ? 0
                : index_count(index, rule->top - 1, rest - index->game->value[rule->top]));
}

static int block_level(const struct index *index, uint32_t n, size_t size) {
    int level = 3;
    while (level < game_top_bin(index->game, n) &&
           index_count(index, level, n) < LARGEST_BLOCK_BYTES / size)
        level++;
    return level;
}

double queues_memory(const struct index *index, uint32_t n, size_t size, int threads) {
    const struct game *game = index->game;
    int level = block_level(index, n, size);
    double row = (double)longest_row(index, n), values = threads * (row + 1);
    for (const struct rule *rule = game->rule; rule < game->rule + game->rules; rule++)
        if (has_queue(game, rule, n))
            values +=
                ((double)queue_capacity(index, rule, n) + row) * (rule->top > level ? 1 : threads);
    return values * (double)size;
}

/* Gives thread t its share of the memory, and returns what is left. */
static char *lay_out(struct queues *queues, int t, char *memory) {
    const struct game *game = queues->index->game;
    struct fold_thread *thread = &queues->thread[t];
    uint64_t row = longest_row(queues->index, queues->n);
    thread->plane.spare = memory;
    thread->plane.row = memory + queues->size;
    memory += (row + 1) * queues->size;
    queues->count = queues->unshared = 0;
    for (const struct rule *rule = game->rule; rule < game->rule + game->rules; rule++) {
        if (!has_queue(game, rule, queues->n))
            continue;
        int q = queues->count++;
        queues->unshared += rule->top <= queues->level;
        if (t > 0 && rule->top > queues->level) {
            thread->queue[q] = queues->thread[0].queue[q];
        } else {
            thread->queue[q] = (struct queue){
                rule, memory, .capacity = queue_capacity(queues->index, rule, queues->n)};
            memory += (thread->queue[q].capacity + row) * queues->size;
        }
    }
    return memory;
}

zeck_status queues_open(struct queues *queues, struct fold_space *space, zeck_error *error) {
    queues->level = block_level(queues->index, queues->n, queues->size);
    if (queues->level >= game_top_bin(queues->index->game, queues->n))
        queues->threads = 1;
    size_t bytes = (size_t)queues_memory(queues->index, queues->n, queues->size, queues->threads);
    char *memory = bytes > space->bytes ? realloc(space->memory, bytes) : space->memory;
    if (!memory)
        return FAIL_BYTES(error, "an exact computation", bytes);
    *space = (struct fold_space){memory, MAX(bytes, space->bytes)};
    queues->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    queues->moved = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    queues->thread = calloc((size_t)queues->threads, sizeof *queues->thread);
    if (!queues->thread)
        return FAIL_MEMORY(error, "an exact computation");
    for (int t = 0; t < queues->threads; t++)
        memory = lay_out(queues, t, memory);
    return ZECK_OK;
}

static const struct pieces *side_of(const struct rule *rule, enum side side) {
    return side == TAKES ? &rule->takes : &rule->gives;
}

/* How many positions hold these pieces, in the block with this total around `position`. */
static uint64_t count_holding(const struct index *index, const struct pieces *pieces, int level,
                              uint32_t total, const zeck_position *position) {
    uint64_t within = 0;
    for (int t = 0; t < pieces->terms; t++) {
        int bin = pieces->term[t].bin;
        if (bin <= level)
            within += (uint64_t)pieces->term[t].count * index->game->value[bin];
        else if (position->height[bin] < pieces->term[t].count)
            return 0;
    }
    return within > total ? 0 : block_positions(index, level, total - (uint32_t)within);
}

static void tell_locked(struct queues *queues, struct fold_thread *thread) {
    for (int q = queues->unshared; q < queues->count; q++)
        memcpy(thread->queue[q].told, thread->queue[q].at, sizeof thread->queue[q].at);
    pthread_cond_broadcast(&queues->moved);
}

void queues_tell(struct queues *queues, struct fold_thread *thread) {
    pthread_mutex_lock(&queues->lock);
    tell_locked(queues, thread);
    pthread_mutex_unlock(&queues->lock);
}

static void hand_out(struct queues *queues, struct fold_thread *thread, uint64_t rank) {
    const struct index *index = queues->index;
    index_unrank(index, queues->n, rank, &thread->position);
    uint32_t total = position_total(index->game, &thread->position, queues->level);
    thread->done = queues->handed_out;
    queues->handed_out += block_positions(index, queues->level, total);
    for (int q = queues->unshared; q < queues->count; q++)
        for (enum side side = TAKES; side < SIDES; side++) {
            struct queue *queue = &thread->queue[q];
            queue->at[side] = queue->limit[side] = queues->next[q][side];
            queue->end[side] = queues->next[q][side] += count_holding(
                index, side_of(queue->rule, side), queues->level, total, &thread->position);
        }
}

bool queues_next_block(struct queues *queues, struct fold_thread *thread) {
    pthread_mutex_lock(&queues->lock);
    uint64_t left = index_positions(queues->index, queues->n) - queues->handed_out;
    if (left > 0)
        hand_out(queues, thread,
                 queues->index->game->variant.reversed ? left - 1 : queues->handed_out);
    tell_locked(queues, thread);
    pthread_mutex_unlock(&queues->lock);
    return left > 0;
}

/* A thread may take all that the others have given, and give into all that they have taken. */
static uint64_t find_limit(const struct queues *queues, const struct fold_thread *thread, int q,
                           enum side side) {
    enum side other = side == TAKES ? GIVES : TAKES;
    uint64_t limit = UINT64_MAX;
    for (int t = 0; t < queues->threads; t++) {
        const struct queue *theirs = &queues->thread[t].queue[q];
        uint64_t reach = theirs->told[other] + (side == GIVES ? theirs->capacity : 0);
        if (&queues->thread[t] != thread && theirs->told[other] < theirs->end[other] &&
            reach < limit)
            limit = reach;
    }
    return limit;
}

static void wait_for(struct queues *queues, struct fold_thread *thread, int q, enum side side,
                     uint64_t place) {
    pthread_mutex_lock(&queues->lock);
    while ((thread->queue[q].limit[side] = find_limit(queues, thread, q, side)) < place)
        pthread_cond_wait(&queues->moved, &queues->lock);
    pthread_mutex_unlock(&queues->lock);
}

/* Fills in the end, and moves the queue on past the plane. False if the plane has no use for it. */
static bool open_end(struct queues *queues, struct fold_thread *thread, int q, enum side side,
                     struct queue_end *end) {
    struct queue *queue = &thread->queue[q];
    const struct pieces *pieces = side_of(queue->rule, side);
    uint64_t count =
        count_holding(queues->index, pieces, 3, thread->plane.total, &thread->position);
    if (count == 0)
        return false;
    if (q >= queues->unshared && queue->at[side] + count > queue->limit[side])
        wait_for(queues, thread, q, side, queue->at[side] + count);
    *end = (struct queue_end){(uint32_t)pieces_in_bin(pieces, 1),
                              (uint32_t)pieces_in_bin(pieces, 2),
                              (uint32_t)pieces_in_bin(pieces, 3),
                              queue->ring,
                              queue->at[side] % queue->capacity * queues->size,
                              .capacity = queue->capacity * queues->size};
    queue->at[side] += count;
    return true;
}

void queues_enter_plane(struct queues *queues, struct fold_thread *thread) {
    struct fold_plane *plane = &thread->plane;
    plane->takers = plane->givers = 0;
    for (int q = 0; q < queues->count; q++) {
        /* An empty queue starts afresh, in memory that is still in the cache. */
        struct queue *queue = &thread->queue[q];
        if (q < queues->unshared && queue->at[TAKES] == queue->at[GIVES])
            queue->at[TAKES] = queue->at[GIVES] = 0;
        struct queue_end *taker = &plane->taker[plane->takers];
        struct queue_end *giver = &plane->giver[plane->givers];
        bool takes = open_end(queues, thread, q, TAKES, taker);
        plane->takers += takes;
        plane->givers += open_end(queues, thread, q, GIVES, giver);
        giver->taken = takes && plane->game->variant.accelerated ? taker : NULL;
    }
}
