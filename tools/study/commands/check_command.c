/* zeck-study check: tries every published claim, or the user's own, on every n. */
#include <errno.h>
#include <stdlib.h>

#include "tools/study/claims/claims.h"
#include "tools/study/exact.h"

/* Game lengths come from visiting every position, a hundred times more slowly than the builder. */
enum { USUAL_EXACT_TO = 200 };

enum { EXIT_REFUTED = 1 };

static const char *const fields[] = {"claim", "status", "cases", "value", "counterexample", NULL};

static const struct variant published_games[] = {
    {.c = 1, .k = 1}, {.c = 1, .k = 1, .accelerated = true}, {.c = 1, .k = 1, .reversed = true}};

/* What the claims about one game came to. */
struct findings {
    uint32_t exact_to;
    struct fold_space space;
    struct verdict verdict[MOST_CLAIMS];
};

static bool measures_lengths(const struct game *game) {
    return lengths_are_published(game) && !game->variant.reversed;
}

/* Roughly, the positions visited: those with even heights, or else all of them twice. */
static double count_work(const struct study *study, const struct findings *findings, uint32_t n) {
    if (study->game.variant.reversed)
        return (n % 2 ? 0 : exact_positions(study, n / 2) * (1 + (n <= findings->exact_to))) +
               triples_count(&study->game, n);
    bool measured = measures_lengths(&study->game) && n <= findings->exact_to;
    return measured ? 2 * exact_positions(study, n) : 1;
}

static zeck_status try_claims(struct study *study, struct findings *findings, uint32_t n,
                              zeck_error *error) {
    struct evidence evidence = {&study->game,
                                &study->index,
                                &study->tables,
                                n,
                                .exact_to = findings->exact_to,
                                .progress = &study->progress,
                                .folding = exact_job(study, n)};
    evidence.folding.space = &findings->space;
    double done_after = study->progress.done + count_work(study, findings, n);
    zeck_status status = ZECK_OK;
    for (size_t c = 0; status == ZECK_OK && claims[c].name; c++)
        if (claim_concerns(&claims[c], &study->game))
            status = claim_try(&claims[c], &evidence, &findings->verdict[c], error);
    evidence_free(&evidence);
    progress_advance(&study->progress, n, done_after - study->progress.done);
    return status;
}

static void print_verdict(struct study *study, const char *claim, const struct verdict *verdict) {
    struct output output = study_output(study, fields);
    output_text(&output, claim);
    output_text(&output, verdict_status(verdict));
    output_number(&output, verdict->cases);
    if (verdict->has_value && !verdict->untested)
        output_real(&output, verdict->value, REAL_DIGITS);
    else
        output_missing(&output);
    if (*verdict->counterexample)
        output_text(&output, verdict->counterexample);
    else
        output_missing(&output);
    /* A refutation stands whatever else is missing, so it decides the exit code. */
    if (*verdict->counterexample)
        study->code = EXIT_REFUTED;
    else if (verdict->untested && study->code != EXIT_REFUTED)
        study->code = ZECK_NOT_COVERED;
}

static zeck_status open_tables(struct study *study, zeck_error *error) {
    tables_close(&study->tables);
    TRY(tables_open(&study->tables, &study->folders, &study->game, error));
    return tables_list(&study->tables, ranges_largest(&study->ns), error);
}

/* The claims that need no table can take minutes, so what is missing is told before them. */
static zeck_status survey_game(struct study *study, uint32_t exact_to, zeck_error *error) {
    TRY(open_tables(study, error));
    struct evidence evidence = {&study->game, &study->index, &study->tables, .exact_to = exact_to,
                                .progress = &study->progress};
    study_progress(study, 0, NULL);
    for (const struct claim *claim = claims; claim->name; claim++)
        if (claim_concerns(claim, &study->game))
            TRY(claim_survey(claim, &evidence, &study->ns, error));
    progress_clear(&study->progress);
    command_report(tables_advise(&study->tables, error), error);
    return ZECK_OK;
}

static zeck_status check_game(struct study *study, uint32_t exact_to, zeck_error *error) {
    struct findings findings = {.exact_to = exact_to};
    TRY(open_tables(study, error));
    double work = 0;
    for (uint32_t n = 0; (n = ranges_next(&study->ns, n));)
        work += count_work(study, &findings, n);
    study_progress(study, work, "positions");
    zeck_status status = ZECK_OK;
    for (uint32_t n = 0; status == ZECK_OK && (n = ranges_next(&study->ns, n));)
        status = try_claims(study, &findings, n, error);
    free(findings.space.memory);
    TRY(status);
    progress_clear(&study->progress);

    for (size_t c = 0; claims[c].name; c++)
        if (claim_concerns(&claims[c], &study->game))
            print_verdict(study, claims[c].name, &findings.verdict[c]);
    fflush(stdout);
    return ZECK_OK;
}

/* The published games have the same pieces, so the index serves them all. */
static zeck_status for_each_game(struct study *study,
                                 zeck_status (*step)(struct study *, uint32_t, zeck_error *),
                                 uint32_t exact_to, zeck_error *error) {
    if (study->given.game)
        return step(study, exact_to, error);
    for (size_t g = 0; g < sizeof published_games / sizeof *published_games; g++) {
        game_init(&study->game, published_games[g]);
        TRY(step(study, exact_to, error));
    }
    return ZECK_OK;
}

/* Finds the largest n whose lengths are to be measured, or 0, and checks that it fits. */
static zeck_status read_exact_to(struct study *study, uint32_t *exact_to, zeck_error *error) {
    static const struct exact exact = {true, "lower --exact-to", .bytes = exact_moments_bytes};
    uint64_t limit = USUAL_EXACT_TO;
    TRY(study_number("--exact-to", study->given.exact_to, 0, ZECK_MAX_TOTAL, &limit, error));
    for (uint32_t n = 0; (n = ranges_next(&study->ns, n)) && n <= limit;)
        *exact_to = n;
    if (!lengths_are_published(&study->game))
        return ZECK_OK;
    if (*exact_to < ranges_largest(&study->ns) && !study->given.exact_to)
        fprintf(stderr, "%s: claims about %s stop at n=%d; --exact-to N goes further\n",
                program_invocation_short_name,
                measures_lengths(&study->game) ? "lengths" : "strategies", USUAL_EXACT_TO);
    return *exact_to && measures_lengths(&study->game)
               ? exact_prepare(study, &exact, *exact_to, error)
               : ZECK_OK;
}

static zeck_status require_claims(const struct game *game, zeck_error *error) {
    for (const struct claim *claim = claims; claim->name; claim++)
        if (claim_concerns(claim, game))
            return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "no published claim that we can test concerns %s; name classic, accelerated, "
                "reversed or a plain cCkK, or leave out -g",
                game->name);
}

static zeck_status try_own_claim(struct study *study, struct verdict *verdict, zeck_error *error) {
    struct scanning *scanning = &study->scanning;
    zeck_status status = scanning_require(scanning, &study->ns, error);
    verdict->untested = status == ZECK_NOT_COVERED;
    if (verdict->untested)
        command_report(status, error);
    else
        TRY(status);
    TRY(scanning_watch(scanning, &study->ns, study->given.quiet, error));
    for (uint32_t n = 0; (n = ranges_next(&study->ns, n));) {
        if (ranges_contain(&scanning->missing, n))
            continue;
        zeck_verdict found;
        TRY(zeck_scan_check(scanning->scan, n, study->given.claim, &found, error));
        verdict_add(verdict, &found, &study->game);
    }
    progress_clear(&scanning->progress);
    return ZECK_OK;
}

/* As a key, the claim is read before any table, says which store it needs, and gets its name. */
static zeck_status check_own_claim(struct study *study, zeck_error *error) {
    struct verdict verdict = {0};
    const char *name = NULL;
    TRY(study_open_scan(study, error));
    TRY(study_add_key(study, "--claim", study->given.claim, &name, error));
    TRY(try_own_claim(study, &verdict, error));
    struct output output = study_output(study, fields);
    output_header(&output);
    print_verdict(study, name, &verdict);
    return ZECK_OK;
}

zeck_status study_check(struct study *study, zeck_error *error) {
    if (study->given.claim)
        return check_own_claim(study, error);
    if (study->given.where)
        return FAIL(error, ZECK_BAD_INPUT, "--where narrows a claim of your own; add --claim E");
    uint32_t exact_to = 0;
    TRY(require_claims(&study->game, error));
    TRY(index_init(&study->index, &study->game, ranges_largest(&study->ns), error));
    TRY(read_exact_to(study, &exact_to, error));
    TRY(for_each_game(study, survey_game, exact_to, error));
    struct output output = study_output(study, fields);
    output_header(&output);
    return for_each_game(study, check_game, exact_to, error);
}
