/* zeck-db verify: a row for each table, and a message for each fault or missing n. */
#include <err.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/cli/command.h"
#include "format/table/table.h"
#include "tools/db/audit.h"
#include "tools/db/missing.h"

struct verification {
    const struct request *request;
    struct output output;
    struct progress progress;
    struct game game;
    struct gaps unchecked; /* the n of this game that --rules found no values for */
    int worst;
};

static double stored_positions(const struct listing *listing) {
    double total = 0;
    for (size_t t = 0; t < listing->count; t++) {
        const struct listed *listed = &listing->table[t];
        struct game game;
        struct table *table = NULL;
        if (listed->store != STORE_SUMMARY && !listed->stray &&
            table_open(listed->folder, listed_identity(listed, &game), TABLE_PROBE, &table, NULL) ==
                ZECK_OK)
            total += (double)table_summary(table)->positions;
        table_close(table);
    }
    return total;
}

static void report(struct verification *run, zeck_status status, const zeck_error *error) {
    int code = command_report(status, error);
    run->worst = code > run->worst ? code : run->worst;
}

static const char *status_name(zeck_status status) {
    if (status == ZECK_OK)
        return "ok";
    return status == ZECK_DAMAGED ? "damaged" : "error";
}

static void verify_table(struct verification *run, const char *folder, struct table_id id) {
    zeck_error error;
    zeck_status status = audit_table(run->request, folder, id, &run->progress, &error);
    progress_clear(&run->progress);
    report(run, status, &error);
    bool unchecked = status == ZECK_OK && run->request->rules && id.store == STORE_SUMMARY;
    output_text(&run->output, id.game->name);
    output_number(&run->output, id.n);
    output_text(&run->output, store_name(id.store));
    output_text(&run->output, unchecked ? "unchecked" : status_name(status));
    id.store = STORE_OUTCOME;
    if (unchecked && id.n > run->unchecked.last && !folders_have_table(&run->request->folders, id))
        gaps_add(&run->unchecked, id.n, id.n);
}

/* A spare copy beside its table is no fault. */
static void report_stray(struct verification *run, const struct listed *stray, struct table_id id) {
    zeck_error error;
    zeck_status status = advise_stray(stray, &error);
    if (stray->stray == STRAY_MISNAMED && folders_have_table(&run->request->folders, id))
        warnx("%s", error.message);
    else
        report(run, status, &error);
}

static void report_unchecked(struct verification *run) {
    if (run->unchecked.count == 0)
        return;
    zeck_error advice;
    zeck_error error;
    gaps_advise(&run->unchecked, &run->request->folders, &run->game, STORE_OUTCOME, &advice);
    report(run,
           FAIL(&error, ZECK_NOT_COVERED, "a summary has no values for --rules to check: %s",
                advice.message),
           &error);
    run->unchecked = (struct gaps){0};
}

int db_verify(const struct request *request) {
    static const char *const field[] = {"game", "n", "store", "status", NULL};
    struct listing listing;
    zeck_error error;
    zeck_status status = request_tables(request, &listing, &error);
    if (status != ZECK_OK)
        return command_report(status, &error);
    struct verification run = {.request = request,
                               .output = {.out = stdout, .style = request->style, .field = field}};
    progress_start(&run.progress, stored_positions(&listing), "positions", request->quiet);
    for (size_t t = 0; fflush(stdout) == 0 && t < listing.count; t++) {
        const struct listed *listed = &listing.table[t];
        if (strcmp(listed->game, run.game.name) != 0)
            report_unchecked(&run);
        struct table_id id = listed_identity(listed, &run.game);
        if (listed->stray)
            report_stray(&run, listed, id);
        else
            verify_table(&run, listed->folder, id);
    }
    report_unchecked(&run);
    report(&run, check_none_missing(request, &listing, STORE_SUMMARY, &error), &error);
    listing_free(&listing);
    return run.worst;
}
