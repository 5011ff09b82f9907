/* `make test-threads` runs this under ThreadSanitizer. */
#include <pthread.h>

#include "format/base/random.h"
#include "format/game/index.h"
#include "query/zeck.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"

enum { THREADS = 8, TABLES = 4, SMALLEST_N = 60, QUESTIONS = 3000 };

static zeck_database *database;
static struct index numbering;
static reference_table *solution[TABLES];

struct prober {
    pthread_t thread;
    uint64_t seed;
    int right;
};

static bool answers_rightly(zeck_reader *reader, uint64_t *seed) {
    uint32_t table = (uint32_t)random_below(seed, TABLES);
    zeck_position position;
    index_unrank(&numbering, SMALLEST_N + table, random_below(seed, solution[table]->positions),
                 &position);
    reference_value truth = reference_look_up(solution[table], position.height);

    char text[ZECK_POSITION_TEXT_SIZE];
    const char *texts[] = {text};
    zeck_answer answer;
    const zeck_choice *choices = NULL;
    size_t count = 0;
    return zeck_print_position(zeck_database_game(database), &position, text, NULL) == ZECK_OK &&
           zeck_batch(reader, texts, 1, 0, ZECK_ASK_BEST_MOVE, &answer, NULL) == ZECK_OK &&
           answer.status == ZECK_OK && (answer.value.outcome == ZECK_LOSS) == truth.loss &&
           answer.value.depth == (table % 2 ? truth.depth : ZECK_NO_DEPTH) &&
           zeck_ranked_moves(reader, &position, &choices, &count, NULL) == ZECK_OK &&
           (count == 0 || choices[0].value.outcome == answer.value.outcome);
}

/* Half the readers have the smallest cache, and so go on decoding frames throughout. */
static void *probe_at_random(void *argument) {
    struct prober *prober = argument;
    zeck_reader *reader = NULL;
    if (zeck_reader_open(database, prober->seed % 2 * ZECK_DEFAULT_CACHE, &reader, NULL) != ZECK_OK)
        return NULL;
    for (int i = 0; i < QUESTIONS; i++)
        prober->right += answers_rightly(reader, &prober->seed);
    zeck_reader_close(reader);
    return NULL;
}

START_TEST(eight_threads_share_one_database) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, "reversed", NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&numbering, &game, SMALLEST_N + TABLES, NULL), ZECK_OK);
    for (uint32_t t = 0; t < TABLES; t++) {
        struct table_id id = {&game, SMALLEST_N + t, t % 2 ? STORE_DEPTH : STORE_OUTCOME};
        solution[t] = solved_write(id, 700);
    }
    ck_assert_int_eq(zeck_open(".", game.name, &database, NULL), ZECK_OK);

    struct prober prober[THREADS];
    for (int i = 0; i < THREADS; i++) {
        prober[i] = (struct prober){.seed = (uint64_t)i};
        ck_assert_int_eq(pthread_create(&prober[i].thread, NULL, probe_at_random, &prober[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(prober[i].thread, NULL), 0);
        ck_assert_int_eq(prober[i].right, QUESTIONS);
    }
    zeck_close(database);
    index_free(&numbering);
    for (int t = 0; t < TABLES; t++)
        reference_free(solution[t]);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("threads");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, eight_threads_share_one_database);
    Suite *suite = suite_create("threads");
    suite_add_tcase(suite, tests);
    return suite;
}
