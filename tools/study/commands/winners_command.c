/* zeck-study winners: what the summaries of tables or a file say, and Player 1's running share. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/cli/missing.h"
#include "tools/study/compute/graph_counts.h"
#include "tools/study/drawing/plot.h"
#include "tools/study/rows/summaries.h"
#include "tools/study/study.h"

enum { WINNER = 1, SHARE, M, POSITIONS = 5 };

static const struct column columns[] = {
    {"n", COLUMN_WHOLE, "n"},
    {"winner", COLUMN_WHOLE, "winning player"},
    {"share", COLUMN_REAL, "Player 1's share of 2, …, n"},
    {"m", COLUMN_WHOLE, "repeats m(n) of the winning first move"},
    {"first_moves", COLUMN_LIST, NULL},
    {"positions", COLUMN_WHOLE, "positions"},
    {"edges", COLUMN_WHOLE, "edges of the game graph"},
    {0}};

static void print_winner(struct study *study, uint32_t n, const zeck_summary *summary,
                         double share) {
    struct series *series = &study->series;
    progress_make_way(&study->progress);
    series_number(series, n);
    series_number(series, (uint64_t)summary->winner);
    series_real(series, share);
    if (summary->first_moves > 0)
        series_number(series, summary->first_move[0].times);
    else
        series_missing(series);
    struct output *output = series_list(series);
    if (output)
        output_moves(output, &study->game, summary->first_move, (int)summary->first_moves);
    series_number(series, summary->positions);
    series_number(series, count_edges(&study->index, n));
}

/* ZECK_NOT_COVERED comes without a message. */
static zeck_status find_summary(struct study *study, const struct summaries *file, uint32_t n,
                                zeck_summary *summary, zeck_error *error) {
    if (!file)
        return tables_summary(&study->tables, n, summary, error);
    const struct summary_row *row = summaries_find(file, n);
    if (!row)
        return ZECK_NOT_COVERED;
    *summary = row->summary;
    summary->positions = index_positions(&study->index, n);
    if (row->summary.positions == 0 || row->summary.positions == summary->positions)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "%s, line %zu: %s n=%" PRIu32 " has %" PRIu64 " positions, not %" PRIu64,
                file->path, row->line, study->game.name, n, summary->positions,
                row->summary.positions);
}

static zeck_status advise(const struct study *study, const struct summaries *file,
                          const struct ranges *missing, zeck_error *error) {
    if (!file || missing->count == 0)
        return missing_advise(&study->folders, &study->game, STORE_SUMMARY, missing, error);
    char ns[RANGES_TEXT_SIZE];
    ranges_print(missing, ns);
    return FAIL(error, ZECK_NOT_COVERED,
                "%s lacks %" PRIu64
                " of the n that are needed; add the rows of: zeck-build -g %s %s --store summary",
                file->path, ranges_count(missing), study->game.name, ns);
}

/* The share needs every table from 2 on. Those outside `needed` are read until one is missing. */
static zeck_status print_winners(struct study *study, const struct summaries *file,
                                 const struct ranges *needed, struct ranges *missing,
                                 zeck_error *error) {
    double wins = 0;
    study_progress(study, ranges_largest(&study->ns), "tables");
    for (uint32_t n = 1; n <= ranges_largest(&study->ns); n++) {
        progress_advance(&study->progress, n, 1);
        bool wanted = ranges_contain(&study->ns, n);
        if (!wanted && (n == 1 || isnan(wins)) && !ranges_contain(needed, n))
            continue;
        zeck_summary summary;
        zeck_status status = find_summary(study, file, n, &summary, error);
        if (status != ZECK_OK && status != ZECK_NOT_COVERED)
            return status;
        if (n > 1)
            wins += status == ZECK_OK ? (double)(summary.winner == 1) : NAN;
        if (status == ZECK_NOT_COVERED && ranges_contain(needed, n))
            TRY(ranges_add(missing, n, n, error));
        bool after_gap = study->series.listed && missing->count > 0;
        if (status == ZECK_OK && wanted && !after_gap)
            print_winner(study, n, &summary, n > 1 ? wins / (n - 1) : NAN);
    }
    return advise(study, file, missing, error);
}

static zeck_status plot_winners(const struct study *study, int y, zeck_error *error) {
    struct plot plot = {.game = study->game.name, .title = "who wins", .log_y = y >= POSITIONS};
    if (y == M)
        strcpy(plot.title, "the winning first move");
    if (y >= POSITIONS)
        strcpy(plot.title, "the size of the game");
    bool conjectured = y == SHARE && strcmp(study->game.name, "reversed") == 0;
    plot_add(&plot, y == WINNER || y == M ? MARK_DOTS : MARK_LINE, y,
             conjectured ? "computed" : "");
    if (conjectured)
        strcpy(plot_add(&plot, MARK_DASHES, 0, "1/φ, the conjectured limit")->formula,
               "2 / (1 + sqrt(5))");
    return plot_write(&plot, &study->series, &study->picture, error);
}

/* `file` is NULL to read tables. */
static zeck_status show_winners(struct study *study, const struct summaries *file,
                                zeck_error *error) {
    uint32_t largest = ranges_largest(&study->ns);
    TRY(index_init(&study->index, &study->game, largest, error));
    if (!file) {
        TRY(tables_open(&study->tables, &study->folders, &study->game, error));
        TRY(tables_list(&study->tables, largest, error));
    }
    TRY(study_open_series(study, columns, error));

    int y = study->series.plotted ? study->series.plotted : SHARE;
    struct range from_two = {ranges_contain(&study->ns, 1) ? 1 : 2, largest};
    struct ranges all = {1, &from_two};
    struct ranges missing = {0};
    zeck_status status = print_winners(
        study, file, study->given.plot && y == SHARE ? &all : &study->ns, &missing, error);
    ranges_free(&missing);
    TRY(status);
    return study->given.plot ? plot_winners(study, y, error) : ZECK_OK;
}

/* A picture of the share ends where the rows first skip an n, as the share does. */
static zeck_status take_ns(struct study *study, const struct summaries *file, zeck_error *error) {
    const struct given *given = &study->given;
    bool share = given->plot && (!given->y || strcasecmp(given->y, columns[SHARE].name) == 0);
    for (size_t r = 0; r < file->count; r++) {
        if (share && r > 0 && file->row[r].n > file->row[r - 1].n + 1)
            break;
        TRY(ranges_add(&study->ns, file->row[r].n, file->row[r].n, error));
    }
    return ZECK_OK;
}

zeck_status study_winners(struct study *study, zeck_error *error) {
    if (!study->given.rows)
        return show_winners(study, NULL, error);
    struct summaries file;
    zeck_status status = summaries_read(&file, study->given.rows, &study->game, error);
    if (status == ZECK_OK && study->ns.count == 0)
        status = take_ns(study, &file, error);
    if (status == ZECK_OK)
        status = show_winners(study, &file, error);
    free(file.row);
    return status;
}
