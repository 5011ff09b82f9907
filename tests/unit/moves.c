/* The move generator against the reference solver's, in every game. */
#include <string.h>

#include "format/base/random.h"
#include "format/game/index.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"

enum { MOST_TURNS = 2048 };

/* The turns that the generator offers in one position, which the reference then ticks off. */
struct offer {
    const struct game *game;
    int count, ticked;
    struct turn {
        zeck_move move;
        zeck_position next;
    } turn[MOST_TURNS];
};

static void tick_off(void *context, const reference_rule *rule, uint32_t repeats,
                     const uint32_t *heights) {
    struct offer *offer = context;
    for (const struct turn *turn = offer->turn; turn < offer->turn + offer->count; turn++) {
        if (turn->move.times != repeats ||
            memcmp(turn->next.height, heights, REFERENCE_BINS * sizeof *heights) != 0)
            continue;
        char name[MOVE_TEXT_SIZE];
        move_print(offer->game, (zeck_move){turn->move.rule, 1}, name);
        if (strcmp(name, rule->name) != 0)
            ck_abort_msg("%s calls %s by the name %s", offer->game->name, rule->name, name);
        offer->ticked++;
        return;
    }
    ck_abort_msg("%s lacks %u times %s", offer->game->name, repeats, rule->name);
}

static bool comes_before(zeck_move a, zeck_move b) {
    return a.rule < b.rule || (a.rule == b.rule && a.times < b.times);
}

static bool plays_and_unplays(const struct game *game, const zeck_position *from,
                              const struct turn *turn) {
    zeck_position position = *from;
    position_play(game, &position, turn->move);
    bool arrives = memcmp(&position, &turn->next, sizeof position) == 0;
    position_unplay(game, &position, turn->move);
    return arrives && memcmp(&position, from, sizeof position) == 0;
}

/* Counts the moves that move_is_legal accepts, trying each rule from no times to once too often. */
static int count_legal(const struct game *game, const zeck_position *position) {
    int count = 0;
    for (uint32_t r = 0; r <= (uint32_t)game->rules; r++) {
        count += move_is_legal(game, position, (zeck_move){r, 0});
        for (uint32_t times = 1; move_is_legal(game, position, (zeck_move){r, times}); times++)
            count++;
    }
    return count;
}

static void compare_turns(const struct game *game, const reference_rules *rules,
                          const zeck_position *position) {
    static struct offer offer;
    offer.game = game;
    offer.count = offer.ticked = 0;
    bool sound = true;
    struct successors walk;
    for (successors_start(&walk, game, position); successors_next(&walk); offer.count++) {
        struct turn *turn = &offer.turn[offer.count];
        *turn = (struct turn){walk.move, walk.position};
        sound = sound && plays_and_unplays(game, position, turn) &&
                (offer.count == 0 || comes_before(turn[-1].move, turn->move));
    }
    reference_turns(rules, position->height, tick_off, &offer);
    if (!sound || offer.ticked != offer.count || count_legal(game, position) != offer.count) {
        char text[POSITION_TEXT_SIZE];
        position_print(game, position, text);
        ck_abort_msg("%s offers the wrong moves in %s", game->name, text);
    }
}

/* A few pieces in any bins: unlike a uniform position, this reaches the high rules. */
static zeck_position scattered(const struct game *game, uint32_t largest, uint64_t *seed) {
    zeck_position position = {0};
    for (int bin = game_top_bin(game, largest); bin >= 1; bin--) {
        position.height[bin] = (uint32_t)random_below(seed, 2 * game->variant.c + 4);
        position.n += position.height[bin] * game->value[bin];
    }
    position.height[1]++;
    position.n++;
    return position;
}

START_TEST(random_positions_have_the_reference_moves) {
    uint64_t seed = 3;
    for (int v = 0; v < VARIANTS; v++) {
        struct game game;
        game_init(&game, variant_numbered(v));
        for (int trial = 0; trial < 12; trial++) {
            zeck_position position = scattered(&game, 2U << trial, &seed);
            reference_rules rules;
            reference_describe(variant_for_reference(game.variant), position.n, &rules);
            compare_turns(&game, &rules, &position);
        }
    }
}
END_TEST

/* The quilt's last resort and its several ends are too rare for a sample to find. */
static const char *const walked[] = {"classic", "reversed-accelerated", "quilt",
                                     "accelerated-quilt"};

START_TEST(every_small_position_has_the_reference_moves) {
    struct game game;
    ck_assert_int_eq(game_parse(&game, walked[_i], NULL), ZECK_OK);
    for (uint32_t n = 1; n <= 28; n++) {
        reference_rules rules;
        reference_describe(variant_for_reference(game.variant), n, &rules);
        zeck_position position = {.n = n, .height[1] = n};
        do
            compare_turns(&game, &rules, &position);
        while (position_previous(&game, &position));
    }
}
END_TEST

START_TEST(openings_are_the_reference_ones) {
    uint64_t seed = 4;
    for (int v = 0; v < VARIANTS; v++) {
        struct game game;
        game_init(&game, variant_numbered(v));
        uint32_t n = 1 + (uint32_t)random_below(&seed, 10000);
        reference_rules rules;
        reference_describe(variant_for_reference(game.variant), n, &rules);
        zeck_position expected = {.n = n}, opening;
        reference_start(&rules, expected.height);
        position_opening(&game, n, &opening);
        ck_assert_mem_eq(&opening, &expected, sizeof opening);
    }
}
END_TEST

struct parity {
    const struct game *game;
    const reference_table *table;
};

static void expect_outcome_from_depth(void *context, const uint32_t *heights) {
    const struct parity *parity = context;
    reference_value value = reference_look_up(parity->table, heights);
    ck_assert(depth_is_loss(parity->game, (unsigned)value.depth) == value.loss);
}

START_TEST(the_depth_tells_the_outcome) {
    struct game game;
    game_init(&game, variant_numbered(_i));
    reference_table *table = reference_solve(variant_for_reference(game.variant), 20);
    reference_positions(&table->rules, expect_outcome_from_depth, &(struct parity){&game, table});
    reference_free(table);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("moves");
    tcase_add_test(tests, random_positions_have_the_reference_moves);
    tcase_add_loop_test(tests, every_small_position_has_the_reference_moves, 0,
                        sizeof walked / sizeof *walked);
    tcase_add_test(tests, openings_are_the_reference_ones);
    tcase_add_loop_test(tests, the_depth_tells_the_outcome, 0, 8);
    Suite *suite = suite_create("moves");
    suite_add_tcase(suite, tests);
    return suite;
}
