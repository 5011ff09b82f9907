#include "builder/table/build.h"

#include <stdlib.h>

#include "format/base/error.h"
#include "format/table/folder.h"
#include "format/table/table.h"

/* The keeper's context is an array of workers, one a thread. */
static struct part_worker *worker_of(void *workers, int thread) {
    return ((struct part_worker **)workers)[thread];
}

static zeck_status store(void *workers, int thread, uint64_t first, uint64_t count,
                         const void *values, uint64_t losses, zeck_error *error) {
    return part_store(worker_of(workers, thread), first, count, losses, values, error);
}

static bool holds(void *workers, uint64_t first) {
    return part_holds(worker_of(workers, 0), first);
}

static zeck_status load(void *workers, int thread, uint64_t first, uint64_t count, void *values,
                        zeck_error *error) {
    return part_load(worker_of(workers, thread), first, count, values, error);
}

static zeck_status sweep_into_part(struct sweep_request request, struct build *build) {
    int threads = request.plan->threads;
    struct part_worker **workers = (void *)calloc((size_t)threads, sizeof(struct part_worker *));
    if (!workers)
        return FAIL_MEMORY(&build->error, "the threads' buffers");
    zeck_status status = ZECK_OK;
    for (int t = 0; t < threads && status == ZECK_OK; t++)
        status = part_worker_open(build->part, &workers[t], &build->error);
    request.keeper = &(struct keeper){(void *)workers, store, holds, load};
    if (status == ZECK_OK)
        status = sweep_run(&request, &build->summary, &build->finished, &build->error);
    for (int t = 0; t < threads; t++)
        part_worker_close(workers[t]);
    free((void *)workers);
    return status;
}

/* A block must be wholly stored or not at all, so a later builder may cut finer than the earlier
 * ones but never coarser. */
static zeck_status plan_for_part(const struct order *order, struct build *build,
                                 struct plan *plan) {
    struct table_id id = order_table(order, build->n);
    TRY(plan_init(plan, order->index, id, order->threads, order->level, &build->error));
    int earlier = part_level(build->part);
    if (earlier >= SLAB_LEVEL && earlier < plan->blocks.level) {
        plan_free(plan);
        TRY(plan_init(plan, order->index, id, order->threads, earlier, &build->error));
    }
    part_set_level(build->part, plan->blocks.level);
    return ZECK_OK;
}

static zeck_status fill_part(const struct order *order, struct arena *arena, struct watcher watcher,
                             struct build *build) {
    struct plan plan;
    struct sweep_request request = {&plan, order->kernels, arena, .watcher = watcher};
    zeck_status status = plan_for_part(order, build, &plan);
    if (status == ZECK_OK)
        status = order->store == STORE_SUMMARY
                     ? sweep_run(&request, &build->summary, &build->finished, &build->error)
                     : sweep_into_part(request, build);
    plan_free(&plan);
    if (!build->finished) {
        zeck_status saved = part_save(build->part, status == ZECK_OK ? &build->error : NULL);
        return status == ZECK_OK ? saved : status;
    }
    build->summary.losses += part_held_losses(build->part);
    return part_finish(build->part, &build->summary, &build->error);
}

static zeck_status find_or_solve(const struct order *order, struct arena *arena,
                                 struct watcher watcher, struct build *build) {
    struct table_id id = order_table(order, build->n);
    struct part_hooks hooks = {watcher.context, watcher.warn, watcher.stop};
    if (!folders_have_table(order->folders, id)) {
        TRY(part_open(order->folder, id, &build->part, &hooks, &build->error));
        if (build->part)
            return fill_part(order, arena, watcher, build);
        if (watcher_stopped(watcher))
            return ZECK_OK;
    }
    TRY(table_search_summary(order->folders, id, &build->summary, &build->error));
    TRY(part_discard(order->folders, id, &hooks, &build->error));
    build->finished = true;
    watcher_tell(watcher, build->n, 0, build->summary.positions);
    return ZECK_OK;
}

void build_table(const struct order *order, struct arena *arena, struct watcher watcher,
                 struct build *build) {
    *build = (struct build){.n = build->n};
    build->status = find_or_solve(order, arena, watcher, build);
    build->finished &= build->status == ZECK_OK;
    if (!build->finished) {
        part_close(build->part);
        build->part = NULL;
    }
}

void build_publish(struct build *const *build, size_t count) {
    if (count == 0)
        return;
    const char *folder = part_folder(build[0]->part);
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
        build[b]->finished = build[b]->status == ZECK_OK;
        part_close(build[b]->part);
        build[b]->part = NULL;
    }
}
