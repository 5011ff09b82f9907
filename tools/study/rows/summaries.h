/* The summary rows of one game, from a file that zeck-build printed. It may be tab-separated or
 * JSON Lines, and may since have been joined to others, or been through a spreadsheet. */
#ifndef TOOLS_STUDY_ROWS_SUMMARIES_H
#define TOOLS_STUDY_ROWS_SUMMARIES_H

#include "format/game/game.h"
#include "query/zeck.h"

struct summaries {
    const char *path;
    struct game *game;
    size_t count;
    struct summary_row {
        uint32_t n;
        size_t line;
        zeck_summary summary; /* without losses, and with 0 positions if the file has no count */
    } * row;                  /* by rising n, each once */
};

/* "-" is standard input. Other games' rows are skipped, but a `game` with no name becomes the
 * file's only one. The caller frees `row`, even after a failure. */
zeck_status summaries_read(struct summaries *summaries, const char *path, struct game *game,
                           zeck_error *error);

/* NULL if the file has none for n. */
const struct summary_row *summaries_find(const struct summaries *summaries, uint32_t n);

#endif
