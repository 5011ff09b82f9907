/* zeck-db verify: a row for each table, and a message for each fault or missing n. */
#include <err.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/cli/command.h"
#include "format/cli/missing.h"
#include "format/table/table.h"
#include "tools/db/verify/audit.h"

struct verification {
    const struct request *request;
    struct output output;
    struct progress progress;
    struct game game;
    struct ranges unchecked; /* the n of this game that --rules found no values for */
    int worst;
};

static double stored_positions(const struct listing *listing) {
    double total = 0;
    for (size_t t = 0; t < listing->count; t++) {
        const struct listed *listed = &listing->table[t];
        struct game game;
        struct table *table = NULL;
        if (store_has_values(listed->store) && !listed->stray &&
            table_open(listed->folder, listed_identity(listed, &game), TABLE_PROBE, &table, NULL) ==
                ZECK_OK)
            total += (double)table_summary(table)->positions;
        table_close(table);
    }
    return total;
}

static void report(struct verification *state, zeck_status status, const zeck_error *error) {
    int code = command_report(status, error);
    state->worst = code > state->worst ? code : state->worst;
}

static const char *status_name(zeck_status status) {
    if (status == ZECK_OK)
        return "ok";
    return status == ZECK_DAMAGED ? "damaged" : "error";
}

static void verify_table(struct verification *state, const char *folder, struct table_id id) {
    zeck_error error;
    zeck_status status = audit_table(state->request, folder, id, &state->progress, &error);
    progress_clear(&state->progress);
    report(state, status, &error);
    bool unchecked = status == ZECK_OK && state->request->rules && !store_has_values(id.store);
    output_text(&state->output, id.game->name);
    output_number(&state->output, id.n);
    output_text(&state->output, store_name(id.store));
    output_text(&state->output, unchecked ? "unchecked" : status_name(status));
    id.store = STORE_OUTCOME;
    if (unchecked && !folders_have_table(&state->request->folders, id))
        report(state, ranges_add(&state->unchecked, id.n, id.n, &error), &error);
}

/* A spare copy beside its table is no fault. */
static void report_stray(struct verification *state, const struct listed *stray,
                         struct table_id id) {
    zeck_error error;
    zeck_status status = advise_stray(stray, &error);
    if (stray->stray == STRAY_MISNAMED && folders_have_table(&state->request->folders, id))
        warnx("%s", error.message);
    else
        report(state, status, &error);
}

static void report_unchecked(struct verification *state) {
    zeck_error error = {""};
    zeck_status status = missing_advise(&state->request->folders, &state->game, STORE_OUTCOME,
                                        &state->unchecked, &error);
    error_prepend(&error, "a summary has no values for --rules to check: ");
    report(state, status, &error);
    ranges_free(&state->unchecked);
}

int db_verify(const struct request *request) {
    static const char *const field[] = {"game", "n", "store", "status", NULL};
    struct listing listing;
    zeck_error error;
    zeck_status status = request_tables(request, &listing, &error);
    if (status != ZECK_OK)
        return command_report(status, &error);
    struct verification state = {
        .request = request, .output = {.out = stdout, .style = request->style, .field = field}};
    progress_start(&state.progress, stored_positions(&listing), "positions", request->quiet);
    for (size_t t = 0; fflush(stdout) == 0 && t < listing.count; t++) {
        const struct listed *listed = &listing.table[t];
        if (strcmp(listed->game, state.game.name) != 0)
            report_unchecked(&state);
        struct table_id id = listed_identity(listed, &state.game);
        if (listed->stray)
            report_stray(&state, listed, id);
        else
            verify_table(&state, listed->folder, id);
    }
    report_unchecked(&state);
    report(&state, check_none_missing(request, &listing, STORE_SUMMARY, &error), &error);
    listing_free(&listing);
    return state.worst;
}
