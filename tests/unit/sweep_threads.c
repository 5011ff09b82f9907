/* How a sweep's threads and ranks hand blocks to each other, fit for ThreadSanitizer.
 *
 * The real kernels read past a slab, into bytes that another thread may be writing, and ignore what
 * they find. So a stand-in takes their place, which touches exactly the bytes that matter, and
 * hashes them all. Any number of threads and ranks must then store what one thread does. */
#include <stdlib.h>
#include <string.h>

#include "builder/sweep/sweep.h"
#include "format/base/error.h"
#include "tests/support/suite.h"
#include "tests/support/thread_ranks.h"

/* Byte i of a slab, counted out from its anchor. */
static ptrdiff_t out(const struct layout *layout, ptrdiff_t i) {
    return layout->game->variant.reversed ? -1 - i : i;
}

static uint8_t byte_of(const struct layout *layout, const struct source *source, ptrdiff_t i) {
    if (i >= source->bytes || step_stays_in_slab(&layout->step[source->step]))
        return 0;
    return source->in[out(layout, source->bytes - 1 - i)];
}

static uint64_t hash_sources(const struct kernel *kernel, const struct slab *slab) {
    const struct layout *layout = kernel->layout;
    for (ptrdiff_t i = 0; i < slab->bytes; i++) {
        ptrdiff_t at = out(layout, i);
        uint32_t hash = slab->total + (uint32_t)i;
        for (const struct source *source = slab->source; source < slab->end; source++)
            hash = 31 * hash + byte_of(layout, source, i);
        if (!slab->stored)
            slab->values[at] = (uint8_t)(hash % 251);
        for (const struct source *source = slab->source; source < slab->end; source++)
            if (source->ray)
                source->ray[at] = (uint8_t)(slab->values[at] + byte_of(layout, source, i));
        for (int r = 0; r < slab->plain_rays; r++)
            slab->plain_ray[r][at] = slab->values[at];
    }
    return 0;
}

static bool stand_in_for(struct kernel *kernel, const struct layout *layout) {
    *kernel = (struct kernel){layout, .solve = hash_sources};
    return true;
}

static const struct kernel_set stand_in = {.kernel_for = stand_in_for};

enum { N = 72, POSITIONS = 1 << 15 }; /* more than N has */

struct copy {
    uint16_t value[POSITIONS];
    bool stored[POSITIONS]; /* by a block's first position */
    atomic_int blocks_left; /* to store before the interruption; it never comes if this is 0 */
    bool fails;             /* the interruption is a failure, and not a stop */
    atomic_int stop[3];     /* by rank; only the last is told to */
    int ranks;
};

static zeck_status store(void *context, int thread, const struct solved_block *block,
                         uint64_t losses, zeck_error *error) {
    (void)thread, (void)losses;
    struct copy *copy = context;
    if (--copy->blocks_left == 0) {
        if (copy->fails)
            return FAIL(error, ZECK_SYSTEM, "the disk is full");
        copy->stop[copy->ranks - 1] = 1;
    }
    memcpy(copy->value + block->first, block->bytes, block->count * sizeof *copy->value);
    copy->stored[block->first] = true;
    return ZECK_OK;
}

static bool holds(void *context, uint64_t first) {
    return ((struct copy *)context)->stored[first];
}

static zeck_status load(void *context, int thread, const struct solved_block *block,
                        zeck_error *error) {
    (void)thread, (void)error;
    memcpy(block->bytes, ((struct copy *)context)->value + block->first,
           block->count * sizeof(uint16_t));
    return ZECK_OK;
}

static zeck_status pass_on(void *context, bool *pending, zeck_error *error) {
    (void)context, (void)error;
    *pending = false;
    return ZECK_OK;
}

struct way {
    const struct index *index;
    struct division division;
    struct copy *copy;
    zeck_status expected;
    atomic_int complete; /* ranks that say so */
    _Atomic uint32_t blocks;
};

static void sweep_share(void *context, const struct ranks *ranks) {
    struct way *way = context;
    struct plan plan;
    struct division division = way->division;
    division.rank = ranks->rank;
    struct table_id id = {way->index->game, N, STORE_DEPTH};
    ck_assert_int_eq(plan_init(&plan, way->index, id, division, NULL), ZECK_OK);
    struct arena arena = {0};
    struct block_store block_store = {way->copy, store, holds, load, pass_on};
    struct progress_hooks hooks = {.stop = &way->copy->stop[ranks->rank]};
    struct sweep_request request = {&plan, ranks, &stand_in, &arena, &block_store, &hooks};
    struct summary summary;
    bool complete = false;
    zeck_error error;
    ck_assert_int_eq(sweep_run(&request, &summary, &complete, &error), way->expected);
    if (way->expected != ZECK_OK)
        ck_assert_ptr_nonnull(strstr(error.message, "the disk is full"));
    else
        ck_assert(complete || hooks_stopped(&hooks));
    way->complete += complete;
    way->blocks = plan.blocks.count;
    arena_free(&arena);
    plan_free(&plan);
}

/* Returns whether the table is complete. */
static bool sweep(struct way *way, struct copy *copy, zeck_status expected) {
    int ranks = copy->ranks = way->division.ranks;
    for (int r = 0; r < ranks; r++)
        copy->stop[r] = 0;
    way->copy = copy;
    way->expected = expected;
    way->complete = 0;
    run_on_ranks(ranks, sweep_share, way);
    ck_assert(way->complete == 0 || way->complete == ranks);
    return way->complete;
}

static void check_way(struct way *way, const struct copy *expected) {
    for (int interruptions = 0; interruptions <= 2; interruptions++) {
        struct copy *copy = calloc(1, sizeof *copy);
        for (int i = 0; i < interruptions; i++) {
            copy->blocks_left = 1 + (int)way->blocks / 4;
            copy->fails = i == 0;
            bool complete = sweep(way, copy, copy->fails ? ZECK_SYSTEM : ZECK_OK);
            ck_assert(!complete || !copy->fails);
        }
        copy->blocks_left = 0;
        ck_assert(sweep(way, copy, ZECK_OK));
        ck_assert(memcmp(copy->value, expected->value, sizeof copy->value) == 0);
        free(copy);
    }
}

START_TEST(threads_and_ranks_change_nothing_through_failures_and_stops) {
    static const char *const games[] = {"classic", "reversed", "accelerated",
                                        "reversed-accelerated"};
    struct game game;
    struct index index;
    ck_assert_int_eq(game_parse(&game, games[_i / 2], NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&index, &game, N, NULL), ZECK_OK);
    ck_assert_uint_le(index_positions(&index, N), POSITIONS);
    struct copy *expected = calloc(1, sizeof *expected);
    struct way way = {&index, .division = {SLAB_LEVEL + _i % 2, .threads = 1, .ranks = 1}};
    ck_assert(sweep(&way, expected, ZECK_OK));
    for (way.division.threads = 1; way.division.threads <= 27; way.division.threads *= 3)
        for (way.division.ranks = 1; way.division.ranks <= 3; way.division.ranks++)
            check_way(&way, expected);
    free(expected);
    index_free(&index);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("threads");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, threads_and_ranks_change_nothing_through_failures_and_stops, 0, 8);
    Suite *suite = suite_create("sweep_threads");
    suite_add_tcase(suite, tests);
    return suite;
}
