#include "builder/table/forecast.h"

#include <math.h>

#include "format/base/clock.h"
#include "format/base/error.h"
#include "format/part/run_encoder.h"

enum {
    EMPTY_TABLE_BYTES = 3 * 4096,
    RUN_OVERHEAD = 52, /* a run's record, and its line in the journal */
};

/* A store that compresses values only to count their bytes. */
struct dry_store {
    struct run_encoder *encoder;
    uint64_t total_bytes;
};

static zeck_status count_run(void *total_bytes, const struct run *run, const uint8_t *bytes,
                             size_t size, zeck_error *error) {
    (void)run, (void)bytes, (void)error;
    *(uint64_t *)total_bytes += size + RUN_OVERHEAD;
    return ZECK_OK;
}

static zeck_status count_block(void *context, int thread, const struct solved_block *block,
                               uint64_t losses, zeck_error *error) {
    (void)thread, (void)losses;
    struct dry_store *dry = context;
    return run_encoder_cut(dry->encoder, block, count_run, &dry->total_bytes, error);
}

/* The mean. Each row has one position with no twos. */
static double row_length_of(const struct index *index, uint32_t n) {
    uint32_t two = index->game->value[ROW_LEVEL];
    uint64_t positions = index_positions(index, n);
    return (double)positions /
           (double)(positions - (n < two ? 0 : index_positions(index, n - two)));
}

/* As n grows, the bytes a position go as this power of the rows' length. A row of an accelerated
 * game has one loss at most, so its outcomes cost little more for being longer. The reversed
 * Fibonacci game repeats itself less and less, but for its outcomes at odd n. The figures were
 * fitted from n = 220 to 700. */
static double drift_of(const struct build_config *config, uint32_t n) {
    struct variant variant = config->index->game->variant;
    bool depth = store_has_depths(config->store);
    if (variant.accelerated)
        return depth ? 0 : -0.5;
    if (variant.reversed && variant.c * variant.k == 1 && (depth || n % 2 == 0))
        return 0.35;
    return depth ? 0 : -0.1;
}

static zeck_status time_trial(const struct build_config *config, uint32_t n, struct cost *cost,
                              zeck_error *error) {
    struct encoding encoding = {config_table(config, n), config->index, config->kernels->portable};
    struct dry_store dry = {0};
    TRY(run_encoder_open(&dry.encoder, &encoding, error));
    struct plan plan;
    struct arena arena = {0};
    struct block_store block_store = {&dry, .save = count_block};
    struct sweep_request request = {&plan, &ONE_RANK, config->kernels, &arena,
                                    .store = store_has_values(config->store) ? &block_store : NULL};
    struct summary summary;
    bool complete = false;
    double began = clock_seconds();
    zeck_status status = plan_init(&plan, config->index, config_table(config, n),
                                   (struct division){.threads = 1, .ranks = 1}, error);
    if (status == ZECK_OK)
        status = sweep_run(&request, &summary, &complete, error);
    double positions = (double)index_positions(config->index, n);
    *cost = (struct cost){.bytes = (double)dry.total_bytes / positions,
                          .seconds = (clock_seconds() - began) / positions,
                          .row_length = row_length_of(config->index, n),
                          .drift = drift_of(config, n)};
    arena_free(&arena);
    plan_free(&plan);
    run_encoder_close(dry.encoder);
    return status;
}

zeck_status trial_run(const struct build_config *config, struct trial *trial, zeck_error *error) {
    uint64_t most = store_has_depths(config->store) ? 1 << 23 : 1 << 26;
    uint32_t largest = config->index->max_n;
    while (index_positions(config->index, largest) > most)
        largest--;
    *trial = trial_worst(config);
    for (uint32_t n = largest; n > 0 && n + 2 > largest; n--)
        TRY(time_trial(config, n, &trial->by_parity[n % 2], error));
    return ZECK_OK;
}

struct trial trial_worst(const struct build_config *config) {
    double plain = store_has_values(config->store) ? (double)values_size(config->store, 8) / 8 : 0;
    struct cost cost = {.bytes = 1.25 * plain, .row_length = 1};
    return (struct trial){.by_parity = {cost, cost}};
}

uint64_t forecast_disk(const struct build_config *config, const struct trial *trial, uint32_t n) {
    const struct cost *cost = &trial->by_parity[n % 2];
    double positions = (double)index_positions(config->index, n);
    double longer = fmax(row_length_of(config->index, n) / cost->row_length, 1);
    double bytes = EMPTY_TABLE_BYTES + cost->bytes * pow(longer, cost->drift) * positions;
    return bytes < 0x1p63 ? (uint64_t)bytes : INT64_MAX;
}

double forecast_seconds(const struct build_config *config, const struct trial *trial, uint32_t n,
                        struct fit fit) {
    double solving = trial->by_parity[n % 2].seconds * (double)index_positions(config->index, n);
    double moving = fmax(fit.load.memory_bytes / MEMORY_BYTES_A_SECOND,
                         fit.load.link_bytes / LINK_BYTES_A_SECOND);
    return fit.load.share * fmax(solving / fit.threads, moving);
}
