#include "tools/db/audit.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/base/random.h"
#include "format/base/threads.h"
#include "format/game/moves.h"
#include "tools/db/referee.h"

/* Threads take the work in slices of some milliseconds each. */
enum { COUNT_SLICE_FRAMES = 128, RULES_SLICE = 1 << 13, SAMPLE_SLICE = 64 };
enum { RULES_CACHE_BYTES = 16 << 20 };

/* Roughly how many positions are decoded in the time that judging one takes, for the progress bar.
 * A sample's successors lie in frames that nothing else needs. */
enum { RULES_COST = 1000, SAMPLE_COST = 500000 };

struct audit {
    const struct request *request;
    const struct table *table;
    const struct index *index;
    struct progress *progress;
    struct table_id id;
    uint64_t positions;
    double cost; /* of all its passes */
    atomic_uint_fast64_t losses;
};

/* What one thread keeps from slice to slice. */
struct thread_state {
    struct referee referee;
    uint64_t *values;
};

/* One pass over some numbered items, such as positions or samples. */
struct pass {
    zeck_status (*work)(struct audit *audit, struct thread_state *own, uint64_t first,
                        uint64_t count, zeck_error *error);
    uint64_t items, slice;
    double cost; /* of an item, in positions decoded */
    size_t cache_bytes, values_bytes;
    struct audit *audit;
    atomic_uint_fast64_t next; /* the first item that no thread has taken */
    atomic_int status;         /* of the first failure, whose thread writes `error` */
    zeck_error *error;
};

/* The bits that say who wins: all of them, or the lowest of each depth. The masks let the compiler
 * count several words at a time, where x86-64's baseline has no instruction for one. */
static uint64_t count_bits(const uint64_t *word, size_t words, uint64_t mask) {
    uint64_t count = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t sums = word[w] & mask;
        sums -= sums >> 1 & 0x5555555555555555U;
        sums = (sums & 0x3333333333333333U) + (sums >> 2 & 0x3333333333333333U);
        sums = (sums + (sums >> 4)) & 0x0F0F0F0F0F0F0F0FU;
        sums += sums >> 8;
        sums += sums >> 16;
        count += (sums + (sums >> 32)) & 0x7F;
    }
    return count;
}

static zeck_status count_losses(struct audit *audit, struct thread_state *own, uint64_t first,
                                uint64_t count, zeck_error *error) {
    bool depths = store_has_depths(audit->id.store);
    size_t words = (values_size(audit->id.store, count) + 7) / 8;
    own->values[words - 1] = 0;
    TRY(table_read(audit->table, own->referee.decoder, first, count, own->values, error));
    uint64_t set = count_bits(own->values, words, depths ? 0x0001000100010001U : UINT64_MAX);
    audit->losses += depths && depth_is_loss(audit->id.game, 0) ? count - set : set;
    return ZECK_OK;
}

static zeck_status judge_range(struct audit *audit, struct thread_state *own, uint64_t first,
                               uint64_t count, zeck_error *error) {
    zeck_position position;
    index_unrank(audit->index, audit->id.n, first, &position);
    for (uint64_t i = 0; i < count; i++, position_next(audit->id.game, &position))
        TRY(referee_check_position(&own->referee, &position, error));
    return ZECK_OK;
}

static zeck_status judge_samples(struct audit *audit, struct thread_state *own, uint64_t first,
                                 uint64_t count, zeck_error *error) {
    uint64_t slice_seed = audit->request->seed + first;
    uint64_t state = random_next(&slice_seed);
    for (uint64_t i = 0; i < count; i++)
        TRY(judge_range(audit, own, random_below(&state, audit->positions), 1, error));
    return ZECK_OK;
}

/* Takes slices until none is left. After a failure it leaves none for the other threads. */
static void take_slices(void *context, int thread) {
    (void)thread;
    struct pass *pass = context;
    struct audit *audit = pass->audit;
    zeck_error error;
    struct thread_state own = {.values = malloc(pass->values_bytes + sizeof *own.values)};
    zeck_status status =
        referee_open(&own.referee, audit->table, audit->index, pass->cache_bytes, &error);
    if (!own.values)
        status = FAIL_BYTES(&error, "decoded values", pass->values_bytes);
    double progress_each = pass->cost / audit->cost * (double)audit->positions;
    for (uint64_t first = 0;
         status == ZECK_OK && (first = atomic_fetch_add(&pass->next, pass->slice)) < pass->items;) {
        uint64_t count = pass->items - first < pass->slice ? pass->items - first : pass->slice;
        status = pass->work(audit, &own, first, count, &error);
        progress_advance(audit->progress, audit->id.n, progress_each * (double)count);
    }
    int none = ZECK_OK;
    if (status != ZECK_OK && atomic_compare_exchange_strong(&pass->status, &none, (int)status)) {
        pass->next = pass->items;
        *pass->error = error;
    }
    referee_close(&own.referee);
    free(own.values);
}

static zeck_status make_pass(struct audit *audit, struct pass *pass, zeck_error *error) {
    pass->audit = audit;
    pass->error = error;
    uint64_t slices = (pass->items + pass->slice - 1) / pass->slice;
    int threads = audit->request->threads;
    TRY(threads_run(slices < (uint64_t)threads ? (int)slices : threads, take_slices, pass, error));
    return (zeck_status)pass->status;
}

static struct pass counting_pass(const struct audit *audit) {
    uint64_t slice = (uint64_t)COUNT_SLICE_FRAMES * frame_capacity(audit->id.store);
    return (struct pass){.work = count_losses,
                         .items = audit->positions,
                         .slice = slice,
                         .cost = 1,
                         .values_bytes = values_size(audit->id.store, slice)};
}

static struct pass rules_pass(const struct audit *audit) {
    bool samples = audit->request->sample > 0 && audit->request->sample < audit->positions;
    return (struct pass){.work = samples ? judge_samples : judge_range,
                         .items = samples ? audit->request->sample : audit->positions,
                         .slice = samples ? SAMPLE_SLICE : RULES_SLICE,
                         .cost = samples ? SAMPLE_COST : RULES_COST,
                         .cache_bytes = RULES_CACHE_BYTES};
}

static zeck_status check_values(struct audit *audit, zeck_error *error) {
    uint64_t expected = table_summary(audit->table)->losses;
    struct pass counting = counting_pass(audit);
    struct pass rules = rules_pass(audit);
    audit->cost =
        (double)counting.items + (audit->request->rules ? rules.cost * (double)rules.items : 0);
    TRY(make_pass(audit, &counting, error));
    TRY(table_check_pages(audit->table, error)); /* shows no progress, so not first */
    if (audit->losses != expected)
        return FAIL_DAMAGED(error, "it holds %" PRIu64 " losses, and its summary says %" PRIu64,
                            (uint64_t)audit->losses, expected);
    return audit->request->rules ? make_pass(audit, &rules, error) : ZECK_OK;
}

static zeck_status check_table(struct audit *audit, zeck_error *error) {
    TRY(table_check_count(audit->table, audit->index, error));
    TRY(store_has_values(audit->id.store) ? check_values(audit, error)
                                          : table_check_pages(audit->table, error));

    struct referee referee;
    zeck_status status = referee_open(&referee, audit->table, audit->index, 0, error);
    if (status == ZECK_OK)
        status = referee_check_opening(&referee, error);
    referee_close(&referee);
    return status;
}

zeck_status audit_table(const struct request *request, const char *folder, struct table_id id,
                        struct progress *progress, zeck_error *error) {
    struct table *table = NULL;
    struct fault file = {.folder = folder, .id = id};
    TRY(advise_on_file(file, table_open(folder, id, TABLE_SCAN, &table, error), error));
    struct index index;
    zeck_status status = index_init(&index, id.game, id.n, error);
    if (status == ZECK_OK) {
        struct audit audit = {.request = request,
                              .table = table,
                              .index = &index,
                              .progress = progress,
                              .id = id,
                              .positions = index_positions(&index, id.n)};
        status = check_table(&audit, error);
        index_free(&index);
    }
    advise_on_table(table, NULL, status, error);
    table_close(table);
    return status;
}
