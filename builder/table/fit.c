#include "builder/table/fit.h"

#include <sys/param.h>

#include "builder/table/parcels.h"
#include "format/base/error.h"
#include "format/base/threads.h"

enum {
    PROGRAM_BYTES = 4 << 20,
    THREAD_BYTES = 128 << 10, /* as much of its stack as a thread uses */
    GUARD_BYTES = 64 << 10,   /* the page below each stack, at its largest */
    PAGE_TABLE_SHARE = 512,   /* 8 bytes for each page of 4 KiB, which cgroups charge for */
    NETWORK_BYTES = 24 << 20, /* an MPI library and its buffers, as measured with Open MPI */
    /* Ranks make up for each other within each of so many equal runs of layers. That gives the
     * times of zeck-simulate to within an eighth. */
    STAGES = 8,
    MOST_PLANNERS = 8, /* threads that count the ranks' shares side by side */

    /* Small tables are a little faster, and their files smaller, in blocks above the usual level.
     * But each thread has room for the largest block, so that can take ten times the memory. They
     * get such blocks only while their sweep takes no more than this. */
    COARSE_SWEEP_BYTES = 16 << 20,
    COARSE_DEPTH_SWEEP_BYTES = 96 << 20,
};

uint64_t fit_needs(struct fit fit, int tables) {
    uint64_t bytes = PROGRAM_BYTES + (uint64_t)tables * fit.bytes;
    return bytes + bytes / PAGE_TABLE_SHARE;
}

uint64_t fit_available(struct fit fit, int tables, struct limits limits) {
    uint64_t stacks =
        (uint64_t)(tables * fit.threads + fit.exchanges - 1) * (THREAD_STACK_SIZE + GUARD_BYTES);
    uint64_t unused = stacks + (uint64_t)tables * PART_ADDRESS_SLACK;
    return MIN(limits.memory, limits.addresses > unused ? limits.addresses - unused : 0);
}

static struct fit fit_of(const struct plan *plan) {
    const struct blocks *blocks = &plan->blocks;
    uint64_t sweep = sweep_memory(plan);
    uint64_t part = part_memory_bound(
        plan->id, (struct part_use){.positions = index_positions(blocks->index, plan->id.n),
                                    .ranges = blocks->count,
                                    .largest = block_positions(blocks, plan->id.n),
                                    .selected_positions = plan->positions,
                                    .selected_ranges = plan->slots.before[plan_layers(plan)],
                                    .workers = plan->threads});
    uint64_t network = blocks->stripes.ranks > 1 ? NETWORK_BYTES + PARCELS_BYTES : 0;
    uint64_t coarse = plan->layout.depth ? COARSE_DEPTH_SWEEP_BYTES : COARSE_SWEEP_BYTES;
    return (struct fit){.level = blocks->level,
                        .threads = plan->threads,
                        .exchanges = blocks->stripes.ranks > 1,
                        .bytes = sweep + part + network + (uint64_t)plan->threads * THREAD_BYTES,
                        .spare = blocks->count > 1 && sweep < coarse ? coarse - sweep : 0};
}

struct search {
    const struct build_config *config;
    uint32_t n;
    int saved_level;
    struct limits limits;
    zeck_error *error;
};

/* The plans of all the ranks, put together. */
struct shares {
    const struct search *search;
    struct build_config config;
    atomic_int next_rank;

    pthread_mutex_t lock; /* guards the rest */
    zeck_status status;
    struct fit fullest;
    double solved, busiest[STAGES];
    struct load load;
};

static void add_share(struct shares *shares, const struct plan *plan) {
    struct fit fit = fit_of(plan);
    if (fit.bytes > shares->fullest.bytes)
        shares->fullest = fit;
    uint64_t layers = plan_layers(plan);
    for (uint64_t stage = 1, earlier = 0; stage <= STAGES; stage++) {
        uint64_t bytes = plan_bytes_before(plan, ORIGIN_OWN, (uint32_t)(layers * stage / STAGES));
        shares->busiest[stage - 1] = MAX(shares->busiest[stage - 1], (double)(bytes - earlier));
        earlier = bytes;
    }
    shares->solved += (double)plan_bytes_before(plan, ORIGIN_OWN, plan_layers(plan));
    shares->load.link_bytes += (double)plan_bytes_before(plan, ORIGIN_SENT, plan_layers(plan));
    if (plan->rank == 0)
        shares->load.memory_bytes = plan_memory_traffic(plan);
}

static void plan_shares(void *context, int thread) {
    (void)thread;
    struct shares *shares = context;
    const struct search *search = shares->search;
    struct build_config config = shares->config;
    while ((config.ranks.rank = shares->next_rank++) < config.ranks.count) {
        struct plan plan;
        zeck_error error;
        zeck_status status = build_plan(&config, search->n, search->saved_level, &plan, &error);
        pthread_mutex_lock(&shares->lock);
        if (status == ZECK_OK)
            add_share(shares, &plan);
        else
            shares->status = FAIL(search->error, status, "%s", error.message);
        pthread_mutex_unlock(&shares->lock);
        plan_free(&plan);
    }
}

/* What is sent is read once more from memory, and written once more. */
static struct load load_of(const struct shares *shares) {
    struct load load = shares->load;
    load.memory_bytes += 2 * load.link_bytes;
    for (int stage = 0; stage < STAGES; stage++)
        load.share += shares->busiest[stage];
    load.share = shares->solved > 0 ? load.share / shares->solved : 1;
    return load;
}

static zeck_status measure(const struct search *search, int level, int threads, struct fit *fit) {
    struct shares shares = {search, *search->config, .lock = PTHREAD_MUTEX_INITIALIZER};
    shares.config.level = level;
    shares.config.threads = threads;
    int planners = MIN(shares.config.ranks.count, MOST_PLANNERS);
    zeck_status status = threads_run(planners, plan_shares, &shares, search->error);
    pthread_mutex_destroy(&shares.lock);
    *fit = shares.fullest;
    fit->load = load_of(&shares);
    return status == ZECK_OK ? shares.status : status;
}

/* Where values grow fast, as from c2k1 on, a single slab is block enough. Where they grow slowly,
 * as in the quilt, blocks of the next few levels are still too small to compress well. */
static int usual_level(const struct game *game) {
    if (game->value[SLAB_LEVEL + 1] > 32)
        return SLAB_LEVEL;
    int level = SLAB_LEVEL + 1;
    while (game->value[level + 1] < 13)
        level++;
    return level;
}

static bool wants_finer_blocks(const struct search *search, struct fit fit, int level) {
    return (level > usual_level(search->config->index->game) && !fit.spare) ||
           !fit_is_within(fit, 1, search->limits);
}

static zeck_status choose_level(const struct search *search, int threads, struct fit *fit) {
    TRY(measure(search, search->config->level, threads, fit));
    if (search->config->level)
        return ZECK_OK;
    for (int level = fit->level; level > SLAB_LEVEL && wants_finer_blocks(search, *fit, level);) {
        struct fit finer;
        zeck_status status = measure(search, --level, threads, &finer);
        if (status != ZECK_OK)
            return status == ZECK_BAD_INPUT ? ZECK_OK : status; /* too many blocks */
        if (finer.bytes < fit->bytes)
            *fit = finer;
    }
    return ZECK_OK;
}

zeck_status fit_table(const struct build_config *config, uint32_t n, int saved_level,
                      struct limits limits, struct fit *fit, zeck_error *error) {
    struct search search = {config, n, saved_level, limits, error};
    TRY(choose_level(&search, config->threads, fit));
    if (fit_is_within(*fit, 1, limits) || limits.keep_threads || config->threads == 1)
        return ZECK_OK;
    TRY(choose_level(&search, 1, fit));
    if (!fit_is_within(*fit, 1, limits))
        return ZECK_OK;
    for (int enough = 1, too_many = config->threads; too_many - enough > 1;) {
        int threads = (enough + too_many) / 2;
        struct fit tried;
        TRY(choose_level(&search, threads, &tried));
        if (fit_is_within(tried, 1, limits)) {
            *fit = tried;
            enough = threads;
        } else {
            too_many = threads;
        }
    }
    return ZECK_OK;
}
