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

/* Each row has one position with no twos. */
static double rows_of(const struct index *index, uint32_t n) {
    uint32_t two = index->game->value[ROW_LEVEL];
    return (double)(index_positions(index, n) - (n < two ? 0 : index_positions(index, n - two)));
}

/* A row of an accelerated game has at most one loss. So its outcomes take Huffman's least, a bit
 * for each byte, and the rest goes by the row, and dwindles as rows grow longer. */
static struct cost cost_of(const struct build_config *config, uint32_t n, double bytes,
                           double seconds) {
    double positions = (double)index_positions(config->index, n);
    bool sparse = config->store == STORE_OUTCOME && config->index->game->variant.accelerated;
    double of_positions = sparse && bytes > positions / 64 ? positions / 64 : bytes;
    return (struct cost){of_positions / positions,
                         (bytes - of_positions) / rows_of(config->index, n), seconds / positions};
}

static zeck_status time_trial(const struct build_config *config, uint32_t n, struct cost *cost,
                              zeck_error *error) {
    struct encoding encoding = {config_table(config, n), config->index, config->kernels->portable};
    struct dry_store dry = {0};
    TRY(run_encoder_open(&dry.encoder, &encoding, error));
    struct plan plan;
    struct arena arena = {0};
    struct block_store block_store = {&dry, .save = count_block};
    struct sweep_request request = {&plan, config->kernels, &arena,
                                    .store = config->store == STORE_SUMMARY ? NULL : &block_store};
    struct summary summary;
    bool complete = false;
    double began = clock_seconds();
    zeck_status status = plan_init(&plan, config->index, config_table(config, n), 1, 0, error);
    if (status == ZECK_OK)
        status = sweep_run(&request, &summary, &complete, error);
    *cost = cost_of(config, n, (double)dry.total_bytes, clock_seconds() - began);
    arena_free(&arena);
    plan_free(&plan);
    run_encoder_close(dry.encoder);
    return status;
}

/* Depths of the reversed Fibonacci game repeat less as n grows. The figure was measured from
 * n = 220 to 700. */
static double drift_of(const struct build_config *config) {
    struct variant variant = config->index->game->variant;
    bool drifts = config->store == STORE_DEPTH && variant.reversed && !variant.accelerated &&
                  variant.c * variant.k == 1;
    return drifts ? 0.04 : 0;
}

zeck_status trial_run(const struct build_config *config, struct trial *trial, zeck_error *error) {
    uint64_t most = config->store == STORE_DEPTH ? 1 << 23 : 1 << 26;
    uint32_t largest = config->index->max_n;
    while (index_positions(config->index, largest) > most)
        largest--;
    *trial = (struct trial){.positions = (double)index_positions(config->index, largest),
                            .drift = drift_of(config)};
    for (uint32_t n = largest; n > 0 && n + 2 > largest; n--)
        TRY(time_trial(config, n, &trial->by_parity[n % 2], error));
    return ZECK_OK;
}

struct trial trial_worst(const struct build_config *config) {
    double plain = config->store == STORE_SUMMARY ? 0 : (double)values_size(config->store, 8) / 8;
    struct cost cost = {.position_bytes = 1.25 * plain};
    return (struct trial){.by_parity = {cost, cost}, .positions = 1};
}

uint64_t forecast_disk(const struct build_config *config, const struct trial *trial, uint32_t n) {
    const struct cost *cost = &trial->by_parity[n % 2];
    double positions = (double)index_positions(config->index, n);
    double drifted = pow(fmax(positions / trial->positions, 1), trial->drift);
    double bytes = EMPTY_TABLE_BYTES + cost->row_bytes * rows_of(config->index, n) +
                   cost->position_bytes * drifted * positions;
    return bytes < 0x1p63 ? (uint64_t)bytes : INT64_MAX;
}

double forecast_seconds(const struct build_config *config, const struct trial *trial, uint32_t n) {
    return trial->by_parity[n % 2].seconds * (double)index_positions(config->index, n) /
           config->threads;
}
