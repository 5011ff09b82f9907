#include "tools/serve/page_export.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "format/base/error.h"
#include "tools/serve/api/describe.h"
#include "tools/serve/api/json.h"
#include "tools/serve/page_files.h"

/* Only accelerated games of very few bins meet the second limit before the first. */
enum { MAX_POSITIONS = 100000, MAX_MOVES = 10000000 };

struct exporter {
    const struct ranges *ns;
    const zeck_game *game;
    zeck_reader *reader;
    zeck_scan *scan;
    FILE *out;
    uint64_t moves; /* written so far */

    /* The positions of one n, sorted. A move names the one that it leads to by its number here. */
    zeck_position *position;
    size_t positions;
};

/* An n that can have no table counts as too many. */
static uint64_t positions_of(const zeck_game *game, uint32_t n) {
    uint64_t count = 0;
    return zeck_count_positions(game, n, &count, NULL) == ZECK_OK ? count : MAX_POSITIONS + 1;
}

static uint32_t largest_alone(const zeck_game *game) {
    uint32_t fits = 1;
    uint32_t step = 1;
    for (; positions_of(game, fits + step) <= MAX_POSITIONS; step *= 2)
        fits += step;
    while ((step /= 2) > 0)
        if (positions_of(game, fits + step) <= MAX_POSITIONS)
            fits += step;
    return fits;
}

static zeck_status check_size(const zeck_game *game, const struct ranges *ns, zeck_error *error) {
    uint64_t total = 0;
    uint32_t fits = 0;
    uint32_t n = 0;
    while ((n = ranges_next(ns, n)) && (total += positions_of(game, n)) <= MAX_POSITIONS)
        fits = n;
    if (n == 0)
        return ZECK_OK;
    error_write(error, "an export holds up to 100,000 positions, and these n of %s have more; ",
                zeck_game_name(game));
    if (fits)
        error_append(error, "those up to n=%" PRIu32 " would fit, and ", fits);
    error_append(error, "the largest that fits alone is n=%" PRIu32, largest_alone(game));
    return ZECK_BAD_INPUT;
}

static int by_heights(const void *left, const void *right) {
    return memcmp(left, right, sizeof(zeck_position));
}

static zeck_status gather_positions(struct exporter *exporter, uint32_t n, zeck_error *error) {
    int bins = 0;
    zeck_store store = 0;
    TRY(zeck_scan_start(exporter->scan, n, &bins, &store, error));
    size_t got = 1;
    for (exporter->positions = 0; got && exporter->positions < MAX_POSITIONS;) {
        zeck_position *next = &exporter->position[exporter->positions];
        *next = (zeck_position){.n = n};
        TRY(zeck_scan_next(exporter->scan,
                           &(zeck_chunk){.capacity = 1, .heights = next->height + 1}, &got, error));
        exporter->positions += got;
    }
    qsort(exporter->position, exporter->positions, sizeof(zeck_position), by_heights);
    return ZECK_OK;
}

static ptrdiff_t number_of(const struct exporter *exporter, const zeck_position *position) {
    const zeck_position *found =
        bsearch(position, exporter->position, exporter->positions, sizeof *position, by_heights);
    return found - exporter->position;
}

/* [move, number of the next position] for each move, best first. */
static zeck_status write_moves(struct exporter *exporter, const zeck_position *position,
                               struct rules_met *rules, zeck_error *error) {
    const zeck_choice *choices = NULL;
    size_t count = 0;
    TRY(zeck_ranked_moves(exporter->reader, position, &choices, &count, error));
    if ((exporter->moves += count) > MAX_MOVES)
        return FAIL(error, ZECK_BAD_INPUT,
                    "an export holds up to 10 million moves, and n=%" PRIu32 " passes that",
                    position->n);
    rules_meet(rules, choices, count);
    for (size_t i = 0; i < count; i++) {
        char text[ZECK_MOVE_TEXT_SIZE];
        zeck_position next = *position;
        TRY(zeck_print_move(exporter->game, choices[i].move, text, error));
        TRY(zeck_play(exporter->game, &next, choices[i].move, error));
        json_item(exporter->out, i);
        fprintf(exporter->out, "[\"%s\",%td]", text, number_of(exporter, &next));
    }
    return ZECK_OK;
}

/* [text, heights, outcome, depth, moves] */
static zeck_status write_position(struct exporter *exporter, const zeck_position *position,
                                  int bins, struct rules_met *rules, zeck_error *error) {
    FILE *out = exporter->out;
    char text[ZECK_POSITION_TEXT_SIZE];
    zeck_value value;
    TRY(zeck_print_position(exporter->game, position, text, error));
    TRY(zeck_probe(exporter->reader, position, &value, error));
    fprintf(out, "[\"%s\",", text);
    for (int bin = 1; bin <= bins; bin++)
        fprintf(out, "%c%" PRIu32, bin == 1 ? '[' : ',', position->height[bin]);
    fprintf(out, "],\"%s\",", value.outcome == ZECK_WIN ? "win" : "loss");
    fprintf(out, value.depth == ZECK_NO_DEPTH ? "null,[" : "%" PRId32 ",[", value.depth);
    TRY(write_moves(exporter, position, rules, error));
    fputs("]]\n", out);
    return ZECK_OK;
}

static zeck_status write_table(struct exporter *exporter, uint32_t n, zeck_error *error) {
    char start[sizeof "start:4294967295"];
    zeck_position opening;
    snprintf(start, sizeof start, "start:%" PRIu32, n);
    TRY(zeck_parse_position(exporter->game, start, ZECK_LIST_REFUSED, &opening, error));
    TRY(gather_positions(exporter, n, error));

    struct bins bins = bins_within(exporter->game, n);
    struct rules_met rules = {0};
    struct output table = JSON_ROWS(exporter->out, "n", "values", "opening", "positions", "rules");
    output_number(&table, n);
    output_numbers(&table, bins.value + 1, bins.count);
    output_number(&table, (uint64_t)number_of(exporter, &opening));
    output_begin_array(&table);
    for (size_t i = 0; i < exporter->positions; i++) {
        json_item(exporter->out, i);
        TRY(write_position(exporter, &exporter->position[i], bins.count, &rules, error));
    }
    output_end_array(&table);
    output_begin_array(&table);
    describe_rules(exporter->out, exporter->game, bins.count, &rules);
    output_end_array(&table);
    return ZECK_OK;
}

/* `tables` has room for every n. */
static zeck_status write_page(struct exporter *exporter, zeck_table *tables, zeck_error *error) {
    FILE *out = exporter->out;
    size_t count = 0;
    fprintf(out, "%s{\"tables\":[", page_before_answers);
    for (uint32_t n = 0; (n = ranges_next(exporter->ns, n)); tables[count++].n = n) {
        json_item(out, count);
        TRY(write_table(exporter, n, error));
    }
    fputs("],\"summaries\":[", out);
    for (size_t t = 0; t < count; t++) {
        zeck_summary summary;
        TRY(zeck_summarize(exporter->reader, tables[t].n, &summary, error));
        tables[t].store = summary.store;
        json_item(out, t);
        describe_summary(out, exporter->game, tables[t].n, &summary);
    }
    fputs("],\"game\":", out);
    describe_game(out, exporter->game, tables, count);
    fprintf(out, "}%s", page_after_answers);
    return ZECK_OK;
}

static zeck_status write_file(struct exporter *exporter, zeck_table *tables, const char *name,
                              zeck_error *error) {
    char draft[PATH_MAX + sizeof ".4294967295"];
    snprintf(draft, sizeof draft, "%s.%d", name, getpid());
    exporter->out = fopen(draft, "wx");
    if (!exporter->out)
        return FAIL_SYSTEM(error, errno, "cannot write %s", name);
    zeck_status status = write_page(exporter, tables, error);
    bool failed = ferror(exporter->out);
    failed |= fclose(exporter->out) != 0;
    if (status == ZECK_OK && (failed || rename(draft, name) != 0))
        status = FAIL_SYSTEM(error, errno, "cannot write %s", name);
    if (status != ZECK_OK)
        remove(draft);
    return status;
}

static zeck_status export_from(const zeck_database *database, const struct settings *settings,
                               zeck_error *error) {
    struct exporter exporter = {.ns = &settings->ns, .game = zeck_database_game(database)};
    TRY(check_size(exporter.game, exporter.ns, error));
    exporter.position = calloc(MAX_POSITIONS, sizeof *exporter.position);
    zeck_table *tables = calloc(ranges_count(exporter.ns), sizeof *tables);
    zeck_status status = exporter.position && tables ? ZECK_OK : FAIL_MEMORY(error, "an export");
    if (status == ZECK_OK)
        status = zeck_reader_open(database, ZECK_DEFAULT_CACHE, &exporter.reader, error);
    if (status == ZECK_OK)
        status = zeck_scan_open(database, 1, &exporter.scan, error);
    if (status == ZECK_OK)
        status = write_file(&exporter, tables, settings->export_file, error);
    zeck_scan_close(exporter.scan);
    zeck_reader_close(exporter.reader);
    free(tables);
    free(exporter.position);
    return status;
}

zeck_status page_export(const struct settings *settings, zeck_error *error) {
    zeck_database *database = NULL;
    TRY(zeck_open_folders(settings->folders.name, settings->folders.count, settings->game,
                          &database, error));
    zeck_status status = export_from(database, settings, error);
    zeck_close(database);
    return status;
}
