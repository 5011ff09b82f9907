#include "tools/study/rows/summaries.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/array.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tools/study/rows/records.h"

enum { GAME, N, WINNER, POSITIONS, LOSSES, FIRST_MOVES };

static const char *const fields[] = {"game",   "n",           "winner", "positions",
                                     "losses", "first_moves", NULL};

#define DIGITS "0123456789"

/* A spreadsheet may write 1200 as 1,200 or 1 200, and as 1200.0. */
static zeck_status read_whole(const char *name, char *text, uint64_t most, uint64_t *number,
                              zeck_error *error) {
    char *end = text + strspn(text, DIGITS);
    for (size_t gap = 0;
         end > text && (gap = strspn(end, ", '\u00A0\u202F")) && strspn(end + gap, DIGITS) == 3;
         end += 3)
        memmove(end, end + gap, strlen(end + gap) + 1);
    if (*end && strchr(".,", *end) && (!strcmp(end + 1, "0") || !strcmp(end + 1, "00")))
        *end = '\0';
    return command_number(name, text, 1, most, number, error);
}

static zeck_status read_moves(const struct game *game, uint32_t n, char *text,
                              zeck_summary *summary, zeck_error *error) {
    zeck_position opening;
    position_opening(game, n, &opening);
    for (char *word = NULL; (word = strtok_r(text, ",; \"", &text));) {
        if (strcmp(word, "-") == 0)
            continue;
        zeck_move move;
        TRY(move_parse(game, word, &move, error));
        if (!move_is_legal(game, &opening, move) || summary->first_moves == ZECK_MAX_FIRST_MOVES)
            return FAIL(error, ZECK_BAD_INPUT, "%.40s is no first move of %s n=%" PRIu32, word,
                        game->name, n);
        summary->first_move[summary->first_moves++] = move;
    }
    zeck_move legal[GAME_MAX_RULES];
    bool won_at_once = game->variant.misere && position_legal_rules(game, &opening, legal) == 0;
    if ((summary->winner == 1) != (summary->first_moves > 0 || won_at_once))
        return FAIL(error, ZECK_BAD_INPUT, "winner is %d, but first_moves has %s", summary->winner,
                    summary->first_moves ? "a winning move" : "no winning move");
    return ZECK_OK;
}

static zeck_status read_row(const struct game *game, char *const *cell, struct summary_row *row,
                            zeck_error *error) {
    uint64_t n = 0, winner = 0;
    TRY(read_whole("n", cell[N], ZECK_MAX_TOTAL, &n, error));
    TRY(read_whole("winner", cell[WINNER], 2, &winner, error));
    row->n = (uint32_t)n;
    row->summary.winner = (int)winner;
    /* The count is only a check, so one that has been rounded to 1.2E+10 does no harm. */
    if (read_whole("positions", cell[POSITIONS], INT64_MAX, &row->summary.positions, NULL) !=
        ZECK_OK)
        row->summary.positions = 0;
    return read_moves(game, row->n, cell[FIRST_MOVES], &row->summary, error);
}

struct reading {
    struct summaries *summaries;
    bool game_was_named;
};

static zeck_status add_row(void *context, size_t line, char *const *cell, zeck_error *error) {
    const struct reading *reading = context;
    struct summaries *summaries = reading->summaries;
    struct game game;
    TRY(game_parse(&game, cell[GAME], error));
    if (!*summaries->game->name)
        *summaries->game = game;
    if (strcmp(game.name, summaries->game->name) != 0)
        return reading->game_was_named
                   ? ZECK_OK
                   : FAIL(error, ZECK_BAD_INPUT, "%s follows rows of %s; name one game with -g",
                          game.name, summaries->game->name);
    struct summary_row *row = array_grow(summaries->row, summaries->count, sizeof *row);
    if (!row)
        return FAIL_MEMORY(error, "the rows");
    summaries->row = row;
    row[summaries->count] = (struct summary_row){.line = line};
    return read_row(&game, cell, &row[summaries->count++], error);
}

static int by_n(const void *left, const void *right) {
    const struct summary_row *a = left;
    const struct summary_row *b = right;
    return (a->n > b->n) - (a->n < b->n);
}

static zeck_status drop_repeats(struct summaries *summaries, zeck_error *error) {
    struct summary_row *kept = summaries->row;
    for (const struct summary_row *row = kept + 1; row < summaries->row + summaries->count; row++)
        if (row->n != kept->n)
            *++kept = *row;
        else if (memcmp(row->summary.first_move, kept->summary.first_move,
                        sizeof row->summary.first_move) != 0)
            return FAIL(error, ZECK_BAD_INPUT, "%s: lines %zu and %zu disagree about n=%" PRIu32,
                        summaries->path, kept->line, row->line, row->n);
    summaries->count = (size_t)(kept + 1 - summaries->row);
    return ZECK_OK;
}

zeck_status summaries_read(struct summaries *summaries, const char *path, struct game *game,
                           zeck_error *error) {
    *summaries = (struct summaries){path, .game = game};
    struct reading reading = {summaries, *game->name};
    struct record_format format = {fields, 1 << POSITIONS | 1 << LOSSES, add_row, &reading};
    TRY(records_read(path, &format, error));
    if (summaries->count == 0)
        return FAIL(error, *game->name ? ZECK_NOT_COVERED : ZECK_BAD_INPUT, "%s has no rows%s%s",
                    path, *game->name ? " of " : "", game->name);
    qsort(summaries->row, summaries->count, sizeof *summaries->row, by_n);
    return drop_repeats(summaries, error);
}

const struct summary_row *summaries_find(const struct summaries *summaries, uint32_t n) {
    return bsearch(&(struct summary_row){.n = n}, summaries->row, summaries->count,
                   sizeof *summaries->row, by_n);
}
