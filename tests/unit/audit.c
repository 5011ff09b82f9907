/* verify must catch a builder's mistakes too, which come with sound checksums. */

#include <string.h>

#include "format/base/random.h"
#include "format/game/moves.h"
#include "tests/support/forged.h"
#include "tests/support/scratch.h"
#include "tests/support/solved.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/db/verify/audit.h"
#include "tools/db/verify/referee.h"

static struct game game;
static struct table_id id;
static struct summary summary;
static uint16_t values[1 << 19];
static uint64_t positions;
static uint32_t frame = 100; /* how many positions write_changed_table puts in each */
static int threads = 2;
static zeck_error error;

#define OK(call) ck_assert_msg((call) == ZECK_OK, "%s", error.message)

static zeck_status audit(bool rules, uint64_t sample) {
    struct request request = {.rules = rules, .sample = sample, .threads = threads};
    struct progress progress;
    progress_start(&progress, 1, "positions", true);
    return audit_table(&request, ".", id, &progress, &error);
}

/* Opens the table for the plain check. */
struct opened {
    struct table *table;
    struct index index;
    struct referee referee;
};

static void open_table(struct opened *opened) {
    OK(table_open(".", id, TABLE_SCAN, &opened->table, &error));
    OK(index_init(&opened->index, &game, id.n, &error));
    OK(referee_open(&opened->referee, opened->table, &opened->index, 4 << 20, &error));
}

static void close_table(struct opened *opened) {
    referee_close(&opened->referee);
    index_free(&opened->index);
    table_close(opened->table);
}

static void load_true_table(const char *name, uint32_t n, enum store store) {
    OK(game_parse(&game, name, &error));
    id = (struct table_id){&game, n, store};
    reference_free(solved_write(id, 1 << 20));
    struct opened opened;
    open_table(&opened);
    summary = *table_summary(opened.table);
    positions = store_has_values(store) ? summary.positions : 0;
    ck_assert_uint_le(values_size(store, positions), sizeof values);
    OK(table_read(opened.table, opened.referee.decoder, 0, positions, values, &error));
    close_table(&opened);
}

static void write_changed_table(void) {
    forged_write(id, &summary, values, positions, frame);
}

static bool is_loss(uint64_t at) {
    return decoded_value(&game, id.store, values, at).outcome == ZECK_LOSS;
}

/* Flips an outcome, or these bits of a depth, and keeps the summary's count of losses true to it.
 */
static void flip(uint64_t at, uint16_t bits) {
    summary.losses -= is_loss(at);
    if (store_has_depths(id.store))
        values[at] ^= bits;
    else
        ((uint8_t *)values)[at / 8] ^= (uint8_t)(1U << at % 8);
    summary.losses += is_loss(at);
}

static void expect_fault(bool rules, uint64_t sample, const char *words) {
    ck_assert_int_eq(audit(rules, sample), ZECK_DAMAGED);
    ck_assert_msg(strstr(error.message, words), "'%s' lacks '%s'", error.message, words);
}

static zeck_position first_position(void) {
    zeck_position position = {.n = id.n};
    position_fill_greedily(&game, game_top_bin(&game, id.n), id.n, &position);
    return position;
}

static zeck_error first_fault_by_plain_check(void) {
    struct opened opened;
    open_table(&opened);
    zeck_error fault;
    zeck_position position = first_position();
    while (referee_check_position(&opened.referee, &position, &fault) == ZECK_OK)
        if (!position_next(&game, &position))
            ck_abort_msg("the plain check passes a wrong table of %s", game.name);
    close_table(&opened);
    ck_assert_msg(strstr(fault.message, "breaks the rules"), "%s", fault.message);
    return fault;
}

static void expect_refusal_of(uint64_t at, uint16_t bits) {
    flip(at, bits);
    write_changed_table();
    zeck_error first = first_fault_by_plain_check();
    expect_fault(true, 0, first.message);
    flip(at, bits);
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

/* Each has rows that are longer than a word, or some thousands of positions. */
static const struct {
    const char *name;
    uint32_t n;
} games[] = {{"classic", 52},
             {"reversed", 56},
             {"accelerated", 44},
             {"reversed-accelerated", 45},
             {"classic-misere", 47},
             {"reversed-misere", 50},
             {"accelerated-c1k2-misere", 60},
             {"reversed-accelerated-misere", 41},
             {"quilt", 27},
             {"quilt", 34},
             {"quilt-misere", 27},
             {"quilt-misere", 34},
             {"accelerated-quilt", 27},
             {"accelerated-quilt-misere", 34},
             {"reversed-bins3-misere", 150},
             {"reversed-c2k1", 130},
             {"accelerated-c3k2-misere", 140},
             {"reversed-accelerated-c2k3", 100},
             {"c9k9", 2400},
             {"reversed-c7k1-misere", 900}};
enum { GAMES = sizeof games / sizeof *games, WRONG_VALUES = 1000 };

/* So many outcomes, and as many depths. */
START_TEST(single_wrong_values_are_refused_where_the_plain_check_first_fails) {
    load_true_table(games[_i / 2].name, games[_i / 2].n, _i % 2 ? STORE_DEPTH : STORE_OUTCOME);
    uint64_t seed = (uint64_t)_i;
    for (int trial = 0; trial < WRONG_VALUES / GAMES; trial++) {
        frame = 200 + (uint32_t)random_below(&seed, 3000);
        uint64_t at =
            trial < 2 ? (uint64_t)trial * (positions - 1) : random_below(&seed, positions);
        expect_refusal_of(at, (uint16_t)(1U << random_below(&seed, 16)));
    }
    write_changed_table();
    OK(audit(true, 0));
}
END_TEST

START_TEST(each_wrong_end_and_last_resort_is_refused) {
    load_true_table(games[_i / 2].name, games[_i / 2].n, _i % 2 ? STORE_DEPTH : STORE_OUTCOME);
    int ends = 0;
    int last_resorts = 0;
    zeck_position position = first_position();
    for (uint64_t at = 0; at < positions; at++, position_next(&game, &position)) {
        zeck_move legal[GAME_MAX_RULES];
        bool end = position_legal_rules(&game, &position, legal) == 0;
        if (!end && !game.rule[legal[0].rule].last_resort)
            continue;
        ends += end;
        last_resorts += !end;
        expect_refusal_of(at, 1);
        expect_refusal_of(at, 2);
    }
    ck_assert_int_gt(ends, 0);
    ck_assert(last_resorts > 0 || !game.variant.quilt);
}
END_TEST

/* Every value follows from its successors, and only the ends are wrong. */
START_TEST(outcomes_of_normal_play_are_refused_for_misere_and_the_reverse) {
    load_true_table(games[_i].name, games[_i].n, STORE_OUTCOME);
    struct variant other = game.variant;
    other.misere = !other.misere;
    game_init(&game, other);
    write_changed_table();
    zeck_error first = first_fault_by_plain_check();
    expect_fault(true, 0, first.message);
}
END_TEST

/* The table is several tasks long. */
START_TEST(the_first_of_many_faults_is_named_whatever_the_threads) {
    load_true_table(_i ? "reversed" : "classic", 130, STORE_DEPTH);
    frame = 8000;
    uint64_t seed = 1;
    for (uint64_t at = positions - 1; at > 40000; at -= 1 + random_below(&seed, 40000)) {
        flip(at, 2);
        write_changed_table();
        zeck_error first = first_fault_by_plain_check();
        for (threads = 1; threads <= 4; threads++)
            expect_fault(true, 0, first.message);
    }
}
END_TEST

START_TEST(without_the_rules_only_the_count_of_losses_is_checked) {
    load_true_table("accelerated", 40, (enum store)_i);
    uint64_t losses = summary.losses;
    flip(320, 1);
    write_changed_table();
    OK(audit(false, 0));

    summary.losses = losses;
    write_changed_table();
    expect_fault(false, 0, "losses");

    flip(320, 1);
    write_changed_table();
    expect_fault(true, 0, "losses");
}
END_TEST

START_TEST(a_sample_catches_widespread_faults) {
    load_true_table("accelerated", 40, STORE_DEPTH);
    for (int i = 400; i < 600; i++)
        values[i] += 2 * i;
    write_changed_table();
    expect_fault(true, 200, "has depth");
}
END_TEST

START_TEST(a_wrong_summary_is_caught) {
    load_true_table("accelerated", 40, (enum store)_i);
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
    tcase_add_loop_test(cases, single_wrong_values_are_refused_where_the_plain_check_first_fails, 0,
                        2 * GAMES);
    tcase_add_loop_test(cases, each_wrong_end_and_last_resort_is_refused, 0, 2 * GAMES);
    tcase_add_loop_test(cases, outcomes_of_normal_play_are_refused_for_misere_and_the_reverse, 0,
                        GAMES);
    tcase_add_loop_test(cases, the_first_of_many_faults_is_named_whatever_the_threads, 0, 2);
    tcase_add_loop_test(cases, without_the_rules_only_the_count_of_losses_is_checked, STORE_OUTCOME,
                        STORE_DEPTH + 1);
    tcase_add_test(cases, a_sample_catches_widespread_faults);
    tcase_add_loop_test(cases, a_wrong_summary_is_caught, STORE_SUMMARY, STORE_DEPTH + 1);
    Suite *suite = suite_create("audit");
    suite_add_tcase(suite, cases);
    return suite;
}
