/* The sweep against the reference solver: every kernel, block level and number of threads or ranks.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "builder/sweep/sweep.h"
#include "format/base/random.h"
#include "format/game/moves.h"
#include "tests/reference/reference.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/suite.h"
#include "tests/support/thread_ranks.h"
#include "tests/support/variants.h"

/* A table held in memory: a depth, or 1 for a loss and 0 for a win, by index. */
struct memory {
    const struct index *index;
    bool depth;
    uint16_t *value;
    bool *stored;
    _Atomic uint64_t positions, losses;
};

static zeck_status store(void *context, int thread, const struct solved_block *block,
                         uint64_t losses, zeck_error *error) {
    (void)thread, (void)error;
    struct memory *memory = context;
    block_read(block, memory->index, memory->value + block->first);
    memory->positions += block->count;
    memory->losses += losses;
    return ZECK_OK;
}

static bool holds(void *context, uint64_t first) {
    return ((struct memory *)context)->stored[first];
}

static zeck_status load(void *context, int thread, const struct solved_block *block,
                        zeck_error *error) {
    (void)thread, (void)error;
    struct memory *memory = context;
    memset(block->bytes, 0, layout_bytes(block->layout, block->level, block->total));
    block_write(block, memory->index, memory->value + block->first);
    return ZECK_OK;
}

static zeck_status pass_on(void *context, bool *pending, zeck_error *error) {
    (void)context, (void)error;
    *pending = false;
    return ZECK_OK;
}

struct trial {
    struct game game;
    struct index index;
    uint32_t n;
    uint64_t positions;
    uint16_t *depth; /* the reference's, by index */
    bool *loss;
    struct summary summary;
    struct arena arena;
};

static void ask_reference(struct trial *trial, const reference_table *table) {
    zeck_position position;
    index_unrank(&trial->index, trial->n, 0, &position);
    for (uint64_t i = 0; i < trial->positions; i++, position_next(&trial->game, &position)) {
        reference_value value = reference_look_up(table, position.height);
        trial->depth[i] = (uint16_t)value.depth;
        trial->loss[i] = value.loss;
    }
    position_opening(&trial->game, trial->n, &position);
    trial->summary = (struct summary){.winner = 1 + reference_look_up(table, position.height).loss,
                                      .positions = table->positions,
                                      .losses = table->losses};
    struct successors walk;
    for (successors_start(&walk, &trial->game, &position); successors_next(&walk);)
        if (reference_look_up(table, walk.position.height).loss)
            trial->summary.first_move[trial->summary.first_moves++] = walk.move;
}

static void trial_start(struct trial *trial, const char *name, uint32_t n) {
    *trial = (struct trial){.n = n};
    reference_game game;
    ck_assert(reference_parse_game(name, &game));
    ck_assert_int_eq(game_parse(&trial->game, name, NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&trial->index, &trial->game, n, NULL), ZECK_OK);
    trial->positions = index_positions(&trial->index, n);
    trial->depth = calloc(trial->positions, sizeof *trial->depth);
    trial->loss = calloc(trial->positions, sizeof *trial->loss);
    reference_table *table = reference_solve(game, n);
    ask_reference(trial, table);
    reference_free(table);
}

static void trial_end(struct trial *trial) {
    free(trial->depth);
    free(trial->loss);
    arena_free(&trial->arena);
    index_free(&trial->index);
}

struct way {
    const struct kernel_set *kernels;
    enum store store;
    int level, threads, ranks;
    uint64_t seed; /* unless 0, picks blocks that an earlier build is to have stored */
};

static void store_some_blocks(const struct trial *trial, const struct plan *plan, uint64_t seed,
                              struct memory *memory) {
    uint64_t tenths = random_below(&seed, 11);
    for (uint32_t number = 0; number < plan->blocks.count; number++) {
        struct block block;
        block_from_number(&plan->blocks, number, &block);
        uint64_t first = block_first(&plan->blocks, &block);
        uint64_t end = first + block_positions(&plan->blocks, block.total);
        memory->stored[first] = random_below(&seed, 10) < tenths;
        for (uint64_t i = first; memory->stored[first] && i < end; i++) {
            memory->value[i] = memory->depth ? trial->depth[i] : trial->loss[i];
            memory->positions++;
            memory->losses += trial->loss[i];
        }
    }
}

static void compare(const struct trial *trial, const struct memory *memory, struct way way) {
    for (uint64_t i = 0; i < trial->positions; i++)
        if (memory->value[i] != (memory->depth ? trial->depth[i] : trial->loss[i]))
            ck_abort_msg("%s n=%u %s, level %d, %d threads, %d ranks: index %ju is wrong",
                         trial->game.name, trial->n, store_name(way.store), way.level, way.threads,
                         way.ranks, (uintmax_t)i);
    ck_assert_uint_eq(memory->positions, trial->positions);
    ck_assert_uint_eq(memory->losses, trial->summary.losses);
}

static void plan_way(const struct trial *trial, struct way way, int rank, struct plan *plan) {
    struct table_id id = {&trial->game, trial->n, way.store};
    struct division division = {way.level, way.threads, way.ranks, .rank = rank};
    ck_assert_int_eq(plan_init(plan, &trial->index, id, division, NULL), ZECK_OK);
}

struct shared_sweep {
    struct trial *trial;
    struct way way;
    struct memory *memory;
    uint64_t stored_losses;
};

static void sweep_share(void *context, const struct ranks *ranks) {
    const struct shared_sweep *shared = context;
    struct plan plan;
    plan_way(shared->trial, shared->way, ranks->rank, &plan);
    struct arena fresh = {0};
    struct block_store block_store = {shared->memory, store, holds, load, pass_on};
    struct sweep_request request = {&plan, ranks, shared->way.kernels,
                                    ranks->rank == 0 ? &shared->trial->arena : &fresh,
                                    .store = &block_store};
    struct summary summary = {0};
    bool complete = false;
    ck_assert_int_eq(sweep_run(&request, &summary, &complete, NULL), ZECK_OK);
    ck_assert(complete);
    summary.losses += shared->stored_losses;
    ck_assert_mem_eq(&summary, &shared->trial->summary, sizeof summary);
    arena_free(&fresh);
    plan_free(&plan);
}

static void check_sweep(struct trial *trial, struct way way) {
    struct plan plan;
    plan_way(trial, way, 0, &plan);
    struct memory memory = {.index = &trial->index,
                            .depth = way.store == STORE_DEPTH,
                            .value = malloc(trial->positions * sizeof *memory.value),
                            .stored = calloc(trial->positions, sizeof *memory.stored)};
    memset(memory.value, 0xFF, trial->positions * sizeof *memory.value);
    if (way.seed)
        store_some_blocks(trial, &plan, way.seed, &memory);
    if (trial->arena.base)
        memset(trial->arena.base, 0xFF, 1 << 18); /* nothing may rely on fresh memory */

    run_on_ranks(way.ranks, sweep_share,
                 &(struct shared_sweep){trial, way, &memory, memory.losses});
    compare(trial, &memory, way);
    free(memory.value);
    free(memory.stored);
    plan_free(&plan);
}

/* A table this small would not repay the shuffles of a large one, so this lends it those. */
static const struct kernel_set *lender;

static bool kernel_of_larger_table(struct kernel *kernel, const struct layout *layout) {
    struct layout larger;
    ck_assert_int_eq(layout_init(&larger, layout->game, 8 * layout->n, layout->depth, NULL),
                     ZECK_OK);
    bool same_shape = memcmp(&larger.shape, &layout->shape, sizeof larger.shape) == 0;
    bool made = lender->kernel_for(kernel, same_shape ? &larger : layout);
    kernel->layout = layout;
    layout_free(&larger);
    return made;
}

static const char *const instruction_sets[] = {"portable", "avx2", "avx512"};

/* Each kernel fresh and resumed, with the level, threads and ranks drawn from the seed. */
static void check_table(const char *name, uint32_t n, uint64_t *seed) {
    struct trial trial;
    trial_start(&trial, name, n);
    for (int i = 0; i < 12; i++) {
        struct way way = {.store = i & 1 ? STORE_DEPTH : STORE_OUTCOME,
                          .level = SLAB_LEVEL + (int)random_below(seed, 4),
                          .threads = random_below(seed, 4) ? 1 : 3,
                          .ranks = random_below(seed, 8) ? 1 : 2 + (int)random_below(seed, 4),
                          .seed = i & 2 ? random_next(seed) : 0};
        if (kernel_choose(instruction_sets[i / 4], &way.kernels, NULL) != ZECK_OK)
            continue;
        check_sweep(&trial, way);
        if (way.store == STORE_OUTCOME && way.ranks == 1) {
            lender = way.kernels;
            way.kernels = &(const struct kernel_set){kernel_of_larger_table, lender->portable};
            check_sweep(&trial, way);
        }
    }
    trial_end(&trial);
}

static const char *const forms[] = {
    "",          "-misere",          "-accelerated",          "-accelerated-misere",
    "-reversed", "-reversed-misere", "-reversed-accelerated", "-reversed-accelerated-misere"};
enum { FORMS = 8, FORWARD_FORMS = 4 };

static void check_form(const char *family, int form, uint32_t n, uint64_t *seed) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", family, forms[form]);
    check_table(name, n, seed);
}

START_TEST(fibonacci_games_to_60) {
    uint64_t seed = (uint64_t)_i;
    for (uint32_t n = 1; n <= 60; n++)
        check_form("c1k1", _i, n, &seed);
}
END_TEST

START_TEST(fibonacci_rows_of_two_words) {
    uint64_t seed = (uint64_t)_i;
    check_form("c1k1", 2 * _i, 129 + (uint32_t)_i, &seed);
}
END_TEST

START_TEST(quilt_to_45) {
    uint64_t seed = (uint64_t)_i;
    for (uint32_t n = 1; n <= 45; n += n < 30 ? 1 : 3)
        check_form("quilt", _i, n, &seed);
}
END_TEST

/* The largest n gives rows of two words from c2k1 on. */
START_TEST(generalized_games) {
    static const struct {
        const char *family;
        uint32_t n;
    } spread[] = {{"c1k2", 90},  {"c1k3", 90},  {"c1k9", 90},   {"c2k1", 220}, {"c2k2", 220},
                  {"c3k4", 330}, {"c4k1", 500}, {"c7k3", 1000}, {"c9k1", 1400}};
    uint64_t seed = (uint64_t)_i;
    for (size_t s = 0; s < sizeof spread / sizeof *spread; s++) {
        check_form(spread[s].family, _i, 1 + (uint32_t)random_below(&seed, 30), &seed);
        check_form(spread[s].family, _i, spread[s].n + (uint32_t)random_below(&seed, 9), &seed);
    }
}
END_TEST

START_TEST(rows_of_many_words) {
    uint64_t seed = (uint64_t)_i;
    check_form(_i % 2 ? "c9k9" : "c8k1", 2 * _i, 2700, &seed);
}
END_TEST

/* Below four bins, a slab has one plane, or even one row. */
START_TEST(games_of_fewer_bins) {
    static const struct {
        const char *family;
        uint32_t n;
    } spread[] = {{"c1k1-bins2", 2500}, {"c1k1-bins3", 400}, {"c1k1-bins4", 140},
                  {"c1k1-bins5", 80},   {"c1k1-bins7", 60},  {"c1k2-bins2", 300},
                  {"c1k2-bins3", 300},  {"c2k1-bins2", 600}, {"c2k1-bins3", 600},
                  {"c2k2-bins4", 250},  {"c9k9-bins3", 2000}};
    uint64_t seed = (uint64_t)_i;
    for (size_t s = 0; s < sizeof spread / sizeof *spread; s++) {
        check_form(spread[s].family, _i, 1 + (uint32_t)random_below(&seed, 12), &seed);
        check_form(spread[s].family, _i, spread[s].n + (uint32_t)random_below(&seed, 9), &seed);
    }
}
END_TEST

/* A mismatch would give the right answers, only slowly. */
START_TEST(the_smallest_families_take_their_fixed_shapes) {
    static const char *const families[] = {"c1k1", "c1k2", "c2k1", "quilt", "c3k1"};
    const struct kernel_set *kernels = NULL;
    ck_assert_int_eq(kernel_choose(NULL, &kernels, NULL), ZECK_OK);
    for (int form = 0; form < (_i == 3 ? FORWARD_FORMS : FORMS); form++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", families[_i], forms[form]);
        struct game game;
        struct layout layout;
        ck_assert_int_eq(game_parse(&game, name, NULL), ZECK_OK);
        ck_assert_int_eq(layout_init(&layout, &game, 300, false, NULL), ZECK_OK);
        struct kernel kernel;
        ck_assert(kernels->kernel_for(&kernel, &layout));
        ck_assert_int_eq(kernel.shuffles != NULL, _i >= 3);
        free(kernel.shuffles);
        const struct row_shape *fixed = kernel.fixed_shape;
        ck_assert_int_eq(fixed != NULL, _i < 3);
        if (fixed)
            ck_assert_mem_eq(fixed, &layout.shape, sizeof *fixed);
        layout_free(&layout);
    }
}
END_TEST

/* The kernels trust these limits, which docs/architecture.md sets for a new game. */
START_TEST(every_game_keeps_within_the_kernels_limits) {
    for (int v = 0; v < VARIANTS; v++) {
        struct game game;
        game_init(&game, variant_numbered(v));
        int row_steps = 0;
        int near_steps = 0;
        for (const struct rule *rule = game.rule; rule < game.rule + game.rules; rule++) {
            row_steps += rule->low <= PLANE_LEVEL && rule->top > ROW_LEVEL;
            near_steps += rule->top == PLANE_LEVEL;
            int shift = rule_change(rule, 1) + rule_change(rule, 2) * (int)game.value[2];
            if (abs(shift) >= ROW_MARGIN)
                ck_abort_msg("%s shifts a row by %d", game.name, shift);
            if (rule->top == SLAB_LEVEL && abs(shift) > 2 * (int)game.value[3])
                ck_abort_msg("%s reaches over two rows away within a slab", game.name);
            if (pieces_in_bin(&rule->takes, 1) > (int)game.value[2])
                ck_abort_msg("%s takes more ones than make a two", game.name);
        }
        ck_assert_msg(row_steps <= MAX_ROW_STEPS && near_steps <= MAX_NEAR_STEPS, "%s", game.name);
    }
}
END_TEST

START_TEST(instruction_sets_that_cannot_run_are_reported) {
    const struct kernel_set *kernels = NULL;
    ck_assert_int_eq(kernel_choose(instruction_sets[0], &kernels, NULL), ZECK_OK);
    for (size_t i = 1; i < sizeof instruction_sets / sizeof *instruction_sets; i++)
        if (kernel_choose(instruction_sets[i], &kernels, NULL) != ZECK_OK)
            fprintf(stderr, "skipped the %s kernels: this processor lacks them\n",
                    instruction_sets[i]);
}
END_TEST

#ifdef __SANITIZE_ADDRESS__
enum { SANITIZER_EXIT = 99 }; /* as `make test-sanitized` sets it */

static int overrun; /* how far past its slab the next kernel writes */

static uint64_t write_past_slab(const struct kernel *kernel, const struct slab *slab) {
    (void)kernel;
    slab->values[slab->bytes + overrun - 1] = 0;
    return 0;
}

static bool overrunning_kernel(struct kernel *kernel, const struct layout *layout) {
    *kernel = (struct kernel){layout, .solve = write_past_slab};
    return true;
}

static void sweep_with_overrun(const char *name, int bytes) {
    struct trial trial;
    trial_start(&trial, name, 40);
    struct plan plan;
    plan_way(&trial, (struct way){.level = SLAB_LEVEL + 1, .threads = 1, .ranks = 1}, 0, &plan);
    overrun = bytes;
    struct kernel_set kernels = {.kernel_for = overrunning_kernel};
    struct sweep_request request = {&plan, &ONE_RANK, &kernels, .arena = &trial.arena};
    bool complete = false;
    ck_assert_int_eq(sweep_run(&request, &trial.summary, &complete, NULL), ZECK_OK);
    plan_free(&plan);
    trial_end(&trial);
}

/* The first writes into the window, and the second into a thread's own buffer. */
static const char *const overrun_games[] = {"classic", "accelerated"};

START_TEST(the_overrun_that_kernels_are_allowed_passes) {
    sweep_with_overrun(overrun_games[_i], KERNEL_OVERRUN);
}
END_TEST

START_TEST(one_byte_more_is_caught) {
    close(STDERR_FILENO); /* the report is expected */
    sweep_with_overrun(overrun_games[_i], KERNEL_OVERRUN + 1);
}
END_TEST
#endif

Suite *test_suite(void) {
    TCase *tests = tcase_create("against the reference solver");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, fibonacci_games_to_60, 0, FORMS);
    tcase_add_loop_test(tests, fibonacci_rows_of_two_words, 0, FORMS / 2);
    tcase_add_loop_test(tests, quilt_to_45, 0, FORWARD_FORMS);
    tcase_add_loop_test(tests, generalized_games, 0, FORMS);
    tcase_add_loop_test(tests, rows_of_many_words, 0, FORMS / 2);
    tcase_add_loop_test(tests, games_of_fewer_bins, FORWARD_FORMS, FORMS);
    tcase_add_loop_test(tests, the_smallest_families_take_their_fixed_shapes, 0, 5);
    tcase_add_test(tests, every_game_keeps_within_the_kernels_limits);
    tcase_add_test(tests, instruction_sets_that_cannot_run_are_reported);
#ifdef __SANITIZE_ADDRESS__
    tcase_add_loop_test(tests, the_overrun_that_kernels_are_allowed_passes, 0, 2);
    tcase_add_loop_exit_test(tests, one_byte_more_is_caught, SANITIZER_EXIT, 0, 2);
#endif
    Suite *suite = suite_create("sweep");
    suite_add_tcase(suite, tests);
    return suite;
}
