#include "builder/command/build_all.h"

#include <err.h>
#include <inttypes.h>

#include "builder/command/table_group.h"
#include "format/cli/command.h"
#include "format/cli/progress.h"

/* One refusal may be that table's own trouble. So many in a row have a common cause. */
enum { MOST_REFUSALS = 3 };

struct batch {
    const struct build_config *config;
    const struct build_options *options;
    struct limits limits;
    struct progress_hooks hooks;
    struct progress progress;
    struct output output;
    struct table_group group;

    /* Rows come in order, so those behind a table in other hands wait for a second pass. */
    uint32_t waiting_from;
    bool last_pass;

    int refusals; /* in a row */
    bool refused;
    int exit_code;
};

static void advance(void *progress, uint32_t n, uint64_t solved, uint64_t stored) {
    progress_skip(progress, (double)stored);
    progress_advance(progress, n, (double)solved);
}

static void warn_now(void *progress, const char *message) {
    flockfile(stderr);
    progress_clear(progress);
    warnx("%s", message);
    funlockfile(stderr);
}

static bool was_refused(const struct build *build) {
    return build->status == ZECK_SYSTEM || build->status == ZECK_BAD_INPUT;
}

static bool has_given_up(const struct batch *batch) {
    return batch->refusals >= MOST_REFUSALS;
}

/* A refusal outranks the other failures, as trying again later will not mend it. */
static void report_failure(struct batch *batch, const struct build *build) {
    int code = command_report(build->status, &build->error);
    if (was_refused(build) || (code > batch->exit_code && !batch->refused))
        batch->exit_code = code;
    batch->refused |= was_refused(build);
}

static void report(struct batch *batch, const struct build *build) {
    if (build->status == ZECK_BUSY && !batch->last_pass && !batch->waiting_from)
        batch->waiting_from = build->n;
    bool waits = batch->waiting_from && !batch->last_pass;
    if (build->finished && !waits)
        output_summary(&batch->output, batch->config->index->game, build->n, &build->summary);
    if (has_given_up(batch))
        return;
    if (!build->finished && !waits)
        report_failure(batch, build);
    batch->refusals = was_refused(build) ? batch->refusals + 1 : 0;
    if (has_given_up(batch) && !waits && ranges_next(&batch->options->ns, build->n))
        warnx("giving up after n=%" PRIu32 ", as %d tables in a row have failed", build->n,
              MOST_REFUSALS);
}

static bool goes_on(const struct batch *batch) {
    return !has_given_up(batch) && !ferror(stdout) && !hooks_stopped(&batch->hooks);
}

static void run_pass(struct batch *batch, uint32_t after) {
    const struct ranges *ns = &batch->options->ns;
    double positions = 0;
    for (uint32_t n = after; (n = ranges_next(ns, n));)
        positions += (double)index_positions(batch->config->index, n);
    progress_start(&batch->progress, positions, "positions", batch->options->quiet);

    batch->refusals = 0;
    struct table_group *group = &batch->group;
    while (goes_on(batch) && group_gather(group, batch->config, ns, after)) {
        group_build(group, batch->config, batch->limits, &batch->hooks);
        progress_clear(&batch->progress);
        for (int b = 0; b < group->count; b++)
            report(batch, &group->build[b]);
        batch->exit_code = command_finish(batch->exit_code);
        after = group->build[group->count - 1].n;
    }
}

int build_all(const struct build_config *config, const struct build_options *options,
              struct limits limits, atomic_int *stop) {
    static const char *const field[] = {SUMMARY_FIELDS, NULL};
    struct batch batch = {.config = config,
                          .options = options,
                          .limits = limits,
                          .hooks = {&batch.progress, advance, warn_now, stop},
                          .output = {.out = stdout, .style = options->style, .field = field}};
    output_header(&batch.output);
    batch.exit_code = command_finish(0);
    run_pass(&batch, 0);
    batch.last_pass = true;
    if (batch.waiting_from)
        run_pass(&batch, batch.waiting_from - 1);
    return batch.exit_code;
}
