#include "builder/command/table_group.h"

#include <sys/param.h>
#include <unistd.h>

#include "builder/command/budget.h"
#include "format/base/error.h"
#include "format/base/threads.h"

enum {
    SMALL_POSITIONS = 1 << 26,
    POSITIONS_A_THREAD = 1 << 28, /* no row appears, and no table is safe, until the group ends */
};

bool group_gather(struct table_group *group, const struct build_config *config,
                  const struct ranges *ns, uint32_t after) {
    uint64_t room = (uint64_t)config->threads * POSITIONS_A_THREAD;
    /* Each table keeps a file open, and more while it is being written. */
    long most = config->ranks.count > 1 ? 1 : MIN(sysconf(_SC_OPEN_MAX) / 4, GROUP_MAX_TABLES);
    group->count = 0;
    for (uint32_t n = after; group->count < most && (n = ranges_next(ns, n));) {
        uint64_t positions = index_positions(config->index, n);
        if (group->count > 0 && (positions > SMALL_POSITIONS || positions > room))
            break;
        group->build[group->count++] = (struct build){.n = n};
        room -= positions;
    }
    return group->count > 0;
}

static int tables_at_once(struct fit largest, uint64_t tables, int threads, struct limits limits) {
    int count = (int)MIN(tables, (uint64_t)MIN(threads, GROUP_MAX_TABLES));
    while (count > 1 && !fit_is_within(largest, count, limits))
        count--;
    return count;
}

zeck_status group_memory(const struct build_config *config, uint32_t n, uint64_t tables,
                         struct limits limits, struct fit *fit, uint64_t *bytes,
                         zeck_error *error) {
    TRY(fit_table(config, n, 0, limits, fit, error));
    /* With the spare bytes counted in, the figure does not fall where the blocks get finer. */
    uint64_t needed = fit_needs(*fit, 1);
    *bytes = MAX(needed, MIN(needed + fit->spare, limits.memory));
    if (tables == 1 || config->ranks.count > 1 ||
        index_positions(config->index, n) > SMALL_POSITIONS)
        return ZECK_OK;
    struct build_config single = *config;
    single.threads = 1;
    struct fit each;
    TRY(fit_table(&single, n, 0, limits, &each, error));
    uint64_t side_by_side = fit_needs(each, tables_at_once(each, tables, config->threads, limits));
    *bytes = MAX(*bytes, side_by_side);
    return ZECK_OK;
}

struct group_work {
    struct table_group *group;
    const struct build_config *config;
    const struct progress_hooks *hooks;
    struct fit fit[GROUP_MAX_TABLES];
    atomic_int left;
};

/* Largest first, so that the threads end together. */
static void build_tables(void *context, int thread) {
    (void)thread;
    struct group_work *work = context;
    struct arena arena = {0};
    struct build *built[GROUP_MAX_TABLES];
    size_t count = 0;
    for (int b = 0; !hooks_stopped(work->hooks) && (b = --work->left) >= 0;) {
        struct build *build = &work->group->build[b];
        if (build->status != ZECK_OK)
            continue;
        struct build_config config = *work->config;
        config.level = work->fit[b].level;
        config.threads = work->fit[b].threads;
        build_table(&config, &arena, work->hooks, build);
        if (build->part)
            built[count++] = build;
    }
    arena_free(&arena);
    build_publish(built, count);
}

void group_build(struct table_group *group, const struct build_config *config, struct limits limits,
                 const struct progress_hooks *hooks) {
    struct build_config each = *config;
    each.threads = group->count == 1 ? config->threads : 1;
    struct group_work work = {group, config, hooks, .left = group->count};
    struct fit largest = {.threads = 1};
    for (int b = 0; b < group->count; b++) {
        struct build *build = &group->build[b];
        build->status = budget_fit(&each, build->n, limits, &work.fit[b], &build->error);
        if (build->status == ZECK_OK && work.fit[b].bytes > largest.bytes)
            largest = work.fit[b];
    }
    int threads = tables_at_once(largest, (uint64_t)group->count, config->threads, limits);
    zeck_error error;
    zeck_status status = threads_run(threads, build_tables, &work, &error);
    for (int b = 0; b < group->count && status != ZECK_OK; b++)
        group->build[b] = (struct build){.n = group->build[b].n, .status = status, .error = error};
}
