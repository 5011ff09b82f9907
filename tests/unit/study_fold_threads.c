/* A fold gives every position the same value on any number of threads. */
#include <fenv.h>
#include <float.h>
#include <stdlib.h>

#include "tests/support/suite.h"
#include "tools/study/fold/fold.h"

/* Values this large make even a small game many blocks. Only their first word is used. */
enum { SIZE = 32768 };

/* The order of additions tells, as it does in the last digits of real sums. */
static void mix_in(void *restrict into, const void *restrict from, size_t bytes) {
    for (size_t at = 0; at < bytes / sizeof(uint64_t); at += SIZE / sizeof(uint64_t))
        ((uint64_t *)into)[at] = ((uint64_t *)into)[at] * 1000003 + ((const uint64_t *)from)[at];
}

static void scramble(void *value, size_t size) {
    (void)size;
    uint64_t *word = value;
    *word = (*word ^ *word >> 29) * 0x9E3779B97F4A7C15U + 1;
}

static void fold_mixing(struct fold_plane *plane) {
    fold_plane(plane, plane->spare, SIZE, mix_in, scramble);
}

static const struct fold mixing = {SIZE, mix_in, scramble, fold_mixing};

static void keep_words(void *all, uint64_t rank, const void *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((uint64_t *)all)[rank + i] = ((const uint64_t *)values)[i * SIZE / sizeof(uint64_t)];
}

static uint64_t *fold_all(struct fold_job job, int threads) {
    static uint64_t opening[SIZE / sizeof(uint64_t)];
    uint64_t positions = index_positions(job.index, job.n);
    uint64_t *all = calloc(positions, sizeof *all);
    job.threads = threads;
    job.visit = keep_words;
    job.context = all;
    ck_assert_int_eq(fold_positions(&mixing, job, opening, NULL), ZECK_OK);
    ck_assert_uint_eq(*opening, all[job.index->game->variant.reversed ? 0 : positions - 1]);
    return all;
}

static const struct {
    const char *game;
    uint32_t n;
} cases[] = {{"classic", 42}, {"accelerated", 41},       {"reversed", 43},
             {"quilt", 28},   {"accelerated-quilt", 27}, {"reversed-accelerated", 42},
             {"c1k2", 50},    {"reversed-c2k1", 90}};

START_TEST(threads_change_no_value) {
    struct game game;
    struct index index;
    struct fold_space space = {0};
    ck_assert_int_eq(game_parse(&game, cases[_i].game, NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&index, &game, cases[_i].n, NULL), ZECK_OK);
    struct fold_job job = {&index, cases[_i].n, .memory = 1e12, .space = &space};
    uint64_t *alone = fold_all(job, 1);
    for (int threads = 2; threads <= 5; threads += 3) {
        size_t before = space.bytes;
        uint64_t *together = fold_all(job, threads);
        ck_assert_msg(space.bytes > before, "no further thread took part");
        ck_assert(memcmp(alone, together, index_positions(&index, job.n) * sizeof *alone) == 0);
        free(together);
    }
    free(alone);
    free(space.memory);
    index_free(&index);
}
END_TEST

struct witness {
    pthread_t caller;
    _Atomic bool underflowed;
};

static void underflow_elsewhere(void *context, uint64_t rank, const void *values, size_t count) {
    (void)rank, (void)values, (void)count;
    volatile double tiny;
    struct witness *witness = context;
    if (!pthread_equal(pthread_self(), witness->caller)) {
        tiny = DBL_MIN;
        tiny *= tiny;
        witness->underflowed = true;
    }
}

START_TEST(threads_keep_to_the_memory_and_pass_on_an_underflow) {
    static char opening[SIZE];
    struct game game;
    struct index index;
    struct fold_space space = {0};
    struct witness witness = {pthread_self(), false};
    ck_assert_int_eq(game_parse(&game, "classic", NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&index, &game, 42, NULL), ZECK_OK);
    struct fold_job job = {
        &index, 42, NULL, 8, fold_memory(&index, 42, SIZE), &space, underflow_elsewhere, &witness};
    for (int round = 0; round < 2; round++) {
        job.memory *= 1 + round;
        feclearexcept(FE_UNDERFLOW);
        ck_assert_int_eq(fold_positions(&mixing, job, opening, NULL), ZECK_OK);
        ck_assert((fetestexcept(FE_UNDERFLOW) != 0) == witness.underflowed);
        ck_assert((double)space.bytes <= job.memory);
    }
    free(space.memory);
    index_free(&index);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("study_fold_threads");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, threads_change_no_value, 0, sizeof cases / sizeof *cases);
    tcase_add_test(tests, threads_keep_to_the_memory_and_pass_on_an_underflow);
    Suite *suite = suite_create("study_fold_threads");
    suite_add_tcase(suite, tests);
    return suite;
}
