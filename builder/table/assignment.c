#include "builder/table/assignment.h"

#include <errno.h>
#include <stdlib.h>

#include "builder/table/storing_sweep.h"
#include "builder/table/summary_sweep.h"

/* It travels as it lies in memory: all the ranks are one program. */
struct assignment {
    uint32_t n; /* 0 when there are no more */
    struct variant variant;
    enum store store;
    int level, threads;
    uint32_t layer; /* of a summary's checkpoint */
    bool resumed;   /* of a part: it holds values */
    double checkpoint_seconds;
    char simd[16];
    char folder[PATH_MAX];
};

/* `prepared` is how this rank's preparations went. */
static zeck_status take_part(const struct assignment *assignment, struct table_work *work,
                             struct part *part, zeck_status prepared, zeck_error *error) {
    TRY(ranks_agree(&work->config->ranks, prepared, error));
    return store_has_values(assignment->store)
               ? storing_sweep(work, part, assignment->resumed, error)
               : summary_sweep(work, part, assignment->layer, error);
}

zeck_status assignment_lead(struct table_work *work, struct part *part, uint32_t layer,
                            zeck_error *error) {
    const struct build_config *config = work->config;
    const struct plan *plan = work->request.plan;
    struct assignment assignment = {.n = plan->id.n,
                                    .variant = plan->id.game->variant,
                                    .store = plan->id.store,
                                    .level = plan->blocks.level,
                                    .threads = plan->threads,
                                    .layer = layer,
                                    .resumed = part_held_positions(part) > 0,
                                    .checkpoint_seconds = config->checkpoint_seconds};
    snprintf(assignment.simd, sizeof assignment.simd, "%s", config->simd ? config->simd : "");
    if (config->ranks.count > 1 && !realpath(config_folder(config), assignment.folder))
        return FAIL_SYSTEM(error, errno, "cannot find the folder %s", config_folder(config));
    ranks_share(&config->ranks, 0, &assignment, sizeof assignment);
    return take_part(&assignment, work, part, ZECK_OK, error);
}

static void follow(const struct assignment *assignment, struct ranks ranks,
                   const struct progress_hooks *hooks) {
    struct game game;
    struct index index = {0};
    struct plan plan = {0};
    struct arena arena = {0};
    struct build_config config = {.folders = ONE_FOLDER(assignment->folder),
                                  .index = &index,
                                  .store = assignment->store,
                                  .simd = *assignment->simd ? assignment->simd : NULL,
                                  .ranks = ranks,
                                  .threads = assignment->threads,
                                  .level = assignment->level,
                                  .checkpoint_seconds = assignment->checkpoint_seconds};
    struct division division = config_division(&config);
    division.level_is_saved = true; /* rank 0 has found it good */
    zeck_error error;
    game_init(&game, assignment->variant);
    zeck_status status = kernel_choose(config.simd, &config.kernels, &error);
    if (status == ZECK_OK)
        status = index_init(&index, &game, assignment->n, &error);
    if (status == ZECK_OK)
        status = plan_init(&plan, &index, config_table(&config, assignment->n), division, &error);
    struct table_work work = {&config,
                              {&plan, &config.ranks, config.kernels, &arena, .hooks = hooks},
                              .summary = &(struct summary){0}};
    take_part(assignment, &work, NULL, status, &error);
    arena_free(&arena);
    plan_free(&plan);
    index_free(&index);
}

void assignments_follow(struct ranks ranks, const struct progress_hooks *hooks) {
    for (;;) {
        struct assignment assignment = {0};
        ranks_share(&ranks, 0, &assignment, sizeof assignment);
        if (assignment.n == 0)
            return;
        follow(&assignment, ranks, hooks);
    }
}

void assignments_end(struct ranks ranks) {
    ranks_share(&ranks, 0, &(struct assignment){0}, sizeof(struct assignment));
}
