/* Stores made-up values, so that every one is known, and reads them back. */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "format/base/bytes.h"
#include "format/base/random.h"
#include "format/game/score.h"
#include "format/part/journal.h"
#include "format/part/part.h"
#include "format/part/run_encoder.h"
#include "format/table/table.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const char *game_name = "classic";
static struct game game;
static struct table_id id;
static zeck_error error;
static int warnings;

#define OK(call) ck_assert_msg((call) == ZECK_OK, "%s", error.message)

/* Noise, which does not compress, so a few million depths fill several chunks. Two losses must not
 * be a move apart, and every move that the codec knows changes a parity. */
static void *make_values(uint64_t first, uint64_t count) {
    void *values = calloc(values_size(id.store, count), 1);
    zeck_position position;
    index_unrank(index_for(id), id.n, first, &position);
    for (uint64_t i = 0; i < count; i++, position_next(&game, &position)) {
        uint64_t noise = random_below(&(uint64_t){first + i}, DEPTH_LIMIT);
        uint32_t odd = position.height[2] | position.height[3] | position.height[4];
        if (id.store == STORE_DEPTH)
            ((uint16_t *)values)[i] = (uint16_t)noise;
        else
            ((uint8_t *)values)[i / 8] |= (uint8_t)((noise & ~odd & 1) << i % 8);
    }
    return values;
}

static void check_values(const uint8_t *values, uint64_t first, uint64_t count) {
    uint8_t *expected = make_values(first, count);
    ck_assert(memcmp(values, expected, values_size(id.store, count)) == 0);
    free(expected);
}

static void count_warning(void *context, const char *message) {
    (void)context;
    ck_assert_ptr_nonnull(strstr(message, ".zdb.part"));
    warnings++;
}

static struct part *open_part(enum store store) {
    OK(game_parse(&game, game_name, &error));
    id = (struct table_id){&game, 250, store};
    struct part *part = NULL;
    OK(part_open(".", id, &part, &(struct progress_hooks){.warn = count_warning}, &error));
    ck_assert_ptr_nonnull(part);
    OK(part_select(part, (struct range_filter){0}, &error));
    return part;
}

static zeck_status store_range(struct part *part, uint64_t first, uint64_t count) {
    struct part_worker *worker = NULL;
    void *values = make_values(first, count);
    zeck_status status = worker_open(part, id, &worker);
    if (status == ZECK_OK)
        status = worker_store(worker, id, first, count, count / 3, values);
    part_worker_close(worker);
    free(values);
    return status;
}

static void finish(struct part *part, uint64_t positions) {
    OK(part_finish(part, &(struct summary){.winner = 2, .positions = positions}, &error));
}

static void publish(struct part *part, uint64_t positions) {
    finish(part, positions);
    OK(part_publish(part, &error));
    part_close(part);
}

static void check_table(uint64_t positions, enum table_use use) {
    struct table *table = NULL;
    struct decoder *decoder = NULL;
    OK(table_open(".", id, use, &table, &error));
    OK(decoder_open(&decoder, index_for(id), &error));
    OK(table_check_pages(table, &error));
    void *values = malloc(values_size(id.store, positions));
    OK(table_read(table, decoder, 0, positions, values, &error));
    check_values(values, 0, positions);

    for (uint64_t seed = 1, round = 0; round < 40; round++) {
        uint64_t first = random_below(&seed, positions);
        uint64_t count = 1 + random_below(&seed, positions - first) % (round % 2 ? 20 : 300000);
        OK(table_read(table, decoder, first, count, values, &error));
        check_values(values, first, count);

        struct frame frame;
        OK(table_locate(table, first, &frame, &error));
        ck_assert(frame_holds(&frame, first));
        OK(table_decode(table, decoder, &frame, values, &error));
        check_values(values, frame.first, frame.count);
    }
    ck_assert_int_eq(table_read(table, decoder, positions, 1, values, &error), ZECK_DAMAGED);
    free(values);
    decoder_close(decoder);
    table_close(table);
}

/* Enough ranges for a tree with branches, and one long enough for several runs. */
START_TEST(ranges_of_any_size_in_any_order_come_back) {
    enum { RANGES = 700 };
    game_name = _i % 2 ? "reversed" : "classic";
    struct part *part = open_part(_i / 2 ? STORE_DEPTH : STORE_OUTCOME);
    uint64_t edge[RANGES + 1] = {0};
    for (uint64_t seed = 7, r = 0; r < RANGES; r++)
        edge[r + 1] = edge[r] + (r == 9 ? 2 * run_capacity(id.store) + 3
                                        : 1 + random_below(&seed, r % 20 ? 70 : 100000));
    for (int i = 0; i < RANGES; i++) {
        int r = i * 311 % RANGES;
        OK(store_range(part, edge[r], edge[r + 1] - edge[r]));
    }
    publish(part, edge[RANGES]);
    check_table(edge[RANGES], TABLE_PROBE);
    check_table(edge[RANGES], TABLE_SCAN);
}
END_TEST

START_TEST(a_saved_part_resumes_with_its_values_and_level) {
    struct part *part = open_part((enum store)_i);
    part_set_level(part, 5);
    OK(store_range(part, 1003, 100000));
    OK(part_save(part, &error));
    OK(store_range(part, 0, 1003));
    part_close(part);
    atomic_int stop = SIGINT;
    OK(part_open(".", id, &part, &(struct progress_hooks){.stop = &stop}, &error));
    ck_assert_ptr_null(part);
    ck_assert_int_eq(part_saved_level(".", id), 5);

    part = open_part((enum store)_i);
    ck_assert_int_eq(warnings, 0);
    ck_assert_int_eq(part_level(part), 5);
    ck_assert_uint_eq(part_held_losses(part), 100000 / 3);
    ck_assert(!part_holds(part, 1002) && part_holds(part, 1003) && part_holds(part, 101002));
    ck_assert(!part_holds(part, 101003));
    OK(store_range(part, 0, 1003));
    OK(part_save(part, &error));

    struct part_worker *worker = NULL;
    static uint16_t values[70001];
    OK(worker_open(part, id, &worker));
    OK(part_load(worker, 2000, 70001, values, &error));
    check_values((uint8_t *)values, 2000, 70001);
    part_worker_close(worker);
    publish(part, 101003);
    check_table(101003, TABLE_SCAN);
}
END_TEST

START_TEST(a_range_cut_by_a_commit_is_forgotten) {
    struct part *part = open_part(STORE_DEPTH);
    OK(store_range(part, 0, 10));
    OK(store_range(part, 10, CHUNK_SIZE / 2 + 1000));
    part_close(part);

    part = open_part(STORE_DEPTH);
    ck_assert(part_holds(part, 9) && !part_holds(part, 10));
    ck_assert_uint_eq(part_held_losses(part), 10 / 3);
    OK(store_range(part, 10, 500));
    publish(part, 510);
    check_table(510, TABLE_SCAN);
}
END_TEST

START_TEST(a_part_finished_but_not_renamed_is_finished_again) {
    struct part *part = open_part(STORE_OUTCOME);
    OK(store_range(part, 0, 500));
    OK(part_save(part, &error));
    OK(store_range(part, 500, 500));
    finish(part, 1000);
    part_close(part);

    part = open_part(STORE_OUTCOME);
    ck_assert(part_holds(part, 0) && part_holds(part, 999));
    ck_assert_uint_eq(part_held_losses(part), 2 * (500 / 3));
    publish(part, 1000);
    check_table(1000, TABLE_SCAN);
}
END_TEST

enum { COMMITS = 4, EACH = 2700, COMMIT_PAGES = 4, RANGES_A_COMMIT = 2 };
enum { SAVED_RANGES = COMMITS * RANGES_A_COMMIT };
enum { SAVED_SIZE = (META_PAGES + COMMITS * COMMIT_PAGES) * PAGE_BYTES };
static const char DEPTH_PART[] = "classic-250.depth.zdb.part";

static void save_commits(uint8_t bytes[SAVED_SIZE]) {
    struct part *part = open_part(STORE_DEPTH);
    for (uint64_t r = 0; r < SAVED_RANGES; r++) {
        OK(store_range(part, r * EACH, EACH));
        if ((r + 1) % RANGES_A_COMMIT == 0)
            OK(part_save(part, &error));
    }
    part_close(part);
    int file = open(DEPTH_PART, O_RDONLY);
    ck_assert_int_eq(lseek(file, 0, SEEK_END), SAVED_SIZE);
    ck_assert_int_eq(pread(file, bytes, SAVED_SIZE, 0), SAVED_SIZE);
    close(file);
}

static void write_part(const uint8_t *bytes, size_t size) {
    int file = open(DEPTH_PART, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    ck_assert_int_eq(write(file, bytes, size), size);
    close(file);
}

/* Finishes the part into a sound table, and returns how many ranges it had lost. */
static int resume_commits(void) {
    struct part *part = open_part(STORE_DEPTH);
    int lost = 0;
    for (uint64_t r = 0; r < SAVED_RANGES; r++) {
        if (!part_holds(part, r * EACH)) {
            OK(store_range(part, r * EACH, EACH));
            lost++;
        }
    }
    ck_assert_uint_eq(part_held_losses(part), (SAVED_RANGES - lost) * (EACH / 3));
    OK(part_save(part, &error));
    part_close(part);

    int told = warnings;
    part = open_part(STORE_DEPTH);
    ck_assert_int_eq(warnings, told);
    ck_assert_uint_eq(part_held_losses(part), SAVED_RANGES * (EACH / 3));
    publish(part, (uint64_t)SAVED_RANGES * EACH);
    check_table((uint64_t)SAVED_RANGES * EACH, TABLE_SCAN);
    ck_assert_int_eq(unlink("classic-250.depth.zdb"), 0);
    return lost;
}

/* Heads lie at the starts of pages, journals at their ends, and frames all over. */
START_TEST(a_flipped_bit_costs_at_most_its_commit_and_is_told) {
    static uint8_t bytes[SAVED_SIZE];
    save_commits(bytes);
    int outcomes[RANGES_A_COMMIT + 1] = {0};
    for (uint64_t seed = 3, round = 0; round < 150; round++) {
        size_t at =
            random_below(&seed, SAVED_SIZE / PAGE_BYTES) * PAGE_BYTES +
            (round % 2 ? random_below(&seed, 24) : PAGE_BYTES - 1 - random_below(&seed, 200));
        uint8_t bit = (uint8_t)(1U << random_below(&seed, 8));
        bytes[at] ^= bit;
        write_part(bytes, SAVED_SIZE);
        bytes[at] ^= bit;
        warnings = 0;
        int lost = resume_commits();
        ck_assert_int_le(lost, RANGES_A_COMMIT);
        ck_assert_msg(lost == 0 || warnings == 1, "byte %zu", at);
        outcomes[lost]++;
    }
    for (int lost = 0; lost <= RANGES_A_COMMIT; lost++)
        ck_assert_int_gt(outcomes[lost], 3);
}
END_TEST

START_TEST(a_part_cut_anywhere_keeps_its_whole_commits) {
    static uint8_t bytes[SAVED_SIZE];
    save_commits(bytes);
    for (int size = META_PAGES * PAGE_BYTES; size <= SAVED_SIZE; size += PAGE_BYTES / 2) {
        write_part(bytes, (size_t)size);
        int commits = (size / PAGE_BYTES - META_PAGES) / COMMIT_PAGES;
        ck_assert_int_eq(resume_commits(), SAVED_RANGES - commits * RANGES_A_COMMIT);
    }
    ck_assert_int_eq(warnings, 0);
}
END_TEST

START_TEST(a_blank_stretch_costs_only_the_commits_in_it) {
    static uint8_t bytes[SAVED_SIZE];
    save_commits(bytes);
    memset(bytes, 0, (size_t)(META_PAGES + 2 * COMMIT_PAGES) * PAGE_BYTES);
    write_part(bytes, SAVED_SIZE);
    ck_assert_int_eq(resume_commits(), 2 * RANGES_A_COMMIT);
    ck_assert_int_eq(warnings, 1);
}
END_TEST

/* Each byte of the label that follows the table's name is of its version, codec or machine. */
START_TEST(a_part_of_another_kind_is_set_aside) {
    static uint8_t bytes[SAVED_SIZE];
    save_commits(bytes);
    uint8_t *sum = bytes + (size_t)META_PAGES * PAGE_BYTES - CHECKSUM_SIZE;
    sum[-_i]++;
    size_t summed = JOURNAL_TAIL_SIZE - CHECKSUM_SIZE;
    bytes_put(&(uint8_t *){sum}, CHECKSUM_SIZE, crc32_z(0, sum - summed, summed));
    write_part(bytes, SAVED_SIZE);
    ck_assert_int_eq(resume_commits(), SAVED_RANGES);
    ck_assert_int_eq(warnings, 1);
    glob_t aside;
    struct stat file;
    ck_assert(glob("*.aside-*", 0, NULL, &aside) == 0 && stat(aside.gl_pathv[0], &file) == 0);
    ck_assert_int_eq(file.st_size, SAVED_SIZE);
    globfree(&aside);
}
END_TEST

/* As after a fault that spoilt one reading of the file, but not the next. */
START_TEST(a_range_that_is_also_there_in_pieces_counts_once) {
    struct part *part = open_part(STORE_DEPTH);
    OK(store_range(part, 0, 600));
    OK(store_range(part, 0, 200));
    OK(store_range(part, 200, 400));
    OK(part_save(part, &error));
    part_close(part);
    part = open_part(STORE_DEPTH);
    ck_assert_uint_eq(part_held_losses(part), 600 / 3);
    publish(part, 600);
    check_table(600, TABLE_SCAN);
}
END_TEST

START_TEST(a_gap_or_an_overlap_is_never_finished) {
    struct part *part = open_part(STORE_OUTCOME);
    OK(store_range(part, 0, 10));
    OK(store_range(part, _i ? 9 : 11, _i ? 11 : 9));
    ck_assert_int_eq(part_finish(part, &(struct summary){.winner = 1, .positions = 20}, &error),
                     ZECK_DAMAGED);
    part_close(part);
    ck_assert_int_ne(access("classic-250.outcome.zdb.part", F_OK), 0);
}
END_TEST

START_TEST(one_builder_holds_a_table_until_it_is_finished) {
    umask(027);
    struct part *part = open_part(STORE_OUTCOME);
    struct part *second = NULL;
    ck_assert_int_eq(part_open(".", id, &second, NULL, &error), ZECK_BUSY);
    OK(store_range(part, 0, 10));
    publish(part, 10);

    for (id.store = STORE_SUMMARY; id.store <= STORE_OUTCOME; id.store++) {
        OK(part_open(".", id, &second, NULL, &error));
        ck_assert_ptr_null(second);
    }
    ck_assert_int_ne(access("classic-250.outcome.zdb.part", F_OK), 0);
    ck_assert_int_ne(access("classic-250.summary.zdb.part", F_OK), 0);
    struct stat file;
    ck_assert_int_eq(stat("classic-250.outcome.zdb", &file), 0);
    ck_assert_int_eq(file.st_mode & 0777, 0640);
}
END_TEST

START_TEST(a_removed_part_is_neither_written_nor_published) {
    const char *path = "classic-250.outcome.zdb.part";
    struct summary summary = {.winner = 1, .positions = 20};
    struct part *part = open_part(STORE_OUTCOME);
    OK(store_range(part, 0, 10));
    OK(part_save(part, &error));
    OK(store_range(part, 10, 10));
    ck_assert_int_eq(unlink(path), 0);
    ck_assert_int_eq(part_finish(part, &summary, &error), ZECK_BUSY);
    ck_assert_ptr_nonnull(strstr(error.message, "was removed"));
    part_close(part);
    ck_assert_int_ne(access(path, F_OK), 0);
}
END_TEST

START_TEST(the_part_that_takes_a_removed_ones_name_is_left_alone) {
    struct part *removed = open_part(STORE_OUTCOME);
    OK(store_range(removed, 0, 10));
    finish(removed, 10);
    ck_assert_int_eq(unlink("classic-250.outcome.zdb.part"), 0);

    struct part *part = open_part(STORE_OUTCOME);
    ck_assert_int_eq(part_publish(removed, &error), ZECK_BUSY);
    part_close(removed);
    OK(store_range(part, 0, 20));
    publish(part, 20);
    check_table(20, TABLE_SCAN);
}
END_TEST

START_TEST(a_full_disk_keeps_what_was_committed) {
    struct part *part = open_part(STORE_DEPTH);
    OK(store_range(part, 0, 1000));
    OK(part_save(part, &error));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, usual.rlim_max});
    OK(store_range(part, 1000, 100000));
    ck_assert_int_eq(part_save(part, &error), ZECK_SYSTEM);
    ck_assert_ptr_nonnull(strstr(error.message, "cannot write"));
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert_int_eq(part_save(part, &error), ZECK_SYSTEM);
    part_close(part);

    part = open_part(STORE_DEPTH);
    ck_assert(part_holds(part, 999) && !part_holds(part, 1000));
    OK(store_range(part, 1000, 100000));
    publish(part, 101000);
    check_table(101000, TABLE_SCAN);
}
END_TEST

Suite *test_suite(void) {
    TCase *cases = tcase_create("part");
    tcase_add_checked_fixture(cases, scratch_enter, scratch_leave);
    tcase_set_timeout(cases, 120);
    tcase_add_loop_test(cases, ranges_of_any_size_in_any_order_come_back, 0, 4);
    tcase_add_loop_test(cases, a_saved_part_resumes_with_its_values_and_level, STORE_OUTCOME,
                        STORE_DEPTH + 1);
    tcase_add_test(cases, a_range_cut_by_a_commit_is_forgotten);
    tcase_add_test(cases, a_part_finished_but_not_renamed_is_finished_again);
    tcase_add_test(cases, a_flipped_bit_costs_at_most_its_commit_and_is_told);
    tcase_add_test(cases, a_part_cut_anywhere_keeps_its_whole_commits);
    tcase_add_test(cases, a_blank_stretch_costs_only_the_commits_in_it);
    tcase_add_loop_test(cases, a_part_of_another_kind_is_set_aside, 1, 12);
    tcase_add_test(cases, a_range_that_is_also_there_in_pieces_counts_once);
    tcase_add_loop_test(cases, a_gap_or_an_overlap_is_never_finished, 0, 2);
    tcase_add_test(cases, one_builder_holds_a_table_until_it_is_finished);
    tcase_add_test(cases, a_removed_part_is_neither_written_nor_published);
    tcase_add_test(cases, the_part_that_takes_a_removed_ones_name_is_left_alone);
    tcase_add_test(cases, a_full_disk_keeps_what_was_committed);
    Suite *suite = suite_create("part");
    suite_add_tcase(suite, cases);
    return suite;
}
