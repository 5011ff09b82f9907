#include "builder/table/summary_sweep.h"

#include <inttypes.h>
#include <math.h>

#include "format/base/clock.h"
#include "format/base/error.h"

enum {
    /* With the writing, a crash then loses under ten minutes. */
    USUAL_SECONDS = 9 * 60,
    /* A slow disk makes checkpoints rarer. This is 4% of the time, with room for the window to have
     * grown since the last. */
    SOLVING_OVER_SAVING = 24,
    NOTABLE_BYTES = 1 << 28, /* a wait that would look like a hang */
};

struct summary_state {
    struct table_work *work;
    const struct ranks *ranks;
    struct sweep_state sweep;
    struct checkpoint checkpoint; /* the last that was saved or read */
    bool has_room;
    double seconds; /* to the next */
};

static void warn_of_damage(const struct progress_hooks *hooks, zeck_error *error) {
    error_append(error, "; the table is started afresh");
    hooks_warn(hooks, error->message);
}

zeck_status summary_find_checkpoint(struct checkpoint *checkpoint,
                                    const struct build_config *config, uint32_t n,
                                    const struct progress_hooks *hooks, zeck_error *error) {
    struct table_id id = config_table(config, n);
    checkpoint_remove_draft(config_folder(config), id);
    zeck_status status =
        checkpoint_find(checkpoint, config_folder(config), id, config->ranks.count, error);
    if (status != ZECK_DAMAGED)
        return status;
    warn_of_damage(hooks, error);
    return ZECK_OK;
}

static void count_bytes(void *sum, void *bytes, size_t size) {
    (void)bytes;
    *(uint64_t *)sum += size;
}

static void copy_bytes(void *section, void *bytes, size_t size) {
    section_copy(section, bytes, size);
}

static uint64_t own_room(struct summary_state *state) {
    uint64_t bytes = 0;
    sweep_visit_state(&state->sweep, count_bytes, &bytes);
    return section_room(bytes);
}

static zeck_status copy_sections(struct summary_state *state, const struct checkpoint *checkpoint,
                                 bool writes, zeck_error *error) {
    uint64_t room = own_room(state);
    uint64_t earlier = ranks_combine(state->ranks, COMBINE_SUM_SO_FAR, room) - room;
    struct section section;
    section_open(&section, checkpoint, earlier, writes);
    sweep_visit_state(&state->sweep, copy_bytes, &section);
    return ranks_agree(state->ranks, section_close(&section, error), error);
}

static zeck_status resume(struct summary_state *state, zeck_error *error) {
    const struct sweep_request *request = &state->work->request;
    struct sweep_state *sweep = &state->sweep;
    TRY(sweep_open(sweep, request, state->checkpoint.layer, error));
    if (state->checkpoint.layer == 0)
        return ZECK_OK;
    TRY(copy_sections(state, &state->checkpoint, false, error));
    hooks_advance(request->hooks, request->plan->id.n, 0,
                  ranks_combine(state->ranks, COMBINE_SUM, sweep_unreported(sweep)));
    return ZECK_OK;
}

static zeck_status resume_or_start(struct summary_state *state, zeck_error *error) {
    zeck_status status = resume(state, error);
    if (status != ZECK_DAMAGED)
        return status;
    warn_of_damage(state->work->request.hooks, error);
    sweep_close(&state->sweep);
    state->checkpoint.layer = 0;
    return resume(state, error);
}

static zeck_status write_checkpoint(struct summary_state *state, zeck_error *error) {
    const struct ranks *ranks = state->ranks;
    struct checkpoint next = state->checkpoint;
    next.layer = state->sweep.limit;
    TRY(ranks_agree(ranks, ranks->rank == 0 ? checkpoint_begin(&next, error) : ZECK_OK, error));
    TRY(copy_sections(state, &next, true, error));
    TRY(ranks_agree(ranks, ranks->rank == 0 ? checkpoint_commit(&next, error) : ZECK_OK, error));
    state->checkpoint = next;
    return ZECK_OK;
}

static void tell_of_wait(struct summary_state *state) {
    uint64_t bytes = ranks_combine(state->ranks, COMBINE_SUM, own_room(state));
    zeck_error notice;
    error_write(&notice, "saving a checkpoint of %" PRIu64 " MiB before stopping", bytes >> 20);
    if (bytes >= NOTABLE_BYTES)
        hooks_warn(state->work->request.hooks, notice.message);
}

static void save(struct summary_state *state) {
    double began = clock_seconds();
    zeck_error error;
    if (write_checkpoint(state, &error) != ZECK_OK) {
        if (state->ranks->rank == 0)
            checkpoint_remove_draft(state->checkpoint.folder, state->checkpoint.id);
        error_append(&error, "; the work since the %s is not saved",
                     state->checkpoint.layer ? "last checkpoint" : "start");
        hooks_warn(state->work->request.hooks, error.message);
    }
    if (state->work->config->checkpoint_seconds == 0)
        state->seconds = fmax(USUAL_SECONDS, SOLVING_OVER_SAVING * (clock_seconds() - began));
}

static bool find_room(struct summary_state *state) {
    const struct plan *plan = state->work->request.plan;
    uint64_t needed =
        ranks_combine(state->ranks, COMBINE_SUM, section_room(plan_window_bytes(plan)));
    uint64_t free = UINT64_MAX;
    if (state->ranks->rank == 0 && folder_room(state->checkpoint.folder, &free, NULL) != ZECK_OK)
        free = UINT64_MAX; /* it may yet be written */
    if (needed <= ranks_least(state->ranks, free))
        return true;
    zeck_error warning;
    error_write(&warning,
                "a checkpoint of %s n=%" PRIu32 " needs %" PRIu64 " MiB of disk and %" PRIu64
                " MiB is free in %s; going on without any, so a stop loses the work of this run",
                plan->id.game->name, plan->id.n, (needed >> 20) + 1, free >> 20,
                state->checkpoint.folder);
    hooks_warn(state->work->request.hooks, warning.message);
    return false;
}

static zeck_status solve(struct summary_state *state, zeck_error *error) {
    struct sweep_state *sweep = &state->sweep;
    do {
        TRY(sweep_advance(sweep, state->has_room ? clock_seconds() + state->seconds : INFINITY,
                          error));
        if (sweep_is_complete(sweep)) {
            sweep_summarise(sweep, state->work->summary);
            state->work->finished = true;
        } else if (state->has_room && sweep->limit > state->checkpoint.layer) {
            if (sweep->stopped)
                tell_of_wait(state);
            save(state);
        }
    } while (!state->work->finished && !sweep->stopped);
    return ZECK_OK;
}

zeck_status summary_sweep(struct table_work *work, uint32_t layer, zeck_error *error) {
    const struct build_config *config = work->config;
    const struct plan *plan = work->request.plan;
    struct summary_state state = {
        work, &config->ranks,
        .checkpoint = {config_folder(config), plan->id, plan->blocks.level, config->ranks.count,
                       layer},
        .seconds = config->checkpoint_seconds > 0 ? config->checkpoint_seconds : USUAL_SECONDS};
    state.has_room = find_room(&state);
    zeck_status status = resume_or_start(&state, error);
    if (status == ZECK_OK)
        status = solve(&state, error);
    sweep_close(&state.sweep);
    return status;
}
