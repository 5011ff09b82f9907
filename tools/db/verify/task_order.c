/* In the order of the index, a move of the high bins leads far beyond any cache. So count how many
 * combines it takes to make a position's pieces above some level: a move changes that count by
 * about one at most. Tasks are sorted by the count above one level, their layer, so that their
 * successors are in the same layer or the next. Where two layers outgrow the cache, they are first
 * cut into strips by the count above a higher level, and only a strip's edge is decoded again. */
#include "tools/db/verify/task_order.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/game/moves.h"

/* Layers are made of blocks, which must be large enough that few tasks straddle two. */
enum { LARGEST_BLOCK_TASKS = 64, STRIP_LEVELS_UP = 2 };

struct placed_task {
    uint32_t strip, layer;
    uint64_t task;
};

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_strip_and_layer(const void *left, const void *right) {
    const struct placed_task *a = left;
    const struct placed_task *b = right;
    if (a->strip != b->strip)
        return compare(a->strip, b->strip);
    return a->layer != b->layer ? compare(a->layer, b->layer) : compare(a->task, b->task);
}

static uint32_t weigh(const zeck_position *position, const uint32_t *weight, int bins) {
    uint32_t sum = 0;
    for (int bin = 1; bin <= bins; bin++)
        sum += position->height[bin] * weight[bin];
    return sum;
}

/* How many combines above `level` make a piece of each bin. */
static void count_combines(const struct index *index, int level, uint32_t *weight) {
    for (int bin = level + 1; bin <= index->bins; bin++) {
        zeck_position pieces = {0};
        position_fill_greedily(index->game, bin - 1, index->game->value[bin], &pieces);
        weight[bin] = 1 + weigh(&pieces, weight, bin - 1);
    }
}

static void place_tasks(const struct index *index, uint32_t n, uint64_t task_positions,
                        struct placed_task *placed, uint64_t tasks) {
    int level = 1;
    while (level < index->bins &&
           index_count(index, level, n) < LARGEST_BLOCK_TASKS * task_positions)
        level++;
    uint32_t layer_weight[ZECK_MAX_BIN + 1] = {0};
    uint32_t strip_weight[ZECK_MAX_BIN + 1] = {0};
    count_combines(index, level, layer_weight);
    count_combines(index, level + STRIP_LEVELS_UP, strip_weight);
    for (uint64_t task = 0; task < tasks; task++) {
        zeck_position position;
        uint64_t middle = task * task_positions + task_positions / 2;
        index_unrank(index, n, MIN(middle, index_positions(index, n) - 1), &position);
        placed[task] = (struct placed_task){weigh(&position, strip_weight, index->bins),
                                            weigh(&position, layer_weight, index->bins), task};
    }
}

/* The most tasks that share a strip and a layer, once they are sorted. */
static uint64_t fullest_layer(const struct placed_task *placed, uint64_t tasks) {
    uint64_t most = 1;
    for (uint64_t s = 0; s + most < tasks; s++)
        while (s + most < tasks && placed[s + most].strip == placed[s].strip &&
               placed[s + most].layer == placed[s].layer)
            most++;
    return most;
}

zeck_status task_order(const struct index *index, uint32_t n, uint64_t task_positions,
                       uint64_t cached, uint64_t **order, zeck_error *error) {
    uint64_t tasks = howmany(index_positions(index, n), task_positions);
    struct placed_task *placed = calloc(tasks, sizeof *placed);
    *order = calloc(tasks, sizeof **order);
    if (!placed || !*order) {
        free(placed);
        free(*order);
        return FAIL_BYTES(error, "the order of checking",
                          tasks * (sizeof *placed + sizeof **order));
    }
    place_tasks(index, n, task_positions, placed, tasks);
    qsort(placed, tasks, sizeof *placed, by_strip_and_layer);
    uint64_t fullest = fullest_layer(placed, tasks) * task_positions;
    uint64_t width = MAX((cached + fullest / 2) / fullest, 1);
    for (uint64_t s = 0; s < tasks; s++)
        placed[s].strip /= width;
    qsort(placed, tasks, sizeof *placed, by_strip_and_layer);
    for (uint64_t s = 0; s < tasks; s++)
        (*order)[s] = placed[s].task;
    free(placed);
    return ZECK_OK;
}
