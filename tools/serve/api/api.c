#include "tools/serve/api/api.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/cli/command.h"
#include "tools/serve/api/describe.h"
#include "tools/serve/api/json.h"
#include "tools/serve/api/views.h"

/* The library's messages about tables name their paths, so they go to the log instead. */
static zeck_status reword(zeck_status status, const char *game, uint32_t n, zeck_error *error) {
    if (status == ZECK_OK || status == ZECK_BAD_INPUT)
        return status;
    if (status == ZECK_NOT_COVERED)
        return FAIL(error, status,
                    "no table here holds the positions of %s n=%" PRIu32
                    "; to make one, run on the server: zeck-build -g %s %" PRIu32 " --store depth",
                    game, n, game, n);
    command_report(status, error);
    return FAIL(error, status, "the table of %s n=%" PRIu32 " %s; the server's log says more", game,
                n, status == ZECK_DAMAGED ? "is damaged" : "cannot be read");
}

static zeck_status list_tables(const struct folders *folders, zeck_table **tables, size_t *count,
                               zeck_error *error) {
    zeck_status status = zeck_list_tables(folders->name, folders->count, tables, count, error);
    if (status == ZECK_OK)
        return ZECK_OK;
    command_report(status, error);
    return FAIL(error, ZECK_SYSTEM, "the tables cannot be listed; the server's log says more");
}

static zeck_status write_games(const zeck_table *tables, size_t count, FILE *out,
                               zeck_error *error) {
    fputc('[', out);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(tables[end].game, tables[first].game) == 0)
            end++;
        zeck_game *game = NULL;
        TRY(zeck_game_open(tables[first].game, &game, error));
        json_item(out, first);
        describe_game(out, game, tables + first, end - first);
        zeck_game_close(game);
    }
    fputs("]\n", out);
    return ZECK_OK;
}

static zeck_status reply_with_games(const struct folders *folders, FILE *out, zeck_error *error) {
    zeck_table *tables = NULL;
    size_t count = 0;
    TRY(list_tables(folders, &tables, &count, error));
    zeck_status status = write_games(tables, count, out, error);
    zeck_free_tables(tables);
    return status;
}

/* One bad table does not hide the others: its row says what is wrong. */
static void write_summary(const struct view *view, uint32_t n) {
    const char *game = zeck_game_name(view->game);
    zeck_summary summary;
    zeck_error error;
    if (reword(zeck_summarize(view->reader, n, &summary, &error), game, n, &error) == ZECK_OK) {
        describe_summary(view->out, view->game, n, &summary);
        return;
    }
    struct output row = JSON_ROWS(view->out, "game", "n", "error");
    output_text(&row, game);
    output_number(&row, n);
    output_text(&row, error.message);
}

static zeck_status reply_with_summaries(const struct folders *folders, const struct view *view,
                                        zeck_error *error) {
    const char *game = zeck_game_name(view->game);
    zeck_table *tables = NULL;
    size_t count = 0;
    size_t written = 0;
    TRY(list_tables(folders, &tables, &count, error));
    fputc('[', view->out);
    for (size_t t = 0; t < count; t++) {
        if (strcmp(tables[t].game, game) == 0) {
            json_item(view->out, written++);
            write_summary(view, tables[t].n);
        }
    }
    fputs("]\n", view->out);
    zeck_free_tables(tables);
    if (written == 0)
        return FAIL(error, ZECK_NOT_COVERED,
                    "there is no table of %s here; to make some, run on the server: "
                    "zeck-build -g %s 1..100 --store depth",
                    game, game);
    return ZECK_OK;
}

static zeck_status write_view(const struct api_call *call, struct view *view, zeck_error *error) {
    /* Asked for a message, the library would count the positions of any n that a stranger names. */
    zeck_value unused;
    if (zeck_probe(view->reader, &view->position, &unused, NULL) == ZECK_NOT_COVERED)
        return ZECK_NOT_COVERED;
    if (!call->view)
        return view_position(view, error);
    if (strcmp(call->view, "line") == 0)
        return view_line(view, error);
    return view_map(view, call->x ? call->x : "h2", call->y ? call->y : "h3", error);
}

static zeck_status reply_with_view(const struct api_call *call, struct view *view,
                                   zeck_error *error) {
    if (call->view && strcmp(call->view, "line") != 0 && strcmp(call->view, "map") != 0)
        return FAIL(error, ZECK_BAD_INPUT,
                    "a position may be followed by /line or /map, not /%.80s", call->view);
    zeck_list list = ZECK_LIST_REFUSED;
    if (call->list)
        TRY(list_parse(call->list, &list, error));
    TRY(zeck_parse_position(view->game, call->position, list, &view->position, error));
    zeck_status status = write_view(call, view, error);
    return reword(status, zeck_game_name(view->game), view->position.n, error);
}

zeck_status api_reply(struct reader_pool *pool, const struct api_call *call, FILE *out,
                      zeck_error *error) {
    if (!call->game)
        return reply_with_games(pool->folders, out, error);
    struct pooled_reader *borrowed = NULL;
    TRY(pool_borrow(pool, call->game, &borrowed, error));
    struct view view = {.out = out,
                        .database = borrowed->database,
                        .game = zeck_database_game(borrowed->database),
                        .reader = borrowed->reader};
    zeck_status status = call->position ? reply_with_view(call, &view, error)
                                        : reply_with_summaries(pool->folders, &view, error);
    pool_return(pool, borrowed);
    return status;
}
