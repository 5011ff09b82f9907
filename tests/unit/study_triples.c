/* Triples against the reference solver, and Build-Up against a memoised search on top of it. */
#include <stdlib.h>
#include <string.h>

#include "format/game/moves.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/study/compute/build_up.h"

static const char *const names[] = {"reversed",
                                    "reversed-misere",
                                    "reversed-accelerated",
                                    "reversed-accelerated-misere",
                                    "reversed-c1k2",
                                    "reversed-accelerated-c2k1",
                                    "reversed-c3k2-misere"};

enum { LARGEST_N = 26 };

struct search {
    struct game game;
    reference_table *solution;
    char known[LARGEST_N + 1][LARGEST_N + 1][LARGEST_N + 1]; /* 0, or 1 + whether it is a loss */
};

static zeck_position with_piece(const struct game *game, zeck_position down, int bin) {
    down.height[bin]++;
    down.n += game->value[bin];
    return down;
}

static bool is_loss(struct search *search, zeck_position down) {
    if (down.n > search->solution->rules.n)
        return false;
    if (down.n == search->solution->rules.n)
        return reference_look_up(search->solution, down.height).loss;
    char *known = &search->known[down.height[1]][down.height[2]][down.height[3]];
    if (!*known) {
        bool wins = false;
        for (int bin = 1; bin <= 3; bin++)
            wins |= is_loss(search, with_piece(&search->game, down, bin));
        *known = wins ? 1 : 2;
    }
    return *known == 2;
}

static void compare_build_up(struct search *search, const zeck_position *down) {
    const struct game *game = &search->game;
    uint32_t n = search->solution->rules.n;
    struct build_up got;
    ck_assert_int_eq(build_up_solve(game, n, down, NULL, &got, NULL), ZECK_OK);
    bool loss = is_loss(search, *down);
    int mover = 1 + (int)(down->height[1] + down->height[2] + down->height[3]) % 2;
    bool agrees = got.mover == mover && (got.winner == mover) == !loss;
    int pieces = 0;
    for (int bin = 1; bin <= 3; bin++)
        if (is_loss(search, with_piece(game, *down, bin)))
            agrees &= got.piece[pieces++] == game->value[bin];
    if (!agrees || pieces != got.pieces || (down->n < n && got.moves > 0))
        ck_abort_msg("%s n=%u from %u,%u,%u", game->name, n, down->height[1], down->height[2],
                     down->height[3]);
}

static void compare_triple(struct search *search, const struct triples *triples,
                           const zeck_position *triple) {
    zeck_move move[TRIPLE_RULES];
    int count = triple_winning_moves(triples, triple, move);
    int found = 0;
    bool agrees = triple_is_loss(triples, triple) == is_loss(search, *triple);
    struct successors walk;
    for (successors_start(&walk, &search->game, triple); successors_next(&walk);)
        if (is_loss(search, walk.position))
            agrees &= found < count && memcmp(&move[found++], &walk.move, sizeof *move) == 0;
    if (!agrees || found != count)
        ck_abort_msg("%s at %u,%u,%u", search->game.name, triple->height[1], triple->height[2],
                     triple->height[3]);
}

static void compare(struct search *search, uint32_t n) {
    const struct game *game = &search->game;
    struct triples triples;
    ck_assert_int_eq(triples_solve(&triples, game, n, NULL, NULL), ZECK_OK);
    uint64_t count = 0;
    zeck_position triple = triple_first(n);
    do {
        compare_triple(search, &triples, &triple);
        count++;
    } while (triple_next(game, &triple));
    triples_free(&triples);
    for (uint32_t c = 0; c * game->value[3] <= n; c++)
        count -= (n - c * game->value[3]) / game->value[2] + 1;
    ck_assert_uint_eq(count, 0);

    for (uint32_t total = 0; total <= n; total++) {
        zeck_position down = triple_first(total);
        do
            compare_build_up(search, &down);
        while (triple_next(game, &down));
    }
}

START_TEST(every_triple_and_every_build_up_position_agrees) {
    static struct search search;
    ck_assert_int_eq(game_parse(&search.game, names[_i], NULL), ZECK_OK);
    for (uint32_t n = 1; n <= LARGEST_N; n++) {
        memset(search.known, 0, sizeof search.known);
        search.solution = reference_solve(variant_for_reference(search.game.variant), n);
        compare(&search, n);
        reference_free(search.solution);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("study_triples");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, every_triple_and_every_build_up_position_agrees, 0,
                        sizeof names / sizeof *names);
    Suite *suite = suite_create("study_triples");
    suite_add_tcase(suite, tests);
    return suite;
}
