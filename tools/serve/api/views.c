#include "tools/serve/api/views.h"

#include <inttypes.h>

#include "format/base/clock.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "query/reply/reply.h"
#include "tools/serve/api/describe.h"
#include "tools/serve/api/json.h"

enum { MAX_ROWS = 20000, MAX_CELLS = 200000, MAX_LINE_SECONDS = 2 };

static struct replier replier_for(const struct view *view, struct output output) {
    struct replier replier = {.form.columns = COLUMNS, .game = view->game, .output = output};
    for (enum column column = 0; column < COLUMNS; column++)
        replier.form.column[column] = column;
    return replier;
}

static void write_moves(const struct view *view, const char *position, const zeck_choice *choices,
                        size_t count) {
    struct replier rows = replier_for(view, JSON_ROWS(view->out, REPLY_FIELDS));
    for (size_t i = 0; i < count; i++) {
        json_item(view->out, i);
        reply_with_choice(&rows, position, choices[i]);
    }
}

zeck_status view_position(const struct view *view, zeck_error *error) {
    size_t count = 0;
    TRY(zeck_legal_moves(view->game, &view->position, NULL, 0, &count, error));
    if (count > MAX_ROWS)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the position has %zu moves, and a reply holds %d; use zeck-query --moves",
                    count, MAX_ROWS);
    char text[ZECK_POSITION_TEXT_SIZE];
    zeck_choice best;
    const zeck_choice *choices = NULL;
    TRY(zeck_print_position(view->game, &view->position, text, error));
    TRY(zeck_best_move(view->reader, &view->position, &best, error));
    TRY(zeck_ranked_moves(view->reader, &view->position, &choices, &count, error));
    struct bins bins = bins_within(view->game, view->position.n);
    struct rules_met rules = {0};
    rules_meet(&rules, choices, count);

    struct replier row = replier_for(
        view, JSON_ROWS(view->out, REPLY_FIELDS, "n", "values", "heights", "moves", "rules"));
    reply_with_choice(&row, text, best);
    output_number(&row.output, view->position.n);
    output_numbers(&row.output, bins.value + 1, bins.count);
    output_numbers(&row.output, view->position.height + 1, bins.count);
    output_begin_array(&row.output);
    write_moves(view, text, choices, count);
    output_end_array(&row.output);
    output_begin_array(&row.output);
    describe_rules(view->out, view->game, bins.count, &rules);
    output_end_array(&row.output);
    return ZECK_OK;
}

zeck_status view_line(const struct view *view, zeck_error *error) {
    struct replier rows = replier_for(view, JSON_ROWS(view->out, REPLY_FIELDS));
    zeck_position position = view->position;
    double deadline = clock_seconds() + MAX_LINE_SECONDS;
    fputc('[', view->out);
    for (size_t turn = 0; turn < MAX_ROWS && clock_seconds() < deadline; turn++) {
        char text[ZECK_POSITION_TEXT_SIZE];
        zeck_choice best;
        TRY(zeck_print_position(view->game, &position, text, error));
        TRY(zeck_best_move(view->reader, &position, &best, error));
        json_item(view->out, turn);
        reply_with_choice(&rows, text, best);
        if (best.move.times == 0) {
            fputs("]\n", view->out);
            return ZECK_OK;
        }
        TRY(zeck_play(view->game, &position, best.move, error));
    }
    return FAIL(error, ZECK_BAD_INPUT,
                "the line takes over %d turns or %d seconds; use zeck-query --line", MAX_ROWS,
                MAX_LINE_SECONDS);
}

/* The bin that "h2" and the like name, or 0. */
static int bin_named(const char *axis) {
    uint64_t bin = 0;
    bool named =
        *axis == 'h' && command_number("", axis + 1, 2, ZECK_MAX_BIN, &bin, NULL) == ZECK_OK;
    return named ? (int)bin : 0;
}

/* A slice is a triangle, whose sides are what its total makes of each bin's value. */
static zeck_status check_slice(const struct view *view, int x, int y, zeck_error *error) {
    if (x == 0 || y == 0 || x == y)
        return FAIL(error, ZECK_BAD_INPUT, "x and y name two heights above h1, as in ?x=h2&y=h3");
    const uint32_t *height = view->position.height;
    uint64_t across = zeck_piece_value(view->game, x);
    uint64_t up = zeck_piece_value(view->game, y);
    uint64_t total = height[1] + height[x] * across + height[y] * up;
    uint64_t columns = 1 + (across ? total / across : 0);
    uint64_t rows = 1 + (up ? total / up : 0);
    if (columns * rows / 2 > MAX_CELLS)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the slice has about %" PRIu64
                    " cells, and a reply holds %d; use zeck-study map",
                    columns * rows / 2, MAX_CELLS);
    return ZECK_OK;
}

static zeck_status write_map(const struct view *view, zeck_scan *scan, const char *x, const char *y,
                             zeck_error *error) {
    TRY(zeck_scan_slice(scan, &view->position, x, y, error));
    zeck_classes classes;
    TRY(zeck_scan_count(scan, &view->position.n, 1, &classes, error));
    struct output rows =
        JSON_ROWS(view->out, classes.name[0], classes.name[1], "positions", "losses");
    fputc('[', view->out);
    for (size_t cell = 0; cell < classes.count; cell++) {
        json_item(view->out, cell);
        for (size_t field = 0; field < 4; field++)
            output_number(&rows, (uint64_t)classes.rows[4 * cell + field]);
    }
    fputs("]\n", view->out);
    return ZECK_OK;
}

zeck_status view_map(const struct view *view, const char *x, const char *y, zeck_error *error) {
    TRY(check_slice(view, bin_named(x), bin_named(y), error));
    zeck_scan *scan = NULL;
    TRY(zeck_scan_open(view->database, 1, &scan, error));
    zeck_status status = write_map(view, scan, x, y, error);
    zeck_scan_close(scan);
    return status;
}
