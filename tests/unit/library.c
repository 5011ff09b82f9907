/* What zeck.h promises about arguments, failures and tables that come and go. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "query/reader.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"

static zeck_database *database;
static const zeck_game *game;
static zeck_reader *reader;
static zeck_error error;

static void open_reader(void) {
    ck_assert_int_eq(zeck_open(".", "Accelerated", &database, &error), ZECK_OK);
    ck_assert_int_eq(zeck_reader_open(database, ZECK_DEFAULT_CACHE, &reader, &error), ZECK_OK);
    game = zeck_database_game(database);
}

static void close_reader(void) {
    zeck_reader_close(reader);
    zeck_close(database);
}

static void build(uint32_t n, enum store store) {
    reference_free(solved_write((struct table_id){&game->rules, n, store}, 1000));
}

static zeck_position parsed(const char *text) {
    zeck_position position;
    ck_assert_int_eq(zeck_parse_position(game, text, ZECK_LIST_REFUSED, &position, NULL), ZECK_OK);
    return position;
}

static zeck_status probe(const char *text, zeck_value *value) {
    zeck_position position = parsed(text);
    return zeck_probe(reader, &position, value, &error);
}

START_TEST(a_failed_open_leaves_no_handle) {
    zeck_game *no_game = (zeck_game *)game;
    zeck_database *no_database = database;
    ck_assert_int_eq(zeck_game_open("chess", &no_game, NULL), ZECK_BAD_INPUT);
    ck_assert_int_eq(zeck_open(".", "chess", &no_database, &error), ZECK_BAD_INPUT);
    ck_assert(!no_game && !no_database && strstr(error.message, "chess"));
    ck_assert_int_eq(zeck_open("", "classic", &no_database, NULL), ZECK_BAD_INPUT);
}
END_TEST

START_TEST(a_game_stands_alone) {
    zeck_game *quilt = NULL;
    ck_assert_int_eq(zeck_game_open("misere-QUILT", &quilt, NULL), ZECK_OK);
    ck_assert_str_eq(zeck_game_name(quilt), "quilt-misere");
    ck_assert_uint_eq(zeck_piece_value(quilt, 6), 7);
    ck_assert_uint_eq(zeck_piece_value(quilt, 0), 0);
    ck_assert_uint_eq(zeck_piece_value(quilt, 1000), 0);
    zeck_game_close(quilt);
}
END_TEST

START_TEST(unsound_positions_are_refused) {
    static const zeck_position unsound[] = {
        {0},
        {.n = 5, .height[1] = 4},
        {.n = 5, .height[1] = 6},
        {.n = 5, .height = {1, 5}},
        {.n = 5, .height = {[1] = 5, [4] = 1}},
        {.n = 5, .height = {[1] = 5, [ZECK_MAX_BIN] = 1}},
        {.n = 5, .height = {[1] = 3, [2] = (1U << 31) + 1}},
        /* The total is n + 2^64. */
        {.n = UINT32_MAX, .height = {[1] = 965100643, [45] = 3096136611, [46] = UINT32_MAX}},
    };
    build(5, STORE_DEPTH);
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++) {
        zeck_position position = unsound[i];
        zeck_value value;
        char text[ZECK_POSITION_TEXT_SIZE];
        size_t count = 0;
        ck_assert_int_eq(zeck_probe(reader, &position, &value, NULL), ZECK_BAD_INPUT);
        ck_assert_int_eq(zeck_print_position(game, &position, text, NULL), ZECK_BAD_INPUT);
        ck_assert_int_eq(zeck_legal_moves(game, &position, NULL, 0, &count, NULL), ZECK_BAD_INPUT);
        ck_assert_int_eq(zeck_play(game, &position, (zeck_move){0, 1}, NULL), ZECK_BAD_INPUT);
    }
}
END_TEST

START_TEST(legal_moves_are_counted_beyond_the_capacity) {
    zeck_position position = parsed("2+1^4");
    zeck_move moves[3] = {0};
    size_t count = 0;
    ck_assert_int_eq(zeck_legal_moves(game, &position, moves, 2, &count, NULL), ZECK_OK);
    ck_assert_uint_eq(count, 3);
    ck_assert_uint_eq(moves[2].times, 0);
    char text[ZECK_MOVE_TEXT_SIZE];
    ck_assert_int_eq(zeck_print_move(game, moves[1], text, NULL), ZECK_OK);
    ck_assert_str_eq(text, "2xC1");

    position = parsed("start:4000000000");
    ck_assert_int_eq(zeck_legal_moves(game, &position, NULL, 0, &count, NULL), ZECK_OK);
    ck_assert_uint_eq(count, 2000000000);
}
END_TEST

START_TEST(an_illegal_move_changes_nothing) {
    zeck_position position = parsed("2+1^4");
    zeck_move move;
    ck_assert_int_eq(zeck_parse_move(game, "3xC1", &move, NULL), ZECK_OK);
    ck_assert_int_eq(zeck_play(game, &position, move, &error), ZECK_BAD_INPUT);
    ck_assert_str_eq(error.message, "3xC1 is not a legal move in 2+1^4");
    ck_assert_int_eq(zeck_play(game, &position, (zeck_move){9999, 1}, NULL), ZECK_BAD_INPUT);
    move.times = 2;
    ck_assert_int_eq(zeck_play(game, &position, move, NULL), ZECK_OK);
    zeck_position next = parsed("2^3");
    ck_assert_mem_eq(&position, &next, sizeof next);
}
END_TEST

START_TEST(a_reader_finds_later_and_richer_tables) {
    zeck_value value;
    zeck_summary summary;
    ck_assert_int_eq(probe("start:10", &value), ZECK_NOT_COVERED);
    ck_assert_ptr_nonnull(
        strstr(error.message, "zeck-build -g accelerated 10 --store summary -d ."));
    build(10, STORE_SUMMARY);
    ck_assert_int_eq(zeck_summarize(reader, 10, &summary, NULL), ZECK_OK);
    ck_assert(summary.store == ZECK_STORE_SUMMARY && summary.winner == 1);
    ck_assert(summary.positions == 22 && summary.first_moves == 1);
    ck_assert_uint_eq(summary.first_move[0].times, 5);

    ck_assert_int_eq(probe("8+1^2", &value), ZECK_NOT_COVERED);
    build(10, STORE_OUTCOME);
    ck_assert_int_eq(probe("8+1^2", &value), ZECK_OK);
    ck_assert(value.outcome == ZECK_WIN && value.depth == ZECK_NO_DEPTH);
    build(10, STORE_DEPTH);
    zeck_reader_refresh(reader);
    ck_assert_int_eq(probe("8+1^2", &value), ZECK_OK);
    ck_assert(value.outcome == ZECK_WIN && value.depth == 1);
}
END_TEST

#define DEPTHS_OF_10 "accelerated-10.depth.zdb"

static void build_cut_short(void) {
    build(10, STORE_DEPTH);
    ck_assert_int_eq(truncate(DEPTHS_OF_10, 100), 0);
}

static void build_with_a_bad_frame(void) {
    static char bytes[1 << 17];
    build(10, STORE_DEPTH);
    int file = open(DEPTHS_OF_10, O_RDWR);
    char *zstd_magic = memmem(bytes, (size_t)read(file, bytes, sizeof bytes), "\x28\xB5\x2F", 3);
    ck_assert(zstd_magic && pwrite(file, "", 1, zstd_magic - bytes) == 1);
    close(file);
}

/* Every outcome stays true, but no two depths are one apart. */
static void build_against_the_rules(void) {
    reference_table *solution = reference_solve(variant_for_reference(game->rules.variant), 10);
    for (uint64_t i = 0; i < solution->positions; i++)
        solution->values[i] += 100 * i;
    solved_store((struct table_id){&game->rules, 10, STORE_DEPTH}, solution, 1000);
    reference_free(solution);
}

START_TEST(a_reader_finds_the_table_that_replaces_a_damaged_one) {
    void (*const build_damaged[])(void) = {build_cut_short, build_with_a_bad_frame,
                                           build_against_the_rules};
    build_damaged[_i]();
    zeck_position position = parsed("8+1^2");
    zeck_choice best;
    ck_assert_int_eq(zeck_best_move(reader, &position, &best, &error), ZECK_DAMAGED);
    ck_assert_int_eq(remove(DEPTHS_OF_10), 0);
    build(10, STORE_DEPTH);
    ck_assert_int_eq(zeck_best_move(reader, &position, &best, &error), ZECK_OK);
}
END_TEST

static void use_smallest_cache(void) {
    zeck_reader_close(reader);
    ck_assert_int_eq(zeck_reader_open(database, 0, &reader, &error), ZECK_OK);
}

/* Returns how many of them were refused as damaged. No other may be wrong. */
static int probe_every_position(uint32_t n, const reference_table *solution) {
    zeck_position position;
    index_unrank(&reader->index, n, 0, &position);
    int refused = 0;
    for (uint64_t i = 0; i < solution->positions; i++, position_next(&game->rules, &position)) {
        zeck_value value;
        zeck_status status = zeck_probe(reader, &position, &value, NULL);
        refused += status == ZECK_DAMAGED;
        if (status != ZECK_DAMAGED &&
            (status != ZECK_OK ||
             value.depth != reference_look_up(solution, position.height).depth))
            ck_abort_msg("position %d has status %d, or a wrong depth", (int)i, status);
    }
    return refused;
}

/* As cp does it. */
static void overwrite(const char *from, const char *to) {
    int source = open(from, O_RDONLY);
    int target = open(to, O_WRONLY | O_TRUNC);
    ck_assert_int_gt(sendfile(target, source, NULL, 1 << 30), 0);
    close(source);
    close(target);
}

/* The second time, the reader may keep no descriptor. */
START_TEST(an_open_table_may_be_overwritten_or_cut_short) {
    const char *name = "accelerated-85.depth.zdb";
    struct table_id id = {&game->rules, 85, STORE_DEPTH};
    reference_table *solution = solved_write(id, 333);
    ck_assert_int_eq(rename(name, "other layout"), 0);
    solved_store(id, solution, 1000);
    ck_assert(_i == 0 || setrlimit(RLIMIT_NOFILE, &(struct rlimit){12, 12}) == 0);
    use_smallest_cache();
    zeck_value value;
    ck_assert_int_eq(probe("start:85", &value), ZECK_OK);

    overwrite("other layout", name);
    ck_assert_int_eq(probe_every_position(85, solution), 0);
    ck_assert_int_eq(truncate(name, 8192), 0);
    ck_assert_int_gt(probe_every_position(85, solution), 0);
    overwrite("other layout", name);
    ck_assert_int_eq(probe_every_position(85, solution), 0);
    reference_free(solution);
}
END_TEST

START_TEST(readers_leave_most_descriptors_to_their_program) {
    enum { READERS = 40, TABLES = 30, LIMIT = 64 };
    for (uint32_t n = 1; n <= TABLES; n++)
        build(n, STORE_OUTCOME);
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){LIMIT, LIMIT}), 0);
    zeck_reader *readers[READERS];
    for (int r = 0; r < READERS; r++) {
        ck_assert_int_eq(zeck_reader_open(database, 0, &readers[r], NULL), ZECK_OK);
        for (uint32_t n = 1; n <= TABLES; n++) {
            zeck_value value;
            ck_assert_int_eq(zeck_probe(readers[r], &(zeck_position){n, {0, n}}, &value, NULL),
                             ZECK_OK);
        }
    }
    int unused = 0;
    for (int descriptor = 0; descriptor < LIMIT; descriptor++)
        unused += fcntl(descriptor, F_GETFD) < 0;
    ck_assert_int_ge(unused, LIMIT * 3 / 4);
    for (int r = 0; r < READERS; r++)
        zeck_reader_close(readers[r]);
}
END_TEST

START_TEST(a_batch_answers_each_position_by_itself) {
    enum { ROUNDS = 500, KINDS = 4 };
    static const char *const kinds[KINDS] = {"1+8+1", "8+4", "F5+F2", "start:11"};
    static const char *texts[ROUNDS * KINDS];
    static zeck_answer answers[ROUNDS * KINDS];
    for (int i = 0; i < ROUNDS * KINDS; i++)
        texts[i] = kinds[i % KINDS];
    build(10, STORE_DEPTH);
    ck_assert_int_eq(zeck_batch(reader, texts, ROUNDS * KINDS, ZECK_LIST_REFUSED,
                                ZECK_ASK_BEST_MOVE, answers, NULL),
                     ZECK_OK);
    for (const zeck_answer *answer = answers; answer < answers + ROUNDS * KINDS; answer += KINDS) {
        ck_assert_str_eq(answer[0].position, "8+1^2");
        ck_assert_str_eq(answer[0].move, "C1");
        ck_assert_str_eq(answer[0].next, "8+2");
        ck_assert(answer[0].status == ZECK_OK && answer[0].value.depth == 1 && !answer[0].message);
        ck_assert(answer[1].status == ZECK_BAD_INPUT && strstr(answer[1].message, "4 is no piece"));
        ck_assert(answer[2].status == ZECK_OK && !answer[2].move && !answer[2].next);
        ck_assert(answer[3].status == ZECK_NOT_COVERED && !answer[3].position);
    }
    ck_assert_int_eq(zeck_batch(reader, texts, 1, 0, ZECK_ASK_VALUE, answers, NULL), ZECK_OK);
    ck_assert(answers[0].value.outcome == ZECK_WIN && !answers[0].move);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("library");
    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_add_checked_fixture(tests, open_reader, close_reader);
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, a_failed_open_leaves_no_handle);
    tcase_add_test(tests, a_game_stands_alone);
    tcase_add_test(tests, unsound_positions_are_refused);
    tcase_add_test(tests, legal_moves_are_counted_beyond_the_capacity);
    tcase_add_test(tests, an_illegal_move_changes_nothing);
    tcase_add_test(tests, a_reader_finds_later_and_richer_tables);
    tcase_add_loop_test(tests, a_reader_finds_the_table_that_replaces_a_damaged_one, 0, 3);
    tcase_add_loop_test(tests, an_open_table_may_be_overwritten_or_cut_short, 0, 2);
    tcase_add_test(tests, readers_leave_most_descriptors_to_their_program);
    tcase_add_test(tests, a_batch_answers_each_position_by_itself);
    Suite *suite = suite_create("library");
    suite_add_tcase(suite, tests);
    return suite;
}
