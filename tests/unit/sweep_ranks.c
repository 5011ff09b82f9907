/* A summary that is shared among ranks, paused, saved and taken up again, against an unbroken sweep
 * on one. sweep.c holds that to the reference solver. */
#include <stdlib.h>
#include <string.h>

#include "builder/sweep/sweep.h"
#include "format/base/array.h"
#include "tests/support/suite.h"
#include "tests/support/thread_ranks.h"

struct table {
    struct game game;
    struct index index;
    int level, threads;
    const struct kernel_set *kernels;
    struct summary expected;
    atomic_int pauses;
};

static void plan_share(const struct table *table, int rank, int ranks, struct plan *plan) {
    struct table_id id = {&table->game, table->index.max_n, STORE_SUMMARY};
    struct division division = {table->level, table->threads, ranks, .rank = rank};
    ck_assert_int_eq(plan_init(plan, &table->index, id, division, NULL), ZECK_OK);
}

static void table_start(struct table *table, const char *name, uint32_t n) {
    memset(table, 0, sizeof *table);
    table->threads = 1;
    ck_assert_int_eq(game_parse(&table->game, name, NULL), ZECK_OK);
    ck_assert_int_eq(index_init(&table->index, &table->game, n, NULL), ZECK_OK);
    ck_assert_int_eq(kernel_choose(NULL, &table->kernels, NULL), ZECK_OK);
    struct plan plan;
    struct arena arena = {0};
    plan_share(table, 0, 1, &plan);
    struct sweep_request request = {&plan, &ONE_RANK, table->kernels, .arena = &arena};
    ck_assert_int_eq(sweep_run(&request, &table->expected, &(bool){false}, NULL), ZECK_OK);
    arena_free(&arena);
    plan_free(&plan);
}

struct saved {
    struct array bytes;
    size_t size;
};

static void save(void *context, void *bytes, size_t size) {
    struct saved *saved = context;
    if (array_reserve(&saved->bytes, saved->size + size, NULL) != ZECK_OK)
        abort();
    memcpy((char *)saved->bytes.bytes + saved->size, bytes, size);
    saved->size += size;
}

static void restore(void *context, void *bytes, size_t size) {
    struct saved *saved = context;
    memcpy(bytes, (char *)saved->bytes.bytes + saved->size, size);
    saved->size += size;
}

/* Takes the sweep up again in fresh memory, with other threads. */
static void start_again(const struct table *table, struct sweep_state *sweep, struct plan *plan) {
    const struct sweep_request *request = sweep->request;
    uint32_t layer = sweep->limit;
    struct saved saved = {0};
    sweep_visit_state(sweep, save, &saved);
    size_t size = saved.size;
    sweep_close(sweep);
    arena_free(request->arena);
    struct division division = {table->level, 1 + (int)layer % 3, request->ranks->count,
                                .rank = request->ranks->rank};
    struct table_id id = plan->id;
    plan_free(plan);
    ck_assert_int_eq(plan_init(plan, &table->index, id, division, NULL), ZECK_OK);
    ck_assert_int_eq(sweep_open(sweep, request, layer, NULL), ZECK_OK);
    saved.size = 0;
    sweep_visit_state(sweep, restore, &saved);
    ck_assert_uint_eq(saved.size, size);
    free(saved.bytes.bytes);
}

/* One rank's sweep, from its first layer. */
struct share {
    struct plan plan;
    struct arena arena;
    struct sweep_request request;
    struct sweep_state sweep;
};

static void share_open(struct share *share, const struct table *table, const struct ranks *ranks) {
    plan_share(table, ranks->rank, ranks->count, &share->plan);
    share->arena = (struct arena){0};
    share->request =
        (struct sweep_request){&share->plan, ranks, table->kernels, .arena = &share->arena};
    ck_assert_int_eq(sweep_open(&share->sweep, &share->request, 0, NULL), ZECK_OK);
}

static void share_close(struct share *share) {
    sweep_close(&share->sweep);
    arena_free(&share->arena);
    plan_free(&share->plan);
}

/* A time long past makes each rank ask for a pause after its first block. */
static void solve_with_pauses(void *context, const struct ranks *ranks) {
    struct table *table = context;
    struct share share;
    share_open(&share, table, ranks);
    for (int pauses = 0; !sweep_is_complete(&share.sweep); pauses++) {
        if (pauses % 16 == 1)
            start_again(table, &share.sweep, &share.plan);
        if (sweep_advance(&share.sweep, 0, NULL) != ZECK_OK)
            abort();
        table->pauses = pauses;
    }
    struct summary summary = {0};
    sweep_summarise(&share.sweep, &summary);
    ck_assert_mem_eq(&summary, &table->expected, sizeof summary);
    share_close(&share);
}

static const struct {
    const char *name;
    uint32_t n;
} tables[] = {{"classic", 110},
              {"reversed-misere", 120},
              {"accelerated", 100},
              {"reversed-accelerated", 110},
              {"quilt", 50},
              {"accelerated-quilt-misere", 45},
              {"reversed-accelerated-c1k2", 230},
              {"reversed-bins7", 130}};
enum { TABLES = sizeof tables / sizeof *tables };

START_TEST(pauses_and_fresh_starts_change_nothing) {
    struct table table;
    table_start(&table, tables[_i].name, tables[_i].n);
    table.level = SLAB_LEVEL;
    for (int ranks = 1; ranks <= 3; ranks++) {
        table.threads = 1 + (_i + ranks) % 2;
        run_on_ranks(ranks, solve_with_pauses, &table);
        ck_assert_int_ge(table.pauses, 1);
    }
    index_free(&table.index);
}
END_TEST

static void pause_at_once(void *table, const struct ranks *ranks) {
    struct share share;
    share_open(&share, table, ranks);
    ck_assert_int_eq(sweep_advance(&share.sweep, 0, NULL), ZECK_OK);
    ck_assert_uint_le(share.sweep.limit, 2 * schedule_lead(&share.plan));
    share_close(&share);
}

/* The last rank's first block is a thousand layers on. No rank gets past its second block, so the
 * horizon stays well short of that. */
START_TEST(a_rank_that_starts_late_does_not_put_off_a_pause) {
    struct table table;
    table_start(&table, "reversed", 200);
    table.level = SLAB_LEVEL;
    run_on_ranks(16, pause_at_once, &table);
    index_free(&table.index);
}
END_TEST

struct ownership {
    const struct plan *plan;
    uint16_t *holders; /* by block: a bit for each rank */
};

static void note_holder(void *context, const struct block *block) {
    const struct ownership *ownership = context;
    struct block plain;
    block_from_number(&ownership->plan->blocks, block->number, &plain);
    if (memcmp(block, &plain, sizeof plain) != 0)
        ck_abort_msg("block %u is not what its number says", block->number);
    ownership->holders[block->number] |= (uint16_t)(1 << ownership->plan->rank);
}

static void check_holders(const struct plan *plan, const uint16_t *holders, uint32_t number) {
    const struct blocks *blocks = &plan->blocks;
    struct block block;
    block_from_number(blocks, number, &block);
    int owner = stripes_owner(&blocks->stripes, block.column);
    if (!(holders[number] >> owner & 1) || __builtin_popcount(holders[number]) > 2)
        ck_abort_msg("block %u of rank %d is held by %#x", number, owner, holders[number]);
    for (int s = 0; s < plan->layout.steps; s++) {
        const struct step *step = &plan->layout.step[s];
        uint32_t successor =
            step_leaves_block(blocks, step) ? block_along(blocks, &block, step, 1) : NO_BLOCK;
        if (successor != NO_BLOCK && !(holders[successor] >> owner & 1))
            ck_abort_msg("rank %d lacks block %u", owner, successor);
    }
}

START_TEST(each_rank_holds_its_blocks_and_their_successors) {
    struct table table;
    table_start(&table, tables[_i].name, 2 * tables[_i].n);
    table.level = SLAB_LEVEL;
    for (int ranks = 2; ranks <= 16; ranks = 2 * ranks - 1) {
        struct plan plan;
        plan_share(&table, 0, ranks, &plan);
        uint16_t *holders = calloc(plan.blocks.count, sizeof *holders);
        for (plan.rank = 0; plan.rank < ranks; plan.rank++)
            stacks_visit_blocks(&plan.blocks, plan.rank, note_holder,
                                &(struct ownership){&plan, holders});
        for (uint32_t number = 0; number < plan.blocks.count; number++)
            check_holders(&plan, holders, number);
        free(holders);
        plan_free(&plan);
    }
    index_free(&table.index);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("ranks");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, pauses_and_fresh_starts_change_nothing, 0, TABLES);
    tcase_add_test(tests, a_rank_that_starts_late_does_not_put_off_a_pause);
    tcase_add_loop_test(tests, each_rank_holds_its_blocks_and_their_successors, 0, TABLES);
    Suite *suite = suite_create("sweep_ranks");
    suite_add_tcase(suite, tests);
    return suite;
}
