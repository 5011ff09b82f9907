#include "builder/table/build.h"

#include <stdlib.h>

#include "builder/table/unpack.h"
#include "format/advice/advice.h"
#include "format/base/error.h"

/* These make a block_store of a part. Its context is an array of workers, one a thread. */
static zeck_status save(void *workers, int thread, const struct solved_block *block,
                        uint64_t losses, zeck_error *error) {
    return part_store(((struct part_worker **)workers)[thread], block, losses, error);
}

static bool holds(void *workers, uint64_t first) {
    return part_holds(((struct part_worker **)workers)[0], first);
}

static zeck_status load(void *workers, int thread, const struct solved_block *block,
                        zeck_error *error) {
    TRY(part_load(((struct part_worker **)workers)[thread], block->first, block->count,
                  unpack_source(block), error));
    unpack_block(block);
    return ZECK_OK;
}

static zeck_status sweep_into_part(struct sweep_request request, struct build *build) {
    int threads = request.plan->threads;
    struct encoding encoding = {request.plan->id, request.plan->blocks.index,
                                request.kernels->portable};
    struct part_worker **workers = (void *)calloc((size_t)threads, sizeof(struct part_worker *));
    if (!workers)
        return FAIL_MEMORY(&build->error, "the threads' buffers");
    zeck_status status = ZECK_OK;
    for (int t = 0; t < threads && status == ZECK_OK; t++)
        status = part_worker_open(build->part, &encoding, &workers[t], &build->error);
    request.store = &(struct block_store){(void *)workers, save, holds, load};
    if (status == ZECK_OK)
        status = sweep_run(&request, &build->summary, &build->finished, &build->error);
    for (int t = 0; t < threads; t++)
        part_worker_close(workers[t]);
    free((void *)workers);
    return status;
}

zeck_status build_plan(const struct build_config *config, uint32_t n, int coarsest,
                       struct plan *plan, zeck_error *error) {
    struct table_id id = config_table(config, n);
    TRY(plan_init(plan, config->index, id, config->threads, config->level, error));
    if (coarsest < SLAB_LEVEL || plan->blocks.level <= coarsest)
        return ZECK_OK;
    plan_free(plan);
    return plan_init(plan, config->index, id, config->threads, coarsest, error);
}

static zeck_status fill_part(const struct build_config *config, struct arena *arena,
                             const struct progress_hooks *hooks, struct build *build) {
    struct plan plan;
    struct sweep_request request = {&plan, config->kernels, arena, .hooks = hooks};
    zeck_status status =
        build_plan(config, build->n, part_level(build->part), &plan, &build->error);
    if (status == ZECK_OK) {
        part_set_level(build->part, plan.blocks.level);
        status = store_has_values(config->store)
                     ? sweep_into_part(request, build)
                     : sweep_run(&request, &build->summary, &build->finished, &build->error);
    }
    plan_free(&plan);
    if (!build->finished) {
        zeck_status saved = part_save(build->part, status == ZECK_OK ? &build->error : NULL);
        return status == ZECK_OK ? saved : status;
    }
    build->summary.losses += part_held_losses(build->part);
    return part_finish(build->part, &build->summary, &build->error);
}

static zeck_status find_or_solve(const struct build_config *config, struct arena *arena,
                                 const struct progress_hooks *hooks, struct build *build) {
    struct table_id id = config_table(config, build->n);
    if (!folders_have_table(config->folders, id)) {
        TRY(part_open(config_folder(config), id, &build->part, hooks, &build->error));
        if (build->part)
            return fill_part(config, arena, hooks, build);
        if (hooks_stopped(hooks))
            return ZECK_OK;
    }
    struct table *table = NULL;
    zeck_status status = table_search(config->folders, id, TABLE_SCAN, &table, &build->error);
    TRY(status == ZECK_NOT_COVERED ? advise_missing(config->folders, id, &build->error) : status);
    build->summary = *table_summary(table);
    status = part_discard(config_folder(config), id, table, hooks, &build->error);
    advise_on_table(table, config->folders, status, &build->error);
    table_close(table);
    TRY(status);
    build->finished = true;
    hooks_advance(hooks, build->n, 0, build->summary.positions);
    return ZECK_OK;
}

void build_table(const struct build_config *config, struct arena *arena,
                 const struct progress_hooks *hooks, struct build *build) {
    *build = (struct build){.n = build->n};
    build->status = find_or_solve(config, arena, hooks, build);
    build->finished &= build->status == ZECK_OK;
    if (!build->finished) {
        part_close(build->part);
        build->part = NULL;
    }
}

void build_publish(struct build *const *build, size_t count) {
    if (count == 0)
        return;
    const char *folder = part_fault(build[0]->part).folder;
    for (size_t b = 0; b < count; b++)
        build[b]->status = part_sync(build[b]->part, &build[b]->error);
    for (size_t b = 0; b < count; b++)
        if (build[b]->status == ZECK_OK)
            build[b]->status = part_publish(build[b]->part, &build[b]->error);
    zeck_error error;
    zeck_status synced = folder_sync(folder, &error);
    for (size_t b = 0; b < count; b++) {
        if (build[b]->status == ZECK_OK && synced != ZECK_OK)
            build[b]->status = FAIL(&build[b]->error, synced, "%s", error.message);
        advise_on_file(part_fault(build[b]->part), build[b]->status, &build[b]->error);
        build[b]->finished = build[b]->status == ZECK_OK;
        part_close(build[b]->part);
        build[b]->part = NULL;
    }
}
