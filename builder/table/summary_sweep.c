#include "builder/table/summary_sweep.h"

#include <inttypes.h>
#include <math.h>

#include "builder/table/sweep_copy.h"
#include "format/base/clock.h"
#include "format/base/error.h"

enum {
    USUAL_SECONDS = 9 * 60,   /* with the writing, a crash then loses under ten minutes */
    SOLVING_OVER_SAVING = 20, /* which keeps checkpoints under 5% of the time */
    LARGE_BYTES = 1 << 28,    /* a rank's share that takes a noticeable time to write */
};

struct summary_state {
    struct table_work *work;
    const struct part *part;
    const struct ranks *ranks;
    const struct progress_hooks *hooks;
    struct sweep_state sweep;
    struct checkpoint last; /* that was saved or read */
    bool told_of_full_disk, told_of_slow_disk;
    double saved_at, due;  /* on clock_seconds */
    double seconds_a_byte; /* of writing; 0 until a large write has shown it */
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

static zeck_status resume(struct summary_state *state, zeck_error *error) {
    struct sweep_state *sweep = &state->sweep;
    TRY(sweep_open(sweep, &state->work->request, state->last.layer, error));
    if (state->last.layer == 0)
        return ZECK_OK;
    TRY(sweep_copy_load(sweep, &state->last, error));
    hooks_advance(state->hooks, state->last.id.n, 0,
                  ranks_combine(state->ranks, COMBINE_SUM, sweep_unreported(sweep)));
    return ZECK_OK;
}

static zeck_status resume_or_start(struct summary_state *state, zeck_error *error) {
    zeck_status status = resume(state, error);
    if (status != ZECK_DAMAGED)
        return status;
    warn_of_damage(state->hooks, error);
    sweep_close(&state->sweep);
    state->last.layer = 0;
    return resume(state, error);
}

/* A disk that does not tell may yet be written. */
static uint64_t free_bytes(const struct summary_state *state) {
    uint64_t room = 0;
    bool known = state->part && folder_room(state->last.folder, &room, NULL) == ZECK_OK;
    return ranks_least(state->ranks, known ? room : UINT64_MAX);
}

/* A checkpoint stays until the next is whole. That of an earlier run is on the disk already. */
static void warn_of_full_disk(struct summary_state *state) {
    uint64_t window = plan_window_bytes(state->work->request.plan);
    uint64_t largest = ranks_combine(state->ranks, COMBINE_SUM, section_room(window));
    uint64_t room = free_bytes(state);
    state->told_of_full_disk = room < (state->last.layer ? 1 : 2) * largest;
    zeck_error warning;
    error_write(
        &warning,
        "a checkpoint of %s n=%" PRIu32 " takes up to %" PRIu64 " MiB, and twice that while "
        "it is replaced, but %" PRIu64 " MiB is free in %s; going on without any that does not fit",
        state->last.id.game->name, state->last.id.n, (largest >> 20) + 1, room >> 20,
        state->last.folder);
    if (state->told_of_full_disk)
        hooks_warn(state->hooks, warning.message);
}

/* Ranks take a while to come to a pause, so the next is asked for as much earlier as the last was
 * `late`. */
static void restart_clock(struct summary_state *state, double late) {
    double chosen = state->work->config->checkpoint_seconds;
    state->saved_at = clock_seconds();
    state->due = state->saved_at + (chosen > 0 ? chosen : USUAL_SECONDS) - late;
}

static bool is_large(const struct summary_state *state, uint64_t bytes) {
    return bytes / (uint64_t)state->ranks->count >= LARGE_BYTES;
}

static void warn_unsaved(const struct summary_state *state, zeck_error *cause) {
    error_append(cause, "; the work since the %s is not saved",
                 state->last.layer ? "last checkpoint" : "start");
    hooks_warn(state->hooks, cause->message);
}

static bool finds_room(struct summary_state *state, uint64_t bytes, bool stopping) {
    if (bytes <= free_bytes(state))
        return true;
    zeck_error cause;
    error_write(&cause, "%s has no room for a checkpoint of %" PRIu64 " MiB", state->last.folder,
                (bytes >> 20) + 1);
    if (stopping || !state->told_of_full_disk)
        warn_unsaved(state, &cause);
    state->told_of_full_disk = true;
    return false;
}

/* The clocks of the ranks differ, so all go by the slowest. */
static double seconds_to_save(struct summary_state *state, uint64_t bytes) {
    if (ranks_combine(state->ranks, COMBINE_MAX, state->seconds_a_byte == 0)) {
        double began = clock_seconds();
        uint64_t written =
            sweep_copy_try_disk(&state->sweep, state->part, &state->last, LARGE_BYTES);
        state->seconds_a_byte = (clock_seconds() - began) / (double)written;
    }
    double seconds = state->seconds_a_byte * (double)bytes;
    return (double)ranks_combine(state->ranks, COMBINE_MAX, (uint64_t)ceil(seconds));
}

/* Returns whether the checkpoint has to wait, as it would take more than its share of the time. */
static bool put_off(struct summary_state *state, uint64_t bytes) {
    if (state->work->config->checkpoint_seconds > 0 || !is_large(state, bytes))
        return false;
    double seconds = seconds_to_save(state, bytes);
    state->due = state->saved_at + SOLVING_OVER_SAVING * seconds;
    if (ranks_combine(state->ranks, COMBINE_MAX, clock_seconds() >= state->due))
        return false;
    zeck_error warning;
    error_write(
        &warning,
        "a checkpoint of %" PRIu64 " MiB takes about %.0f s in %s, so to keep them within "
        "5%% of the time they will be %.0f minutes apart or more; --checkpoint overrides that",
        bytes >> 20, seconds, state->last.folder, SOLVING_OVER_SAVING * seconds / 60);
    if (!state->told_of_slow_disk)
        hooks_warn(state->hooks, warning.message);
    state->told_of_slow_disk = true;
    return true;
}

static void tell_of_wait(const struct summary_state *state, uint64_t bytes) {
    zeck_error notice;
    error_write(&notice, "saving a checkpoint of %" PRIu64 " MiB before stopping", bytes >> 20);
    hooks_warn(state->hooks, notice.message);
}

/* Fails only if the table has gone into other hands. */
static zeck_status save(struct summary_state *state, uint64_t bytes, zeck_error *error) {
    double began = clock_seconds();
    zeck_status status = sweep_copy_save(&state->sweep, state->part, &state->last, error);
    if (status == ZECK_OK && is_large(state, bytes))
        state->seconds_a_byte = (clock_seconds() - began) / (double)bytes;
    if (status == ZECK_OK || status == ZECK_BUSY)
        return status;
    warn_unsaved(state, error);
    return ZECK_OK;
}

static zeck_status use_pause(struct summary_state *state, zeck_error *error) {
    double late = fmax(clock_seconds() - state->due, 0);
    bool stopping = sweep_is_stopped(&state->sweep);
    uint64_t bytes = sweep_copy_size(&state->sweep);
    if (state->sweep.limit > state->last.layer && finds_room(state, bytes, stopping)) {
        if (!stopping && put_off(state, bytes))
            return ZECK_OK;
        if (stopping && is_large(state, bytes))
            tell_of_wait(state, bytes);
        TRY(save(state, bytes, error));
    }
    restart_clock(state, late);
    return ZECK_OK;
}

static zeck_status solve(struct summary_state *state, zeck_error *error) {
    struct sweep_state *sweep = &state->sweep;
    restart_clock(state, 0);
    while (!sweep_is_stopped(sweep) && !state->work->finished) {
        TRY(sweep_advance(sweep, state->due, error));
        state->work->finished = sweep_is_complete(sweep);
        if (state->work->finished)
            sweep_summarise(sweep, state->work->summary);
        else
            TRY(use_pause(state, error));
    }
    return ZECK_OK;
}

zeck_status summary_sweep(struct table_work *work, const struct part *part, uint32_t layer,
                          zeck_error *error) {
    const struct build_config *config = work->config;
    const struct plan *plan = work->request.plan;
    struct summary_state state = {
        work, part, &config->ranks, work->request.hooks,
        .last = {config_folder(config), plan->id, plan->blocks.level, config->ranks.count, layer}};
    warn_of_full_disk(&state);
    zeck_status status = resume_or_start(&state, error);
    if (status == ZECK_OK)
        status = solve(&state, error);
    sweep_close(&state.sweep);
    return status;
}
