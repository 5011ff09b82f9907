#include "builder/table/build.h"

#include "builder/table/assignment.h"
#include "builder/table/summary_sweep.h"
#include "format/advice/advice.h"
#include "format/base/error.h"

int build_saved_level(const struct build_config *config, uint32_t n) {
    struct table_id id = config_table(config, n);
    if (store_has_values(config->store))
        return part_saved_level(config_folder(config), id);
    struct checkpoint checkpoint;
    checkpoint_find(&checkpoint, config_folder(config), id, config->ranks.count, NULL);
    return checkpoint.level;
}

zeck_status build_plan(const struct build_config *config, uint32_t n, int saved_level,
                       struct plan *plan, zeck_error *error) {
    struct table_id id = config_table(config, n);
    struct division division = config_division(config);
    if (saved_level < SLAB_LEVEL || store_has_values(config->store)) {
        TRY(plan_init(plan, config->index, id, division, error));
        if (saved_level < SLAB_LEVEL || plan->blocks.level <= saved_level)
            return ZECK_OK;
        plan_free(plan);
    }
    division.level = saved_level;
    division.level_is_saved = true;
    return plan_init(plan, config->index, id, division, error);
}

static zeck_status fill_part(const struct build_config *config, struct arena *arena,
                             const struct progress_hooks *hooks, struct build *build) {
    struct checkpoint begun = {.level = part_level(build->part)};
    if (!store_has_values(config->store))
        TRY(summary_find_checkpoint(&begun, config, build->n, hooks, &build->error));
    struct plan plan;
    struct table_work work = {config,
                              {&plan, &config->ranks, config->kernels, arena, .hooks = hooks},
                              .summary = &build->summary};
    zeck_status status = build_plan(config, build->n, begun.level, &plan, &build->error);
    if (status == ZECK_OK) {
        part_set_level(build->part, plan.blocks.level);
        status = assignment_lead(&work, build->part, begun.layer, &build->error);
    }
    build->finished = work.finished;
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
    if (!store_has_values(id.store))
        checkpoint_remove(config_folder(config), id);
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
        struct fault table = part_fault(build[b]->part);
        advise_on_file(table, build[b]->status, &build[b]->error);
        build[b]->finished = build[b]->status == ZECK_OK;
        if (build[b]->finished && !store_has_values(table.id.store))
            checkpoint_remove(folder, table.id);
        part_close(build[b]->part);
        build[b]->part = NULL;
    }
}
