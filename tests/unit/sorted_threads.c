/* Batches that are answered frame by frame, against the same questions put one at a time. */
#include <stdlib.h>
#include <string.h>

#include "format/base/random.h"
#include "format/notation/notation.h"
#include "query/reader.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"

enum { N = 90, BINS = 10, COUNT = 3000, FRAME = 500 };

static const char *const games[] = {"reversed", "accelerated-misere"};

static zeck_database *database;
static zeck_reader *plain, *cramped;
static char text[COUNT][POSITION_TEXT_SIZE];
static const char *texts[COUNT];
static uint32_t heights[COUNT][BINS];

/* Two tables of depths, each larger than the least cache. */
static void prepare(const char *name, int threads) {
    ck_assert_int_eq(zeck_open(".", name, &database, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_reader_open(database, ZECK_DEFAULT_CACHE, &plain, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_reader_open(database, 0, &cramped, NULL), ZECK_OK);
    zeck_reader_use_threads(cramped, threads);
    const struct game *game = plain->game;
    struct index index;
    ck_assert_int_eq(index_init(&index, game, N, NULL), ZECK_OK);
    for (uint32_t n = N - 1; n <= N; n++)
        reference_free(solved_write((struct table_id){game, n, STORE_DEPTH}, FRAME));
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t n = N - (uint32_t)random_below(&seed, 2);
        zeck_position position;
        index_unrank(&index, n, random_below(&seed, index_positions(&index, n)), &position);
        position_print(game, &position, text[i]);
        texts[i] = text[i];
        memcpy(heights[i], position.height + 1, sizeof heights[i]);
    }
    index_free(&index);
}

static void close_all(void) {
    zeck_reader_close(plain);
    zeck_reader_close(cramped);
    zeck_close(database);
}

START_TEST(a_sorted_batch_gives_the_plain_answers_in_order) {
    prepare(games[_i % 2], _i < 2 ? 1 : 3);
    texts[1000] = "what";
    texts[2000] = "start:5";
    static zeck_answer right[COUNT];
    static zeck_answer answers[COUNT];
    static zeck_result results[COUNT];
    for (zeck_ask ask = ZECK_ASK_VALUE; ask <= ZECK_ASK_BEST_MOVE; ask++) {
        ck_assert_int_eq(zeck_batch(plain, texts, COUNT, 0, ask, right, NULL), ZECK_OK);
        ck_assert_int_eq(zeck_batch(cramped, texts, COUNT, 0, ask, answers, NULL), ZECK_OK);
        zeck_batch_results(cramped, texts, COUNT, 0, ask, results);
        for (size_t i = 0; i < COUNT; i++) {
            ck_assert(answers[i].status == right[i].status && results[i].status == right[i].status);
            ck_assert_pstr_eq(answers[i].message, right[i].message);
            ck_assert_pstr_eq(answers[i].position, right[i].position);
            ck_assert_pstr_eq(answers[i].next, right[i].next);
            if (right[i].status != ZECK_OK)
                continue;
            char move[MOVE_TEXT_SIZE];
            move_print(plain->game, results[i].choice.move, move);
            ck_assert_str_eq(move, right[i].move ? right[i].move : "-");
            ck_assert_mem_eq(&answers[i].value, &right[i].value, sizeof(zeck_value));
            ck_assert_mem_eq(&results[i].choice.value, &right[i].value, sizeof(zeck_value));
        }
    }
    ck_assert(right[1000].status == ZECK_BAD_INPUT && right[2000].status == ZECK_NOT_COVERED);
}
END_TEST

START_TEST(heights_get_the_answers_of_their_texts) {
    prepare(games[_i], 2);
    static zeck_answer right[COUNT];
    static uint8_t loss[COUNT];
    static int32_t depth[COUNT];
    zeck_error error;
    ck_assert_int_eq(zeck_batch(plain, texts, COUNT, 0, ZECK_ASK_VALUE, right, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_probe_heights(cramped, *heights, COUNT, BINS, loss, depth, NULL),
                     ZECK_OK);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert(loss[i] == (right[i].value.outcome == ZECK_LOSS) &&
                  depth[i] == right[i].value.depth);
    heights[2500][0] += 2;
    ck_assert_int_eq(zeck_probe_heights(cramped, *heights, COUNT, BINS, loss, depth, &error),
                     ZECK_NOT_COVERED);
    ck_assert_ptr_nonnull(strstr(error.message, "heights[2500]: no table"));
}
END_TEST

/* The cache's end moves on by about the size of each frame that is decoded. */
START_TEST(only_a_cramped_reader_sorts_and_then_it_decodes_far_less) {
    prepare("reversed", 1);
    static zeck_answer answers[COUNT];
    uint64_t before = cramped->cache.end;
    for (size_t i = 0; i < COUNT; i++) {
        zeck_batch(plain, texts + i, 1, 0, ZECK_ASK_VALUE, answers, NULL);
        zeck_batch(cramped, texts + i, 1, 0, ZECK_ASK_VALUE, answers, NULL);
        ck_assert(!zeck_reader_wants_large_batches(plain));
    }
    ck_assert(zeck_reader_wants_large_batches(cramped));
    uint64_t one_by_one = cramped->cache.end - before;
    before = cramped->cache.end;
    zeck_batch(cramped, texts, COUNT, 0, ZECK_ASK_VALUE, answers, NULL);
    ck_assert_uint_lt(4 * (cramped->cache.end - before), one_by_one);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("sorted");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_add_checked_fixture(tests, NULL, close_all);
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, a_sorted_batch_gives_the_plain_answers_in_order, 0, 4);
    tcase_add_loop_test(tests, heights_get_the_answers_of_their_texts, 0, 2);
    tcase_add_test(tests, only_a_cramped_reader_sorts_and_then_it_decodes_far_less);
    Suite *suite = suite_create("sorted");
    suite_add_tcase(suite, tests);
    return suite;
}
