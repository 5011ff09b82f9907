/* Progress on standard error: a bar on a terminal, and in a log a plain line every 30 seconds.
 * Any thread may call these once progress_start has returned. */
#ifndef FORMAT_CLI_PROGRESS_H
#define FORMAT_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

struct progress {
    const char *unit; /* what is counted, such as "positions" */
    double total, done, skipped;
    double began, due; /* in seconds */
    bool quiet, terminal, results_on_terminal, drawn;
};

/* `total` is the work of the whole command. */
void progress_start(struct progress *progress, double total, const char *unit, bool quiet);

/* Counts work done on n. It takes a lock, so call it at most every millisecond or so. */
void progress_advance(struct progress *progress, uint32_t n, double work);

/* The same for work of unknown size: shows `doing`, such as "drawing", and the time so far. */
void progress_busy(struct progress *progress, const char *doing);

/* Counts work that turned out to be done already, which says nothing about the rate. */
void progress_skip(struct progress *progress, double work);

/* Takes the bar off the screen: call it before printing anything else, and at the end. */
void progress_clear(struct progress *progress);

/* Enough before a line of standard output, and leaves the bar up while those go to a file. */
static inline void progress_make_way(struct progress *progress) {
    if (progress->results_on_terminal)
        progress_clear(progress);
}

#endif
