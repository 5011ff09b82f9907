/* zeck-study build-up: who wins the Build-Up 1-2-3 game, from its start or in mid-game. */
#include <inttypes.h>
#include <string.h>

#include "format/notation/notation.h"
#include "tools/study/compute/build_up.h"
#include "tools/study/drawing/plot.h"
#include "tools/study/exact.h"

#define COLUMNS                                                                                    \
    {"n", COLUMN_WHOLE, "n"}, {"winner", COLUMN_WHOLE, "winning player"}, {                        \
        "first_moves", COLUMN_LIST, NULL                                                           \
    }

static const struct column from_start[] = {COLUMNS, {0}};
static const struct column in_mid_game[] = {
    COLUMNS, {"mover", COLUMN_WHOLE, "player to move"}, {0}};

static double count_bytes(const struct study *study, uint32_t n) {
    return build_up_bytes(&study->game, n);
}

static double count_positions(const struct study *study, uint32_t n) {
    return build_up_count(&study->game, n);
}

static zeck_status solve(const struct study *study, struct fold_job job, void *result,
                         zeck_error *error) {
    return build_up_solve(&study->game, job.n, &study->from, job.progress, result, error);
}

static void print_result(struct study *study, uint32_t n, void *solved) {
    const struct build_up *result = solved;
    struct series *series = &study->series;
    series_number(series, n);
    series_number(series, (uint64_t)result->winner);
    struct output *output = series_list(series);
    if (output && result->moves > 0)
        output_moves(output, &study->game, result->move, result->moves);
    else if (output)
        output_numbers(output, result->piece, result->pieces);
    if (study->given.from)
        series_number(series, (uint64_t)result->mover);
}

#define DIGITS "0123456789."

/* Fewer would be a guess: a lone 3 could mean three ones, or a three. */
static bool is_three_numbers(const char *text) {
    if (text[strspn(text, DIGITS ",; \t()[]")] != '\0')
        return false;
    int numbers = 0;
    for (; *(text += strcspn(text, DIGITS)); text += strspn(text, DIGITS))
        numbers++;
    return numbers == 3;
}

static zeck_status read_pieces_down(struct study *study, zeck_error *error) {
    const char *text = study->given.from;
    zeck_position *down = &study->from;
    if (!text)
        return ZECK_OK;
    if (!is_three_numbers(text))
        return FAIL(error, ZECK_BAD_INPUT,
                    "--from takes the heights a,b,c of the three lowest bins, such as 2,0,1, not "
                    "'%.80s'",
                    text);
    /* No position is empty, so the list parser would refuse 0,0,0. */
    if (!strpbrk(text, "123456789"))
        return ZECK_OK;
    TRY(position_parse(&study->game, text, ZECK_LIST_LOW_FIRST, down, error));
    uint32_t least = ranges_next(&study->ns, 0);
    if (down->n > least)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the pieces of --from add up to %" PRIu32 ", which is past n=%" PRIu32
                    "; start n at %" PRIu32,
                    down->n, least, down->n);
    return ZECK_OK;
}

zeck_status study_build_up(struct study *study, zeck_error *error) {
    static const struct exact exact = {
        false, NULL, count_bytes, count_positions, sizeof(struct build_up), solve, print_result};
    TRY(study_needs_reversed(study, error));
    TRY(read_pieces_down(study, error));
    TRY(exact_prepare(study, &exact, ranges_largest(&study->ns), error));
    TRY(study_open_series(study, study->given.from ? in_mid_game : from_start, error));
    TRY(exact_run(study, &exact, error));
    if (!study->given.plot)
        return ZECK_OK;
    struct plot plot = {.game = study->game.name, .title = "who wins Build-Up"};
    plot_add(&plot, MARK_DOTS, study->series.plotted ? study->series.plotted : 1, "");
    return plot_write(&plot, &study->series, &study->picture, error);
}
