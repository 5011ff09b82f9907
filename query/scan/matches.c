#include "query/scan/matches.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/game/moves.h"

enum { LONGEST_TASK = 1 << 17, TASKS_A_THREAD = 8 /* in a round */ };

/* A round is so short that more would take longer to start than they save. */
enum { MOST_THREADS = 16 };

/* From here on, unranking is faster than stepping over the rows between two matches. */
enum { LONG_GAP = 1024 };

/* The matches of one task. */
struct found {
    uint64_t first;
    uint32_t count;
    uint32_t offset[LONGEST_TASK]; /* from `first` */
    uint16_t value[LONGEST_TASK];  /* the depth, or else 1 for a loss */
};

struct matches {
    const struct source *source;
    struct pass *pass;
    uint64_t most_tasks;
    struct found *found; /* one for each task of a round */
    zeck_status status;  /* of the round, which waits for its matches to be taken */
    zeck_error error;

    uint64_t task; /* where the next match is */
    uint32_t at;
    uint64_t rank; /* of `position`, which follows the matches */
    zeck_position position;
};

zeck_status matches_open(const struct question *question, const struct source *source,
                         struct pass_settings settings, struct matches **matches,
                         zeck_error *error) {
    struct matches *opened = *matches = calloc(1, sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "a scan");
    opened->source = source;
    index_unrank(source->index, source->n, 0, &opened->position);
    settings.threads = MIN(settings.threads, MOST_THREADS);
    settings.task = MIN(settings.task, LONGEST_TASK);
    TRY(pass_open(question, source, settings, &opened->pass, error));
    opened->most_tasks = TASKS_A_THREAD * (uint64_t)opened->pass->settings.threads;
    size_t bytes = opened->most_tasks * sizeof *opened->found;
    opened->found = malloc(bytes);
    return opened->found ? ZECK_OK : FAIL_BYTES(error, "a scan", bytes);
}

void matches_close(struct matches *matches) {
    if (!matches)
        return;
    pass_close(matches->pass);
    free(matches->found);
    free(matches);
}

static zeck_status note_batch(void *context, int thread, uint64_t task,
                              const struct lane_batch *batch, zeck_error *error) {
    (void)thread;
    (void)error;
    const struct matches *matches = context;
    struct found *found = &matches->found[task];
    const lanes *value = store_has_depths(matches->source->store) ? batch->depth : batch->loss;
    const lanes *match = batch->match;
    uint32_t count = found->count;
    if (count == 0)
        found->first = batch->first;
    uint32_t offset = (uint32_t)(batch->first - found->first);
    for (int lane = 0, lanes_used = batch->count; lane < lanes_used; lane++) {
        found->offset[count] = offset + (uint32_t)lane;
        found->value[count] = (uint16_t)value->lane[lane];
        count += (uint32_t)match->lane[lane];
    }
    found->count = count;
    return ZECK_OK;
}

/* Moves to the next task that has a match left, doing rounds as needed. False if there is none. */
static bool find_match(struct matches *matches) {
    struct pass *pass = matches->pass;
    for (;; matches->task = 0) {
        for (; matches->task < pass->tasks; matches->task++, matches->at = 0)
            if (matches->at < matches->found[matches->task].count)
                return true;
        if (pass->finished || matches->status != ZECK_OK)
            return false;
        for (uint64_t task = 0; task < matches->most_tasks; task++)
            matches->found[task].count = 0;
        matches->status =
            pass_round(pass, matches->most_tasks, note_batch, matches, &matches->error);
    }
}

static void position_next_row(const struct game *game, zeck_position *position) {
    uint32_t *height = position->height;
    height[1] += height[2] * game->value[2];
    if (height[3] == 0) {
        height[2] = 0;
        position_next(game, position);
        return;
    }
    height[3]--;
    uint32_t total = height[1] + game->value[3];
    height[2] = total / game->value[2];
    height[1] = total % game->value[2];
}

/* Along a row, each step in the index trades a piece of bin 2 for ones. */
static void position_advance(const struct game *game, zeck_position *position, uint32_t steps) {
    while (steps > position->height[2]) {
        steps -= position->height[2] + 1;
        position_next_row(game, position);
    }
    position->height[2] -= steps;
    position->height[1] += steps * game->value[2];
}

static void store_heights(struct matches *matches, const struct found *found, size_t count,
                          uint32_t *to) {
    const struct source *source = matches->source;
    const struct game *game = source->index->game;
    size_t bins = (size_t)game_top_bin(game, source->n);
    for (size_t i = 0; i < count; i++, to += bins) {
        uint64_t rank = found->first + found->offset[matches->at + i];
        if (rank - matches->rank < LONG_GAP)
            position_advance(game, &matches->position, (uint32_t)(rank - matches->rank));
        else
            index_unrank(source->index, source->n, rank, &matches->position);
        matches->rank = rank;
        /* Reading the two that have just changed in one wide load would stall. */
        for (size_t bin = 1; bin <= MIN(bins, 2); bin++)
            to[bin - 1] = matches->position.height[bin];
        if (bins > 2)
            memcpy(to + 2, matches->position.height + 3, (bins - 2) * sizeof *to);
    }
}

static void store_values(const struct source *source, const uint16_t *value, size_t count,
                         uint8_t *loss, int32_t *depth) {
    const struct game *game = source->index->game;
    bool depths = store_has_depths(source->store);
    for (size_t i = 0; loss && i < count; i++)
        loss[i] = depths ? depth_is_loss(game, value[i]) : (uint8_t)value[i];
    for (size_t i = 0; depth && i < count; i++)
        depth[i] = depths ? value[i] : ZECK_NO_DEPTH;
}

zeck_status matches_next(struct matches *matches, const zeck_chunk *chunk, size_t *count,
                         zeck_error *error) {
    size_t bins = (size_t)game_top_bin(matches->source->index->game, matches->source->n);
    for (*count = 0; *count < chunk->capacity && find_match(matches);) {
        const struct found *found = &matches->found[matches->task];
        size_t taken = MIN(found->count - matches->at, chunk->capacity - *count);
        if (chunk->heights)
            store_heights(matches, found, taken, chunk->heights + *count * bins);
        store_values(matches->source, found->value + matches->at, taken,
                     chunk->loss ? chunk->loss + *count : NULL,
                     chunk->depth ? chunk->depth + *count : NULL);
        matches->at += (uint32_t)taken;
        *count += taken;
    }
    if (*count > 0 || matches->status == ZECK_OK)
        return ZECK_OK;
    return FAIL(error, matches->status, "%s", matches->error.message);
}
