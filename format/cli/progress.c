/* Standard error's own lock guards the counts, which also keeps messages out of a bar. */
#include "format/cli/progress.h"

#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "format/base/clock.h"
#include "format/cli/amounts.h"

enum { BAR_WIDTH = 20 };
static const double bar_seconds = 0.2, log_seconds = 30;

static void schedule(struct progress *progress, double now) {
    progress->due = now + (progress->terminal ? bar_seconds : log_seconds);
}

void progress_start(struct progress *progress, double total, const char *unit, bool quiet) {
    *progress = (struct progress){.unit = unit,
                                  .total = total,
                                  .began = clock_seconds(),
                                  .quiet = quiet,
                                  .terminal = isatty(STDERR_FILENO),
                                  .results_on_terminal = isatty(STDOUT_FILENO)};
    schedule(progress, progress->began);
}

static struct words rate_words(double rate) {
    static const char *const scale[] = {"", " thousand", " million", " billion", " trillion"};
    size_t step = 0;
    for (; rate >= 1000 && step + 1 < sizeof scale / sizeof *scale; step++)
        rate /= 1000;
    struct words words;
    snprintf(words.text, sizeof words.text, "%.*f%s", rate < 1 ? 3 : rate < 100, rate, scale[step]);
    return words;
}

static void draw(struct progress *progress, uint32_t n, double now) {
    double behind = progress->done + progress->skipped;
    double share = behind < progress->total ? behind / progress->total : 1;
    double rate = progress->done / (now - progress->began);
    char figures[160];
    snprintf(figures, sizeof figures, "%.0f%%, %s %s/s, %s left", 100 * share,
             rate_words(rate).text, progress->unit,
             duration_words((1 - share) * progress->total / rate).text);
    int filled = (int)(share * BAR_WIDTH);
    if (progress->terminal)
        fprintf(stderr, "\rn=%" PRIu32 " [%-*.*s] %s\033[K", n, BAR_WIDTH, filled,
                "####################", figures);
    else
        fprintf(stderr, "%s: n=%" PRIu32 ", %s\n", program_invocation_short_name, n, figures);
    progress->drawn = progress->terminal;
}

void progress_advance(struct progress *progress, uint32_t n, double work) {
    if (progress->quiet || work <= 0)
        return;
    double now = clock_seconds();
    flockfile(stderr);
    progress->done += work;
    if (now >= progress->due) {
        draw(progress, n, now);
        schedule(progress, now);
    }
    funlockfile(stderr);
}

void progress_busy(struct progress *progress, const char *doing) {
    double now = clock_seconds();
    flockfile(stderr);
    if (!progress->quiet && now >= progress->due) {
        struct words time = duration_words(now - progress->began);
        if (progress->terminal)
            fprintf(stderr, "\r%s, %s so far\033[K", doing, time.text);
        else
            warnx("%s, %s so far", doing, time.text);
        progress->drawn = progress->terminal;
        schedule(progress, now);
    }
    funlockfile(stderr);
}

void progress_skip(struct progress *progress, double work) {
    flockfile(stderr);
    progress->skipped += work;
    funlockfile(stderr);
}

void progress_clear(struct progress *progress) {
    flockfile(stderr);
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
    funlockfile(stderr);
}
