/* zeck-study grundy: Sprague-Grundy values, which tell how a game plays as part of a sum. */
#include "format/game/moves.h"
#include "tools/study/drawing/plot.h"
#include "tools/study/exact.h"
#include "tools/study/fold/grundy.h"

enum { GRUNDY = 1, LARGEST };

static const struct column columns[] = {{"n", COLUMN_WHOLE, "n"},
                                        {"grundy", COLUMN_WHOLE, "Grundy value"},
                                        {"largest", COLUMN_WHOLE, "largest Grundy value"},
                                        {0}};

static double count_bytes(const struct study *study, uint32_t n) {
    return fold_memory(&study->index, n, grundy_size(&study->game, n));
}

static zeck_status solve(const struct study *study, struct fold_job job, void *grundy,
                         zeck_error *error) {
    zeck_position position = study->from;
    if (!study->given.from)
        position_opening(&study->game, job.n, &position);
    return grundy_solve(job, &position, grundy, error);
}

static void print_grundy(struct study *study, uint32_t n, void *result) {
    const struct grundy *grundy = result;
    series_number(&study->series, n);
    series_number(&study->series, grundy->value);
    series_number(&study->series, grundy->largest);
}

static zeck_status plot_grundy(const struct study *study, zeck_error *error) {
    struct plot plot = {.game = study->game.name, .title = "Grundy values", .rises = true};
    if (study->series.plotted) {
        plot_add(&plot, MARK_DOTS, study->series.plotted, "");
    } else {
        plot_add(&plot, MARK_DOTS, GRUNDY, study->given.from ? "the position" : "the opening");
        plot_add(&plot, MARK_LINE, LARGEST, "the largest of any position");
    }
    return plot_write(&plot, &study->series, &study->picture, error);
}

zeck_status study_grundy(struct study *study, zeck_error *error) {
    static const struct exact exact = {
        true, NULL, count_bytes, exact_positions, sizeof(struct grundy), solve, print_grundy};
    if (study->game.variant.misere)
        return FAIL(error, ZECK_BAD_INPUT,
                    "Grundy values are for games in which the last move wins, and %s is not one; "
                    "leave out misere",
                    study->game.name);
    TRY(study_read_from(study, error));
    TRY(exact_prepare(study, &exact, ranges_largest(&study->ns), error));
    TRY(study_open_series(study, columns, error));
    TRY(exact_run(study, &exact, error));
    return study->given.plot ? plot_grundy(study, error) : ZECK_OK;
}
