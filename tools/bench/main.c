/* The benchmark's C half: it draws random positions, and times libzeck on them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/base/clock.h"
#include "format/base/error.h"
#include "format/base/random.h"
#include "format/cli/command.h"
#include "format/game/index.h"
#include "format/notation/notation.h"
#include "format/table/table.h"
#include "query/zeck.h"

static const char usage[] =
    "usage: zeck-timings sample|calls|frames FOLDER GAME N COUNT SEED\n"
    "  sample  prints COUNT random positions of N\n"
    "  calls   prints the seconds that each library call takes on such a position\n"
    "  frames  the same for a probe that must decode its frame, and for the decoding alone\n";

/* Positions are drawn a round at a time, off the clock, and a round stays in the cache. */
enum { ROUND = 1000 };

struct bench {
    const char *folder;
    struct game game;
    struct index index;
    uint32_t n;
    uint64_t rounds, seed;

    zeck_database *database;
    zeck_reader *reader;
    struct table *table;
    struct decoder *decoder;

    zeck_position position[ROUND];
    char text[ROUND][POSITION_TEXT_SIZE];
    struct frame frame[ROUND]; /* while a table is open */
    zeck_error error;
};

typedef zeck_status timed_call(struct bench *bench, int i);

static zeck_status draw_round(struct bench *bench, uint64_t *seed) {
    for (int i = 0; i < ROUND; i++) {
        uint64_t rank = random_below(seed, index_positions(&bench->index, bench->n));
        index_unrank(&bench->index, bench->n, rank, &bench->position[i]);
        position_print(&bench->game, &bench->position[i], bench->text[i]);
        if (bench->table)
            TRY(table_locate(bench->table, rank, &bench->frame[i], &bench->error));
    }
    return ZECK_OK;
}

/* Every call is timed on the same positions. */
static zeck_status time_call(struct bench *bench, const char *name, timed_call *call) {
    uint64_t seed = bench->seed;
    double seconds = 0;
    for (uint64_t round = 0; round < bench->rounds; round++) {
        TRY(draw_round(bench, &seed));
        double began = clock_seconds();
        for (int i = 0; i < ROUND; i++)
            TRY(call(bench, i));
        seconds += clock_seconds() - began;
    }
    printf("%s\t%g\n", name, seconds / (double)(bench->rounds * ROUND));
    return ZECK_OK;
}

static zeck_status parse(struct bench *bench, int i) {
    return zeck_parse_position(zeck_database_game(bench->database), bench->text[i],
                               ZECK_LIST_REFUSED, &bench->position[i], &bench->error);
}

static zeck_status print(struct bench *bench, int i) {
    return zeck_print_position(zeck_database_game(bench->database), &bench->position[i],
                               bench->text[i], &bench->error);
}

static zeck_status list_moves(struct bench *bench, int i) {
    zeck_move moves[256];
    size_t count;
    return zeck_legal_moves(zeck_database_game(bench->database), &bench->position[i], moves,
                            sizeof moves / sizeof *moves, &count, &bench->error);
}

static zeck_status probe(struct bench *bench, int i) {
    zeck_value value;
    return zeck_probe(bench->reader, &bench->position[i], &value, &bench->error);
}

static zeck_status best_move(struct bench *bench, int i) {
    zeck_choice best;
    return zeck_best_move(bench->reader, &bench->position[i], &best, &bench->error);
}

static zeck_status rank_moves(struct bench *bench, int i) {
    const zeck_choice *choices;
    size_t count;
    return zeck_ranked_moves(bench->reader, &bench->position[i], &choices, &count, &bench->error);
}

static zeck_status decode(struct bench *bench, int i) {
    uint16_t values[FRAME_DEPTHS]; /* larger than a frame of outcomes */
    return table_decode(bench->table, bench->decoder, &bench->frame[i], values, &bench->error);
}

static zeck_status open_reader(struct bench *bench, size_t cache_bytes) {
    TRY(zeck_open(bench->folder, bench->game.name, &bench->database, &bench->error));
    return zeck_reader_open(bench->database, cache_bytes, &bench->reader, &bench->error);
}

static zeck_status run_sample(struct bench *bench) {
    for (uint64_t round = 0; round < bench->rounds; round++) {
        TRY(draw_round(bench, &bench->seed));
        for (int i = 0; i < ROUND; i++)
            puts(bench->text[i]);
    }
    return ZECK_OK;
}

static zeck_status run_calls(struct bench *bench) {
    TRY(open_reader(bench, ZECK_DEFAULT_CACHE));
    TRY(time_call(bench, "zeck_parse_position", parse));
    TRY(time_call(bench, "zeck_print_position", print));
    TRY(time_call(bench, "zeck_legal_moves", list_moves));
    TRY(time_call(bench, "zeck_probe", probe));
    TRY(time_call(bench, "zeck_best_move", best_move));
    return time_call(bench, "zeck_ranked_moves", rank_moves);
}

/* A cache of one frame makes every probe decode. The first pass also pays to map the pages. */
static zeck_status run_frames(struct bench *bench) {
    TRY(open_reader(bench, 0));
    struct table_id id = {&bench->game, bench->n, STORE_OUTCOME};
    TRY(table_search(ONE_FOLDER(bench->folder), id, TABLE_PROBE, &bench->table, &bench->error));
    TRY(decoder_open(&bench->decoder, &bench->index, &bench->error));
    TRY(time_call(bench, "first probe", probe));
    TRY(time_call(bench, "first decode", decode));
    TRY(time_call(bench, "second probe", probe));
    return time_call(bench, "second decode", decode);
}

static zeck_status run(struct bench *bench, char *const *arguments) {
    zeck_error *error = &bench->error;
    uint64_t n, count;
    bench->folder = arguments[1];
    TRY(game_parse(&bench->game, arguments[2], error));
    TRY(command_number("N", arguments[3], 1, INDEX_MAX_N, &n, error));
    TRY(command_number("COUNT", arguments[4], ROUND, UINT64_MAX, &count, error));
    TRY(command_number("SEED", arguments[5], 0, UINT32_MAX, &bench->seed, error));
    TRY(index_init(&bench->index, &bench->game, n, error));
    bench->n = (uint32_t)n;
    bench->rounds = count / ROUND;

    if (strcmp(arguments[0], "sample") == 0)
        return run_sample(bench);
    if (strcmp(arguments[0], "calls") == 0)
        return run_calls(bench);
    if (strcmp(arguments[0], "frames") == 0)
        return run_frames(bench);
    return FAIL(error, ZECK_BAD_INPUT, "'%.80s' is none of sample, calls and frames", arguments[0]);
}

int main(int argc, char **argv) {
    if (argc != 7) {
        fputs(usage, stderr);
        return ZECK_BAD_INPUT;
    }
    static struct bench bench;
    zeck_status status = run(&bench, argv + 1);
    decoder_close(bench.decoder);
    table_close(bench.table);
    zeck_reader_close(bench.reader);
    zeck_close(bench.database);
    index_free(&bench.index);
    return command_finish(status == ZECK_OK ? 0 : command_report(status, &bench.error));
}
