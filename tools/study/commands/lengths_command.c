/* zeck-study lengths: the shortest and the longest game, beside the published formulas. */
#include <stdlib.h>
#include <strings.h>

#include "tools/study/drawing/plot.h"
#include "tools/study/exact.h"
#include "tools/study/fold/lengths.h"

enum { SHORTEST = 1, LONGEST, LONGEST_BOUND = 4 };

static const struct column columns[] = {
    {"n", COLUMN_WHOLE, "n"},
    {"shortest", COLUMN_WHOLE, "turns in the shortest game"},
    {"longest", COLUMN_WHOLE, "turns in the longest game"},
    {"shortest_formula", COLUMN_WHOLE, "published length of the shortest game"},
    {"longest_bound", COLUMN_WHOLE, "published bound on the longest game"},
    {"golden_bound", COLUMN_REAL, "φ^2 n − IZ(n) − φ Z(n)"},
    {0}};

static const char *const line_fields[] = {"n", "turns", "moves", NULL};

#define WAY_OUT "zeck-study random --games K samples the lengths of larger games"

static double measuring_bytes(const struct study *study, uint32_t n) {
    return fold_memory(&study->index, n, lengths_fold.size);
}

static zeck_status measure(const struct study *study, struct fold_job job, void *lengths,
                           zeck_error *error) {
    (void)study;
    return lengths_measure(job, lengths, error);
}

static void print_lengths(struct study *study, uint32_t n, void *result) {
    const struct lengths *lengths = result;
    struct series *series = &study->series;
    series_number(series, n);
    series_number(series, lengths->shortest);
    series_number(series, lengths->longest);
    if (lengths_are_published(&study->game)) {
        struct published_lengths published = lengths_published(&study->game, n);
        series_number(series, published.shortest);
        series_number(series, published.bound);
        series_real(series, published.golden_bound);
    }
    while (series->at > 0)
        series_missing(series);
}

static const struct exact measuring = {
    true,    WAY_OUT,      measuring_bytes, exact_positions, sizeof(struct lengths),
    measure, print_lengths};

static double attaining_bytes(const struct study *study, uint32_t n) {
    return measuring_bytes(study, n) + exact_positions(study, n) * (double)lengths_fold.size;
}

static zeck_status attain(const struct study *study, struct fold_job job, void *line,
                          zeck_error *error) {
    bool longest = strcasecmp(study->given.show, "longest") == 0;
    job.memory -= exact_positions(study, job.n) * (double)lengths_fold.size;
    return lengths_attain(job, longest, line, error);
}

static void print_game(const struct study *study, uint32_t n, const struct whole_game *line) {
    struct output output = study_output(study, line_fields);
    output_number(&output, n);
    output_number(&output, line->turns);
    output_moves(&output, &study->game, line->move, (int)line->turns);
}

static void print_line(struct study *study, uint32_t n, void *result) {
    struct whole_game *line = result;
    print_game(study, n, line);
    free(line->move);
}

static zeck_status print_constructions(const struct study *study) {
    for (uint32_t n = 0; (n = ranges_next(&study->ns, n)) && !ferror(stdout);) {
        zeck_move move[ZECK_MAX_BIN];
        int turns = lengths_construct_shortest(&study->game, n, move);
        print_game(study, n, &(struct whole_game){(uint32_t)turns, move});
    }
    return ZECK_OK;
}

static const struct exact attaining = {
    true, WAY_OUT, attaining_bytes, exact_positions, sizeof(struct whole_game), attain, print_line};

static zeck_status show_games(struct study *study, zeck_error *error) {
    const char *which = study->given.show;
    if (strcasecmp(which, "shortest") != 0 && strcasecmp(which, "longest") != 0)
        return FAIL(error, ZECK_BAD_INPUT, "--show takes shortest or longest, not '%.80s'", which);
    bool constructed = strcasecmp(which, "shortest") == 0 && shortest_is_constructed(&study->game);
    if (!constructed)
        TRY(exact_prepare(study, &attaining, ranges_largest(&study->ns), error));
    struct output output = study_output(study, line_fields);
    output_header(&output);
    return constructed ? print_constructions(study) : exact_run(study, &attaining, error);
}

static zeck_status plot_lengths(const struct study *study, bool published, zeck_error *error) {
    struct plot plot = {.game = study->game.name, .title = "the length of a game", .rises = true};
    if (study->series.plotted) {
        plot_add(&plot, MARK_LINE, study->series.plotted, "");
    } else {
        plot.y_label = "turns";
        plot_add(&plot, MARK_LINE, LONGEST, "longest");
        plot_add(&plot, MARK_DASHES, SHORTEST, "shortest");
        if (published)
            plot_add(&plot, MARK_DOTS, LONGEST_BOUND, "published bound");
    }
    return plot_write(&plot, &study->series, &study->picture, error);
}

zeck_status study_lengths(struct study *study, zeck_error *error) {
    if (study->given.show)
        return show_games(study, error);
    TRY(exact_prepare(study, &measuring, ranges_largest(&study->ns), error));
    TRY(study_open_series(study, columns, error));
    bool published = lengths_are_published(&study->game);
    if (!published && (study->series.listed > LONGEST || study->series.plotted > LONGEST))
        return FAIL(error, ZECK_BAD_INPUT,
                    "the published formulas are for the Fibonacci games; for %s, pick shortest or "
                    "longest",
                    study->game.name);
    TRY(exact_run(study, &measuring, error));
    return study->given.plot ? plot_lengths(study, published, error) : ZECK_OK;
}
