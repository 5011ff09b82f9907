/* Many threads store into, save and read back one part, for ThreadSanitizer to watch. */
#include <stdlib.h>
#include <string.h>

#include "format/base/random.h"
#include "format/base/threads.h"
#include "format/game/score.h"
#include "format/part/journal.h"
#include "format/part/part.h"
#include "format/table/table.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* Each builder stores every other range, and fills two chunks and more. */
enum { THREADS = 4, RANGES = 200, EACH = 5 * CHUNK_SIZE / RANGES / sizeof(uint16_t) };

struct builder {
    struct table_id id;
    struct part *part;
    int parity;
    atomic_int next, failures;
};

static void make_noise(uint64_t range, uint16_t *values) {
    for (size_t i = 0; i < EACH; i++)
        values[i] = (uint16_t)random_below(&range, DEPTH_LIMIT);
}

static bool do_range(struct builder *builder, struct part_worker *worker, int thread,
                     uint64_t range) {
    static uint16_t buffers[THREADS][2][EACH]; /* the sanitizer leaves a thread little stack */
    uint16_t *values = buffers[thread][0];
    uint16_t *loaded = buffers[thread][1];
    make_noise(range, values);
    if (part_holds(builder->part, range * EACH))
        return part_load(worker, range * EACH, EACH, loaded, NULL) == ZECK_OK &&
               memcmp(loaded, values, EACH * sizeof *values) == 0;
    if (range == RANGES - 2 * THREADS && part_save(builder->part, NULL) != ZECK_OK)
        return false;
    return (int)(range % 2) != builder->parity ||
           worker_store(worker, builder->id, range * EACH, EACH, 1, values) == ZECK_OK;
}

static void work(void *context, int thread) {
    struct builder *builder = context;
    struct part_worker *worker = NULL;
    builder->failures += worker_open(builder->part, builder->id, &worker) != ZECK_OK;
    for (int range = 0; worker && (range = builder->next++) < RANGES;)
        builder->failures += !do_range(builder, worker, thread, (uint64_t)range);
    part_worker_close(worker);
}

static struct part *store_half(struct table_id id, int parity) {
    struct builder builder = {.id = id, .parity = parity};
    ck_assert_int_eq(part_open(".", id, &builder.part, NULL, NULL), ZECK_OK);
    ck_assert_int_eq(part_select(builder.part, (struct range_filter){0}, NULL), ZECK_OK);
    ck_assert_uint_eq(part_held_losses(builder.part), parity * RANGES / 2);
    ck_assert_int_eq(threads_run(THREADS, work, &builder, NULL), ZECK_OK);
    ck_assert_int_eq(builder.failures, 0);
    return builder.part;
}

START_TEST(threads_share_a_fresh_part_and_a_resumed_one) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, "classic", NULL), ZECK_OK);
    struct table_id id = {&game, 250, STORE_DEPTH};
    ck_assert_uint_ge(index_positions(index_for(id), id.n), (uint64_t)RANGES * EACH);
    struct part *part = store_half(id, 0);
    ck_assert_int_eq(part_save(part, NULL), ZECK_OK);
    part_close(part);

    part = store_half(id, 1);
    struct summary summary = {.winner = 2, .positions = (uint64_t)RANGES * EACH};
    ck_assert_int_eq(part_finish(part, &summary, NULL), ZECK_OK);
    ck_assert_int_eq(part_publish(part, NULL), ZECK_OK);
    part_close(part);

    struct table *table = NULL;
    struct decoder *decoder = NULL;
    ck_assert_int_eq(table_open(".", id, TABLE_SCAN, &table, NULL), ZECK_OK);
    ck_assert_int_eq(decoder_open(&decoder, index_for(id), NULL), ZECK_OK);
    for (uint64_t range = 0; range < RANGES; range++) {
        static uint16_t read[EACH];
        static uint16_t expected[EACH];
        make_noise(range, expected);
        ck_assert_int_eq(table_read(table, decoder, range * EACH, EACH, read, NULL), ZECK_OK);
        ck_assert(memcmp(read, expected, sizeof read) == 0);
    }
    decoder_close(decoder);
    table_close(table);
}
END_TEST

Suite *test_suite(void) {
    TCase *cases = tcase_create("part_threads");
    tcase_add_checked_fixture(cases, scratch_enter, scratch_leave);
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, threads_share_a_fresh_part_and_a_resumed_one);
    Suite *suite = suite_create("part_threads");
    suite_add_tcase(suite, cases);
    return suite;
}
