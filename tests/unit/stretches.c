/* Stretches, against playing each move from each position. */
#include <string.h>

#include "format/base/random.h"
#include "format/game/moves.h"
#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/db/verify/stretches.h"

enum { LONGEST_RANGE = 20000 };
#define NOWHERE UINT64_MAX

struct map {
    uint32_t count;
    uint64_t from, to; /* no later stretch may start before these */
    uint64_t successor[LONGEST_RANGE];
};

static void mark(void *context, const struct stretch *stretch, size_t stretches) {
    struct map *map = context;
    for (const struct stretch *s = stretch; s < stretch + stretches; s++) {
        if (s->count == 0 || s->from < map->from || s->to < map->to ||
            s->from + s->count > map->count)
            ck_abort_msg("a stretch is empty, out of order or outside the range");
        for (uint32_t i = 0; i < s->count; i++)
            map->successor[s->from + i] = s->to + i;
        map->from = s->from + s->count;
        map->to = s->to + s->count;
    }
}

static void check_move(struct index_range range, zeck_move move) {
    static struct map map;
    map.count = range.count;
    map.from = map.to = 0;
    memset(map.successor, 0xFF, range.count * sizeof *map.successor);
    bool any = stretches_of_move(range, move, mark, &map);
    ck_assert(any == (map.from > 0));

    const struct game *game = range.index->game;
    zeck_position position;
    index_unrank(range.index, range.n, range.first, &position);
    for (uint32_t at = 0; at < range.count; at++, position_next(game, &position)) {
        uint64_t successor = NOWHERE;
        if (pieces_available(&game->rule[move.rule].takes, position.height) >= move.times) {
            position_play(game, &position, move);
            successor = index_rank(range.index, &position);
            position_unplay(game, &position, move);
        }
        if (map.successor[at] != successor)
            ck_abort_msg("%s n=%u, rule %u times %u", game->name, range.n, move.rule, move.times);
    }
}

START_TEST(stretches_lead_where_the_moves_do) {
    static struct game game;
    uint64_t seed = (uint64_t)_i;
    int family = _i < 24 ? 0 : _i < 32 ? VARIANTS / 8 : (int)random_below(&seed, VARIANTS / 8);
    game_init(&game, variant_numbered(8 * family + (family < VARIANTS / 8 && _i % 2 ? 4 : 0)));
    uint32_t n = 1 + (uint32_t)random_below(&seed, _i % 4 < 2 ? 1200 : 30);
    struct index index;
    ck_assert_int_eq(index_init(&index, &game, n, NULL), ZECK_OK);
    uint64_t positions = index_positions(&index, n);
    for (uint32_t rule = 0; game.rule[rule].top <= index.bins + 1; rule++) {
        uint32_t count = 1 + (uint32_t)random_below(
                                 &seed, positions < LONGEST_RANGE ? positions : LONGEST_RANGE);
        struct index_range range = {&index, n, random_below(&seed, positions - count + 1), count};
        check_move(range, (zeck_move){rule, 1});
        check_move(range, (zeck_move){rule, 2 + (uint32_t)random_below(&seed, 8)});
    }
    index_free(&index);
}
END_TEST

Suite *test_suite(void) {
    TCase *cases = tcase_create("stretches");
    tcase_set_timeout(cases, 60);
    tcase_add_loop_test(cases, stretches_lead_where_the_moves_do, 0, 64);
    Suite *suite = suite_create("stretches");
    suite_add_tcase(suite, cases);
    return suite;
}
