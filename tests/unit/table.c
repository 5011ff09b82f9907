/* Opening and reading finished tables, sound and unsound. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "format/advice/advice.h"
#include "format/base/bytes.h"
#include "format/base/random.h"
#include "format/table/folder.h"
#include "format/table/header.h"
#include "format/table/table.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"

static struct game game;
static zeck_error error;

#define OK(call) ck_assert_msg((call) == ZECK_OK, "%s", error.message)
#define SAYS(words) ck_assert_msg(strstr(error.message, words), "%s", error.message)

static struct table_id identify(const char *name, uint32_t n, enum store store) {
    OK(game_parse(&game, name, &error));
    return (struct table_id){&game, n, store};
}

static void touch(const char *name) {
    ck_assert_int_eq(close(creat(name, 0666)), 0);
}

START_TEST(a_header_keeps_every_rule_of_every_game) {
    for (int v = 0; v < VARIANTS; v += 3) {
        game_init(&game, variant_numbered(v));
        struct table_id id = {&game, ZECK_MAX_TOTAL, (enum store)(v / 3 % 3)};
        struct summary summary = {.winner = 1, .positions = INT64_MAX, .losses = 1};
        for (int rule = 0; rule < game.rules && rule < SUMMARY_MAX_MOVES; rule++)
            summary.first_move[summary.first_moves++] = (zeck_move){(uint32_t)rule, 70000};
        uint8_t bytes[HEADER_MAX_SIZE];
        struct summary read = {0};
        OK(header_decode(id, bytes, header_encode(id, &summary, bytes), &read, &(enum codec){0},
                         &error));
        ck_assert(read.winner == 1 && read.positions == INT64_MAX && read.losses == 1);
        ck_assert_int_eq(read.first_moves, summary.first_moves);
        ck_assert_mem_eq(read.first_move, summary.first_move, sizeof read.first_move);
    }
}
END_TEST

/* With its checksum mended, so that the parser itself meets each size. */
START_TEST(a_header_of_any_other_size_is_refused) {
    struct table_id id = identify("quilt", 30, STORE_DEPTH);
    struct summary summary = {1, 9, 3, 2, {{0, 1}, {7, 1}}};
    uint8_t sound[HEADER_MAX_SIZE] = {0};
    size_t sound_size = header_encode(id, &summary, sound);
    for (size_t size = CHECKSUM_SIZE; size < sound_size + 9; size++) {
        uint8_t *bytes = malloc(size);
        uint8_t *end = mempcpy(bytes, sound, size - CHECKSUM_SIZE);
        bytes_put(&end, CHECKSUM_SIZE, crc32_z(0, bytes, size - CHECKSUM_SIZE));
        ck_assert_int_eq(header_decode(id, bytes, size, &summary, &(enum codec){0}, &error),
                         size == sound_size ? ZECK_OK : ZECK_DAMAGED);
        free(bytes);
    }
}
END_TEST

START_TEST(the_richest_file_answers_and_its_damage_is_not_hidden) {
    struct table *table = NULL;
    struct table_id id = identify("reversed", 20, STORE_SUMMARY);
    for (struct table_id built = id; built.store <= STORE_DEPTH; built.store++) {
        ck_assert_int_eq(table_search(ONE_FOLDER("."), built, TABLE_PROBE, &table, NULL),
                         ZECK_NOT_COVERED);
        reference_free(solved_write(built, 1000));
        OK(table_search(ONE_FOLDER("."), id, TABLE_PROBE, &table, &error));
        ck_assert_int_eq(table_identity(table).store, built.store);
        table_close(table);
    }
    touch("reversed-20.depth.zdb");
    ck_assert_int_eq(table_search(ONE_FOLDER("."), id, TABLE_PROBE, &table, &error), ZECK_DAMAGED);
    SAYS("./reversed-20.depth.zdb is empty; it hides ./reversed-20.outcome.zdb");
}
END_TEST

START_TEST(a_listing_holds_only_canonical_names_in_order) {
    static const char *const names[] = {
        "reversed-10.depth.zdb",   "reversed-10.summary.zdb",       "reversed-9.outcome.zdb",
        "c2k1-misere-3.depth.zdb", "reversed-9.depth.zdb.part",     "reversed-09.depth.zdb",
        "Reversed-9.depth.zdb",    "reversed-0.depth.zdb",          "c1k1-9.depth.zdb",
        "reversed-9.zdb",          "reversed-4294967305.depth.zdb", "notes"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        touch(names[i]);
    struct listing listing;
    OK(folders_list(ONE_FOLDER("."), LIST_TABLES, &listing, &error));
    ck_assert_uint_eq(listing.count, 4);
    for (size_t t = 0; t < listing.count; t++) {
        char name[TABLE_NAME_SIZE];
        game_init(&game, listing.table[t].variant);
        table_name((struct table_id){&game, listing.table[t].n, listing.table[t].store}, name);
        ck_assert_str_eq(name, names[3 - t]);
    }
    listing_free(&listing);
}
END_TEST

START_TEST(advice_gives_a_whole_command_or_none) {
    struct table_id id = identify("accelerated", 100, STORE_OUTCOME);
    ck_assert_int_eq(advise_missing(ONE_FOLDER(DEFAULT_FOLDER), id, &error), ZECK_NOT_COVERED);
    ck_assert_str_eq(error.message, "no table for accelerated n=100 (97075 positions) in "
                                    "./zeck-tables; run: zeck-build -g accelerated 100");
    advise_missing(ONE_FOLDER("it's $HOME"), id, &error);
    SAYS("accelerated 100 -d 'it'\\''s $HOME'");
    error_write(&error, "has a hole");
    advise_on_file((struct fault){.folder = "-x", .id = id, .identified = true}, ZECK_DAMAGED,
                   &error);
    SAYS("rm -f ./-x/accelerated-100.outcome.zdb && zeck-build -g accelerated 100 -d ./-x");

    char folder[900] = "";
    memset(folder, 'a', sizeof folder - 1);
    error_write(&error, "is empty");
    advise_on_file((struct fault){.folder = folder, .id = id}, ZECK_DAMAGED, &error);
    ck_assert_ptr_null(strstr(error.message, "rm "));
    SAYS("accelerated-100.outcome.zdb is empty");

    id.n = 100000;
    ck_assert_int_eq(advise_missing(ONE_FOLDER("."), id, &error), ZECK_NOT_COVERED);
    ck_assert_ptr_null(strstr(error.message, "zeck-build"));
    SAYS("past the limit");
}
END_TEST

/* Returns whether every value could be read. None that can may be wrong. */
static bool probe_all(struct table_id id, struct decoder *decoder, const uint16_t *right) {
    struct table *table = NULL;
    zeck_status status = table_open(".", id, TABLE_PROBE, &table, &error);
    bool whole = status == ZECK_OK;
    for (uint64_t index = 0; table && index < table_summary(table)->positions; index++) {
        static uint16_t values[FRAME_DEPTHS];
        struct frame frame;
        zeck_status read = table_locate(table, index, &frame, &error);
        if (read == ZECK_OK)
            read = table_decode(table, decoder, &frame, values, &error);
        if (read == ZECK_OK ? values[index - frame.first] != right[index] : read != ZECK_DAMAGED)
            ck_abort_msg("index %d gave status %d", (int)index, read);
        whole &= read == ZECK_OK;
    }
    table_close(table);
    ck_assert(status == ZECK_OK || status == ZECK_DAMAGED);
    return whole;
}

/* What verify does. */
static bool scan_all(struct table_id id, struct decoder *decoder, uint16_t *values) {
    struct table *table = NULL;
    bool sound =
        table_open(".", id, TABLE_SCAN, &table, &error) == ZECK_OK &&
        table_check_pages(table, &error) == ZECK_OK &&
        table_read(table, decoder, 0, table_summary(table)->positions, values, &error) == ZECK_OK;
    table_close(table);
    return sound;
}

/* Ranges of three positions give the tree a branch page, and leave the file mostly tree. */
START_TEST(no_flipped_bit_gives_a_wrong_value_or_escapes_a_scan) {
    struct table_id id = identify("classic", 30, STORE_DEPTH);
    reference_free(solved_write(id, 3));
    struct decoder *decoder = NULL;
    static uint16_t right[FRAME_DEPTHS];
    static uint16_t scanned[FRAME_DEPTHS];
    OK(decoder_open(&decoder, index_for(id), &error));
    ck_assert(scan_all(id, decoder, right) && probe_all(id, decoder, right));

    int file = open("classic-30.depth.zdb", O_RDWR);
    uint64_t pages = (uint64_t)lseek(file, 0, SEEK_END) / 4096;
    int harmful = 0;
    for (uint64_t seed = 11, round = 0; round < 1500; round++) {
        uint64_t within = round % 3 ? random_below(&seed, 160) : random_below(&seed, 4096);
        off_t at =
            (off_t)(random_below(&seed, pages) * 4096 + (round % 2 ? within : 4095 - within));
        uint8_t byte = 0;
        ck_assert_int_eq(pread(file, &byte, 1, at), 1);
        ck_assert_int_eq(pwrite(file, &(uint8_t){byte ^ 1U << random_below(&seed, 8)}, 1, at), 1);
        if (!probe_all(id, decoder, right)) {
            ck_assert_msg(!scan_all(id, decoder, scanned), "byte %ld", (long)at);
            harmful++;
        }
        ck_assert_int_eq(pwrite(file, &byte, 1, at), 1);
    }
    ck_assert_int_gt(harmful, 300);
    close(file);
    decoder_close(decoder);
}
END_TEST

Suite *test_suite(void) {
    TCase *cases = tcase_create("table");
    tcase_add_checked_fixture(cases, scratch_enter, scratch_leave);
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, a_header_keeps_every_rule_of_every_game);
    tcase_add_test(cases, a_header_of_any_other_size_is_refused);
    tcase_add_test(cases, the_richest_file_answers_and_its_damage_is_not_hidden);
    tcase_add_test(cases, a_listing_holds_only_canonical_names_in_order);
    tcase_add_test(cases, advice_gives_a_whole_command_or_none);
    tcase_add_test(cases, no_flipped_bit_gives_a_wrong_value_or_escapes_a_scan);
    Suite *suite = suite_create("table");
    suite_add_tcase(suite, cases);
    return suite;
}
