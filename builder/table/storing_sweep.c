#include "builder/table/storing_sweep.h"

#include <stdlib.h>

#include "builder/table/parcels.h"
#include "builder/table/unpack.h"

/* The context of a block_store. */
struct part_store {
    const struct plan *plan;
    struct part *part;
    struct parcels parcels;
    struct part_worker **worker; /* by thread */
};

static zeck_status save(void *store, int thread, const struct solved_block *block, uint64_t losses,
                        zeck_error *error) {
    return part_store(((struct part_store *)store)->worker[thread], block, losses, error);
}

static bool holds(void *store, uint64_t first) {
    return part_holds(((struct part_store *)store)->part, first);
}

static zeck_status load(void *store, int thread, const struct solved_block *block,
                        zeck_error *error) {
    TRY(part_load(((struct part_store *)store)->worker[thread], block->first, block->count,
                  unpack_source(block), error));
    unpack_block(block);
    return ZECK_OK;
}

static zeck_status pass_on(void *context, bool *pending, zeck_error *error) {
    struct part_store *store = context;
    *pending = store->plan->rank > 0 && parcels_send(&store->parcels);
    return store->plan->rank > 0 ? ZECK_OK : parcels_receive(&store->parcels, store->part, error);
}

static void forward(void *store, struct journal_entry entry, const uint8_t *bytes, size_t size) {
    parcels_add(&((struct part_store *)store)->parcels, entry, bytes, size);
}

/* A range or a run of an earlier builder's may span several blocks, and so several columns. */
static bool may_be_own(void *store, uint64_t first, uint64_t count) {
    const struct plan *plan = ((struct part_store *)store)->plan;
    const struct blocks *blocks = &plan->blocks;
    zeck_position start;
    zeck_position end;
    index_unrank(blocks->index, plan->id.n, first, &start);
    index_unrank(blocks->index, plan->id.n, first + count - 1, &end);
    return block_of(blocks, &start) != block_of(blocks, &end) ||
           plan_owns(plan, weights_place_of(&blocks->stripes.columns, start.height));
}

static zeck_status open_store(struct part_store *store, const struct build_config *config,
                              bool resumed, zeck_error *error) {
    const struct plan *plan = store->plan;
    TRY(parcels_open(&store->parcels, &config->ranks, error));
    struct range_filter own = {config->ranks.count > 1 ? may_be_own : NULL, store};
    if (plan->rank > 0)
        TRY(part_join(config_folder(config), plan->id, (struct part_helper){store, forward},
                      resumed, own, &store->part, error));
    TRY(part_select(store->part, own, error));
    store->worker = (void *)calloc((size_t)plan->threads, sizeof(struct part_worker *));
    if (!store->worker)
        return FAIL_MEMORY(error, "the threads' buffers");
    struct encoding encoding = {plan->id, config->index, config->kernels->portable};
    for (int t = 0; t < plan->threads; t++)
        TRY(part_worker_open(store->part, &encoding, &store->worker[t], error));
    return ZECK_OK;
}

static void close_store(struct part_store *store) {
    for (int t = 0; store->worker && t < store->plan->threads; t++)
        part_worker_close(store->worker[t]);
    free((void *)store->worker);
    if (store->plan->rank > 0)
        part_close(store->part);
    parcels_close(&store->parcels);
}

zeck_status storing_sweep(struct table_work *work, struct part *part, bool resumed,
                          zeck_error *error) {
    struct sweep_request request = work->request;
    struct part_store store = {request.plan, .part = part};
    request.store = &(struct block_store){&store, save, resumed ? holds : NULL, load, pass_on};
    zeck_status status =
        ranks_agree(request.ranks, open_store(&store, work->config, resumed, error), error);
    if (status == ZECK_OK)
        status = sweep_run(&request, work->summary, &work->finished, error);
    close_store(&store);
    return status;
}
