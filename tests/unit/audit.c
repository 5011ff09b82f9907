/* verify must catch a builder's mistakes too, which come with sound checksums. */
#include <string.h>
#include <unistd.h>

#include "format/part/part.h"
#include "format/table/table.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/db/audit.h"

static struct game game;
static struct table_id id;
static struct summary summary;
static uint16_t values[FRAME_DEPTHS];
static zeck_error error;

#define OK(call) ck_assert_msg((call) == ZECK_OK, "%s", error.message)

static zeck_status audit(bool rules, uint64_t sample) {
    struct request request = {.rules = rules, .sample = sample, .threads = 2};
    struct progress progress;
    progress_start(&progress, 1, "positions", true);
    return audit_table(&request, ".", id, &progress, &error);
}

static void load_true_table(enum store store) {
    OK(game_parse(&game, "accelerated", &error));
    id = (struct table_id){&game, 40, store};
    reference_free(solved_write(id, 100));
    struct table *table = NULL;
    struct decoder *decoder = NULL;
    OK(table_open(".", id, TABLE_SCAN, &table, &error));
    OK(decoder_open(&decoder, index_for(id), &error));
    summary = *table_summary(table);
    if (store != STORE_SUMMARY)
        OK(table_read(table, decoder, 0, summary.positions, values, &error));
    decoder_close(decoder);
    table_close(table);
}

static void write_changed_table(void) {
    char name[TABLE_NAME_SIZE];
    table_name(id, name);
    ck_assert_int_eq(unlink(name), 0);
    struct part *part = NULL;
    struct part_worker *worker = NULL;
    OK(part_open(".", id, &part, NULL, &error));
    OK(worker_open(part, id, &worker));
    if (id.store != STORE_SUMMARY)
        OK(worker_store(worker, id, 0, summary.positions, 0, values));
    OK(part_finish(part, &summary, &error));
    OK(part_publish(part, &error));
    part_worker_close(worker);
    part_close(part);
}

static void expect_fault(bool rules, uint64_t sample, const char *words) {
    ck_assert_int_eq(audit(rules, sample), ZECK_DAMAGED);
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
}

START_TEST(true_tables_of_every_kind_of_game_pass) {
    for (int v = 0; v < VARIANTS; v += v < 16 || v >= VARIANTS - 20 ? 1 : 41) {
        game_init(&game, variant_numbered(v));
        for (id = (struct table_id){&game, v % 5 ? 22 : 1, STORE_SUMMARY}; id.store <= STORE_DEPTH;
             id.store++) {
            reference_free(solved_write(id, 50));
            OK(audit(true, 0));
        }
    }
}
END_TEST

START_TEST(a_wrong_outcome_is_caught) {
    load_true_table(STORE_OUTCOME);
    uint64_t loss = 320; /* the codec cannot hold a false loss beside a true one */
    while (!values_loss(values, loss))
        loss++;
    ((uint8_t *)values)[loss / 8] ^= (uint8_t)(1U << loss % 8);
    write_changed_table();
    expect_fault(false, 0, "losses");

    summary.losses--;
    write_changed_table();
    OK(audit(false, 0));
    expect_fault(true, 0, "breaks the rules");
}
END_TEST

START_TEST(a_wrong_depth_is_caught) {
    load_true_table(STORE_DEPTH);
    values[320] += 2;
    write_changed_table();
    OK(audit(false, 0));
    expect_fault(true, 0, "has depth");

    for (int i = 400; i < 600; i++)
        values[i] += 2 * i;
    write_changed_table();
    expect_fault(true, 200, "has depth");
}
END_TEST

START_TEST(a_wrong_summary_is_caught) {
    load_true_table((enum store)_i);
    const struct summary right = summary;
    summary.winner = 3 - summary.winner;
    write_changed_table();
    expect_fault(false, 0, "winner or first moves");

    summary = right;
    summary.first_move[0].times += id.store == STORE_SUMMARY ? 100 : 1;
    write_changed_table();
    expect_fault(false, 0, "winner or first moves");

    summary = right;
    summary.positions--;
    write_changed_table();
    expect_fault(false, 0, "positions");
}
END_TEST

Suite *test_suite(void) {
    TCase *cases = tcase_create("audit");
    tcase_add_checked_fixture(cases, scratch_enter, scratch_leave);
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, true_tables_of_every_kind_of_game_pass);
    tcase_add_test(cases, a_wrong_outcome_is_caught);
    tcase_add_test(cases, a_wrong_depth_is_caught);
    tcase_add_loop_test(cases, a_wrong_summary_is_caught, STORE_SUMMARY, STORE_DEPTH + 1);
    Suite *suite = suite_create("audit");
    suite_add_tcase(suite, cases);
    return suite;
}
