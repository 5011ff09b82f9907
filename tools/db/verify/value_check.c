#include "tools/db/verify/value_check.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "format/base/clones.h"
#include "format/base/random.h"
#include "format/cli/machine.h"
#include "tools/db/verify/range_check.h"
#include "tools/db/verify/shares.h"
#include "tools/db/verify/task_order.h"

/* Under the rules, the more is cached, the fewer times each frame is decoded. The threads share
 * MEMORY, which leaves the whole under 1 GiB, and each needs THREAD_MEMORY besides its cache. */
enum { MEMORY = 928 << 20, THREAD_MEMORY = 5 << 20, SMALL_CACHE = 512 << 10 };

/* Values are read a range at a time. Under the rules each is passed over many times, and should
 * stay in the processor's cache. A task is one range, unless there would be too many to list. */
enum { COUNT_RANGE_FRAMES = 64, RULES_RANGE_FRAMES = 8, MOST_TASKS = 1 << 21, TASK_SAMPLES = 64 };

/* Roughly how many positions are decoded in the time that a sample takes, for the progress bar. */
enum { SAMPLE_COST = 500000 };

/* What one thread keeps from task to task. It opens the table itself, so that it may keep pages. */
struct thread_state {
    struct table *table;
    struct referee referee;
    uint64_t *stored, *best; /* a range's values, and the best of their successors' */
    struct kept_pages pages;
};

struct reading {
    struct value_check check;
    uint64_t positions, task_positions;
    uint32_t range_positions;
    bool all_rules;   /* every position is checked against them, as it is counted */
    uint64_t samples; /* or else this many are, afterwards */
    int threads;
    size_t cache_bytes; /* of each thread */
    struct thread_state *thread;
    atomic_uint_fast64_t losses;
};

/* Counts the bits that say who wins: all of them, or the lowest of each depth. The spare bits of
 * the last word must be 0. */
CLONED_FOR("popcnt")
static uint64_t count_losses(struct table_id id, const uint64_t *values, uint64_t count) {
    bool depths = store_has_depths(id.store);
    uint64_t mask = depths ? 0x0001000100010001U : UINT64_MAX;
    uint64_t set = 0;
    for (size_t w = 0; w < howmany(values_size(id.store, count), 8); w++)
        set += (uint64_t)__builtin_popcountll(values[w] & mask);
    return depths && depth_is_loss(id.game, 0) ? count - set : set;
}

static void report_progress(const struct reading *reading, double cost) {
    double positions = (double)reading->positions;
    double whole = positions + (double)reading->samples * SAMPLE_COST;
    progress_advance(reading->check.progress, reading->check.id.n, cost / whole * positions);
}

static zeck_status check_positions(void *context, int thread, uint64_t task, zeck_error *error) {
    struct reading *reading = context;
    struct thread_state *own = &reading->thread[thread];
    uint64_t first = task * reading->task_positions;
    uint64_t end = MIN(first + reading->task_positions, reading->positions);
    for (; first < end; first += reading->range_positions) {
        uint32_t count = (uint32_t)MIN(reading->range_positions, end - first);
        own->stored[(values_size(reading->check.id.store, count) - 1) / 8] = 0;
        TRY(reading->all_rules
                ? range_check(&own->referee, first, count, own->stored, own->best, error)
                : table_read(own->table, own->referee.decoder, first, count, own->stored, error));
        reading->losses += count_losses(reading->check.id, own->stored, count);
        report_progress(reading, count);
    }
    return ZECK_OK;
}

static zeck_status check_samples(void *context, int thread, uint64_t task, zeck_error *error) {
    struct reading *reading = context;
    const struct value_check *check = &reading->check;
    uint64_t first = task * TASK_SAMPLES;
    uint64_t count = MIN(TASK_SAMPLES, reading->samples - first);
    uint64_t task_seed = check->request->seed + first;
    uint64_t state = random_next(&task_seed);
    for (uint64_t i = 0; i < count; i++) {
        zeck_position position;
        index_unrank(check->index, check->id.n, random_below(&state, reading->positions),
                     &position);
        TRY(referee_check_position(&reading->thread[thread].referee, &position, error));
    }
    report_progress(reading, (double)count * SAMPLE_COST);
    return ZECK_OK;
}

static zeck_status take_all_tasks(struct reading *reading, zeck_error *error) {
    const struct value_check *check = &reading->check;
    uint64_t cached = 8 * reading->cache_bytes / values_size(check->id.store, 8);
    uint64_t *order = NULL;
    if (reading->all_rules)
        TRY(task_order(check->index, check->id.n, reading->task_positions, cached, &order, error));
    zeck_status status = shares_run(howmany(reading->positions, reading->task_positions), order,
                                    reading->threads, check_positions, reading, error);
    free(order);
    if (status != ZECK_OK || reading->samples == 0)
        return status;
    return shares_run(howmany(reading->samples, TASK_SAMPLES), NULL, reading->threads,
                      check_samples, reading, error);
}

/* Close it even after a failure. */
static zeck_status thread_open(struct thread_state *own, const struct reading *reading,
                               zeck_error *error) {
    const struct value_check *check = &reading->check;
    size_t bytes = gather_size(check->id.store, reading->range_positions);
    own->stored = malloc(bytes);
    own->best = reading->all_rules ? malloc(bytes) : NULL;
    if (!own->stored || (reading->all_rules && !own->best))
        return FAIL_BYTES(error, "decoded values", bytes);
    TRY(table_open(check->folder, check->id, TABLE_SCAN, &own->table, error));
    table_file(own->table)->kept = &own->pages;
    table_file(own->table)->serial = 1;
    return referee_open(&own->referee, own->table, check->index, reading->cache_bytes, error);
}

static void thread_close(struct thread_state *own) {
    referee_close(&own->referee);
    table_close(own->table);
    free(own->stored);
    free(own->best);
}

static void plan_tasks(struct reading *reading) {
    const struct request *request = reading->check.request;
    reading->positions = index_positions(reading->check.index, reading->check.id.n);
    reading->samples = request->sample < reading->positions ? request->sample : 0;
    reading->all_rules = request->rules && reading->samples == 0;
    reading->range_positions = frame_capacity(reading->check.id.store) *
                               (reading->all_rules ? RULES_RANGE_FRAMES : COUNT_RANGE_FRAMES);
    uint64_t ranges = howmany(reading->positions, reading->range_positions);
    reading->task_positions = howmany(ranges, MOST_TASKS) * reading->range_positions;
    uint64_t useful = MAX(ranges, howmany(reading->samples, TASK_SAMPLES));
    int allowed = MIN(request->threads, MEMORY / THREAD_MEMORY);
    reading->threads = (int)MIN(useful, (uint64_t)allowed);
}

/* Asking the machine takes longer than checking a small table. */
static size_t cache_bytes(const struct reading *reading) {
    uint64_t whole_table = values_size(reading->check.id.store, reading->positions);
    if (!reading->all_rules || 2 * whole_table <= SMALL_CACHE)
        return SMALL_CACHE;
    uint64_t memory = MIN(MEMORY, MIN(machine_memory(), machine_address_space()) / 2);
    return MAX(memory / (uint64_t)reading->threads, THREAD_MEMORY) - THREAD_MEMORY + SMALL_CACHE;
}

zeck_status check_values(struct value_check check, uint64_t *losses, zeck_error *error) {
    struct reading reading = {.check = check};
    plan_tasks(&reading);
    assert(reading.threads > 0);
    reading.cache_bytes = cache_bytes(&reading);
    reading.thread = calloc((size_t)reading.threads, sizeof *reading.thread);
    if (!reading.thread)
        return FAIL_BYTES(error, "the threads", (size_t)reading.threads * sizeof *reading.thread);
    zeck_status status = ZECK_OK;
    for (int t = 0; t < reading.threads && status == ZECK_OK; t++)
        status = thread_open(&reading.thread[t], &reading, error);
    if (status == ZECK_OK)
        status = take_all_tasks(&reading, error);
    for (int t = 0; t < reading.threads; t++)
        thread_close(&reading.thread[t]);
    free(reading.thread);
    *losses = reading.losses;
    return status;
}
