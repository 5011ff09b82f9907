/* Each thread counts by itself: in a grid if the keys' bounds are narrow enough, and otherwise in a
 * small hash table, which it empties into the shared one as it fills. */
#include "query/scan/counting.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/base/error.h"

enum { MOST_CELLS = 1 << 21, MOST_CLASSES_HELD = 1 << 17 };

struct counter {
    _Alignas(64) struct grid grid; /* with no cells if it is not used */
    struct classes held;
};

struct counting {
    const struct lane_loops *loops;
    struct counter *counter; /* one for each thread */
    pthread_mutex_t lock;
    struct classes *classes;
};

/* A grid far larger than its table would cost more to read than to fill. */
static struct grid shape_grid(const struct walk *whole) {
    const struct question *question = whole->question;
    uint64_t positions = index_positions(whole->source->index, whole->source->n);
    uint64_t most = MIN(positions, MOST_CELLS / 16) * 16;
    struct grid grid = {.keys = question->keys, .cells = 2};
    for (int k = 0; k < grid.keys; k++) {
        struct bounds key = whole->bounds[question->key[k]];
        if (!bounds_fit_32_bits(key) || (uint64_t)(key.high - key.low + 1) * grid.cells > most)
            return (struct grid){0};
        grid.low[k] = (int32_t)key.low;
        grid.stride[k] = grid.cells;
        grid.cells *= (uint32_t)(key.high - key.low + 1);
    }
    return grid;
}

static zeck_status absorb_grid(struct classes *classes, const struct grid *grid,
                               zeck_error *error) {
    for (uint32_t cell = 0; cell < grid->cells; cell += 2) {
        int64_t losses = (int64_t)grid->count[cell + 1];
        int64_t positions = (int64_t)grid->count[cell] + losses;
        if (positions == 0)
            continue;
        int64_t key[ZECK_MAX_KEYS];
        uint32_t rest = cell;
        for (int k = grid->keys - 1; k >= 0; k--) {
            key[k] = (int64_t)grid->low[k] + rest / grid->stride[k];
            rest %= grid->stride[k];
        }
        TRY(classes_add(classes, key, positions, losses, error));
    }
    return ZECK_OK;
}

static zeck_status hash_batch(struct classes *held, const struct lane_batch *batch,
                              zeck_error *error) {
    for (int lane = 0; lane < batch->count; lane++) {
        if (!batch->match->lane[lane])
            continue;
        int64_t key[ZECK_MAX_KEYS];
        for (size_t k = 0; k < held->keys; k++)
            key[k] = batch->wide_key ? batch->wide_key[lane][k] : batch->key[k]->lane[lane];
        TRY(classes_add(held, key, 1, batch->loss->lane[lane], error));
    }
    return ZECK_OK;
}

static zeck_status count_batch(void *context, int thread, uint64_t task,
                               const struct lane_batch *batch, zeck_error *error) {
    (void)task;
    struct counting *counting = context;
    struct counter *counter = &counting->counter[thread];
    if (counter->grid.cells > 0) {
        counting->loops->count(batch, &counter->grid);
        return ZECK_OK;
    }
    TRY(hash_batch(&counter->held, batch, error));
    if (counter->held.count + BATCH_POSITIONS < MOST_CLASSES_HELD)
        return ZECK_OK;
    pthread_mutex_lock(&counting->lock);
    zeck_status status = classes_absorb(counting->classes, &counter->held, error);
    pthread_mutex_unlock(&counting->lock);
    return status;
}

static zeck_status count_in_pass(struct counting *counting, struct pass *pass, zeck_error *error) {
    struct counter *end = counting->counter + pass->settings.threads;
    for (struct counter *counter = counting->counter; counter < end; counter++) {
        size_t cells = counter->grid.cells + 16; /* which keeps threads off one cache line */
        counter->grid.count = calloc(cells, sizeof(uint64_t));
        if (!counter->grid.count)
            return FAIL_BYTES(error, "the classes", cells * sizeof(uint64_t));
    }
    TRY(pass_round(pass, UINT64_MAX, count_batch, counting, error));
    for (struct counter *counter = counting->counter; counter < end; counter++) {
        TRY(absorb_grid(counting->classes, &counter->grid, error));
        TRY(classes_absorb(counting->classes, &counter->held, error));
    }
    return ZECK_OK;
}

static zeck_status count_with_counters(struct pass *pass, struct classes *classes,
                                       zeck_error *error) {
    size_t threads = (size_t)pass->settings.threads;
    struct counting counting = {
        pass->settings.loops,
        aligned_alloc(_Alignof(struct counter), threads * sizeof(struct counter)),
        PTHREAD_MUTEX_INITIALIZER, classes};
    if (!counting.counter)
        return FAIL_MEMORY(error, "a scan");
    struct counter empty = {shape_grid(&pass->walk), {.keys = classes->keys}};
    for (size_t t = 0; t < threads; t++)
        counting.counter[t] = empty;
    zeck_status status = count_in_pass(&counting, pass, error);
    for (size_t t = 0; t < threads; t++) {
        free(counting.counter[t].grid.count);
        classes_free(&counting.counter[t].held);
    }
    free(counting.counter);
    pthread_mutex_destroy(&counting.lock);
    return status;
}

zeck_status count_classes(const struct question *question, const struct source *source,
                          struct pass_settings settings, struct classes *classes,
                          zeck_error *error) {
    struct pass *pass = NULL;
    TRY(pass_open(question, source, settings, &pass, error));
    zeck_status status = count_with_counters(pass, classes, error);
    pass_close(pass);
    return status;
}
