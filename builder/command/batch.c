#include "builder/command/batch.h"

#include <err.h>
#include <inttypes.h>

#include "builder/command/wave.h"
#include "format/command/command.h"
#include "format/command/progress.h"

struct batch {
    const struct order *order;
    const struct options *options;
    struct watcher watcher;
    struct progress progress;
    struct rows rows;
    struct wave wave;

    /* Rows come in order, so those behind a table in other hands wait for a second pass. */
    uint32_t waiting_from;
    bool last_pass;

    bool failed; /* in a way that later tables would too */
    int exit_code;
};

static void advance(void *progress, uint32_t n, uint64_t solved, uint64_t held) {
    progress_skip(progress, (double)held);
    progress_advance(progress, n, (double)solved);
}

static void warn_now(void *progress, const char *message) {
    flockfile(stderr);
    progress_clear(progress);
    warnx("%s", message);
    funlockfile(stderr);
}

static void report_failure(struct batch *batch, const struct build *build) {
    int code = command_report(build->status, &build->error);
    if (code > batch->exit_code || batch->failed)
        batch->exit_code = code;
}

static void report(struct batch *batch, const struct build *build) {
    const struct game *game = batch->order->index->game;
    if (build->restarted)
        warnx("the unfinished table of %s n=%" PRIu32 " was damaged, and was started afresh",
              game->name, build->n);
    if (build->status == ZECK_BUSY && !batch->last_pass && !batch->waiting_from)
        batch->waiting_from = build->n;
    if (build->status == ZECK_SYSTEM || build->status == ZECK_BAD_INPUT) {
        batch->failed = true;
        report_failure(batch, build);
    } else if (batch->waiting_from && !batch->last_pass) {
        return;
    } else if (build->finished) {
        rows_summary(&batch->rows, game, build->n, &build->summary);
    } else {
        report_failure(batch, build);
    }
}

static void flush_rows(struct batch *batch) {
    batch->exit_code = command_finish(batch->exit_code);
    batch->failed |= ferror(stdout);
}

static bool goes_on(const struct batch *batch) {
    return !batch->failed && !watcher_stopped(batch->watcher);
}

static void run_pass(struct batch *batch, uint32_t after) {
    const struct ranges *ns = &batch->options->ns;
    double positions = 0;
    for (uint32_t n = after; (n = ranges_next(ns, n));)
        positions += (double)index_positions(batch->order->index, n);
    progress_start(&batch->progress, positions, "positions", batch->options->quiet);

    struct wave *wave = &batch->wave;
    while (goes_on(batch) && wave_gather(wave, batch->order, ns, after)) {
        wave_build(wave, batch->order, batch->options->memory, batch->watcher);
        progress_clear(&batch->progress);
        for (int b = 0; b < wave->count && !batch->failed; b++)
            report(batch, &wave->build[b]);
        flush_rows(batch);
        after = wave->build[wave->count - 1].n;
    }
}

int batch_run(const struct order *order, const struct options *options, const atomic_int *stop) {
    static const char *const field[] = {SUMMARY_FIELDS, NULL};
    struct batch batch = {.order = order,
                          .options = options,
                          .watcher = {&batch.progress, advance, warn_now, stop},
                          .rows = {.out = stdout, .style = options->style, .field = field}};
    rows_header(&batch.rows);
    flush_rows(&batch);
    run_pass(&batch, 0);
    batch.last_pass = true;
    if (batch.waiting_from)
        run_pass(&batch, batch.waiting_from - 1);
    return batch.exit_code;
}
