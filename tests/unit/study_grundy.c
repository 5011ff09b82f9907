/* Grundy values, against a memoised search on the reference's rules. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/suite.h"
#include "tests/support/variants.h"
#include "tools/study/fold/grundy.h"

enum { MOST_VALUES = 256 };

struct search {
    struct index index;
    reference_rules rules;
    uint16_t *known; /* 1 more than the value */
};

struct visit {
    struct search *search;
    bool seen[MOST_VALUES];
};

static uint32_t solve(struct search *search, const uint32_t *heights);

static void see_turn(void *context, const reference_rule *rule, uint32_t repeats,
                     const uint32_t *heights) {
    (void)rule, (void)repeats;
    struct visit *visit = context;
    visit->seen[solve(visit->search, heights)] = true;
}

static uint32_t solve(struct search *search, const uint32_t *heights) {
    zeck_position position = {.n = search->rules.n};
    memcpy(position.height + 1, heights + 1, (size_t)search->rules.bins * sizeof *heights);
    uint16_t *known = &search->known[index_rank(&search->index, &position)];
    if (!*known) {
        struct visit visit = {.search = search};
        reference_turns(&search->rules, heights, see_turn, &visit);
        while (visit.seen[(*known)++])
            continue;
    }
    return *known - 1U;
}

/* Each fold answers for one position, so past a small n only the ends and some others are asked. */
static void compare(struct search *search, const struct game *game, uint32_t n) {
    reference_table *solution = reference_solve(variant_for_reference(game->variant), n);
    uint64_t positions = index_positions(&search->index, n);
    uint32_t largest = 0;
    zeck_position position;
    for (uint64_t rank = 0; rank < positions; rank++) {
        index_unrank(&search->index, n, rank, &position);
        uint32_t value = solve(search, position.height);
        largest = value > largest ? value : largest;
    }
    uint64_t asked = positions < 200 ? positions : 12;
    for (uint64_t i = 0; i < asked; i++) {
        index_unrank(&search->index, n, i ? i * (positions - 1) / (asked - 1) : 0, &position);
        struct grundy got;
        ck_assert_int_eq(
            grundy_solve((struct fold_job){&search->index, .n = n}, &position, &got, NULL),
            ZECK_OK);
        if (got.value != solve(search, position.height) || got.largest != largest ||
            (got.value == 0) != reference_look_up(solution, position.height).loss)
            ck_abort_msg("%s n=%u: %u and %u are wrong", game->name, n, got.value, got.largest);
    }
    reference_free(solution);
}

static const struct {
    const char *name;
    uint32_t largest;
} games[] = {{"classic", 60},
             {"accelerated", 60},
             {"reversed", 60},
             {"reversed-accelerated", 60},
             {"c1k2", 60},
             {"reversed-accelerated-c2k1", 60},
             {"reversed-accelerated-bins2", 150},
             {"reversed-bins4", 60},
             {"quilt", 40},
             {"accelerated-quilt", 40}};

START_TEST(values_agree_and_are_0_exactly_at_the_losses) {
    static struct search search;
    struct game game;
    ck_assert_int_eq(game_parse(&game, games[_i].name, NULL), ZECK_OK);
    for (uint32_t n = 1; n <= games[_i].largest; n++) {
        ck_assert_int_eq(index_init(&search.index, &game, n, NULL), ZECK_OK);
        reference_describe(variant_for_reference(game.variant), n, &search.rules);
        search.known = calloc(index_positions(&search.index, n), sizeof *search.known);
        compare(&search, &game, n);
        free(search.known);
        index_free(&search.index);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("study_grundy");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, values_agree_and_are_0_exactly_at_the_losses, 0,
                        sizeof games / sizeof *games);
    Suite *suite = suite_create("study_grundy");
    suite_add_tcase(suite, tests);
    return suite;
}
