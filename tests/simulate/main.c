/* zeck-simulate GAME N WORKERS [RANKS]: the speed-up that the builder's schedule gives a summary.
 *
 * Without RANKS it is that of the workers over one, with no limit on memory's speed. With RANKS it
 * is that of so many machines over one, each with those workers, and with the memory and the links
 * that --plan assumes. */
#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "builder/table/forecast.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "tests/simulate/machine.h"

/* About what one core solves of the Fibonacci games. */
static const double solving_bytes_a_second = 1.1e9;

static const struct limits no_limits = {UINT64_MAX, UINT64_MAX, true};

struct outcome {
    struct fit fit;
    double seconds, solved_bytes;
};

static double run_machines(struct machine *machine, int ranks, struct speeds speeds) {
    for (int r = 0; r < ranks; r++)
        machine_start(&machine[r], speeds);
    uint32_t layers = plan_layers(&machine->plan);
    uint32_t lead = ranks > 1 ? schedule_lead(&machine->plan) : layers;
    double *passed = allocated(calloc(layers, sizeof *passed)); /* when all had taken each */
    for (uint32_t layer = 0; layer < layers; layer++) {
        for (int r = 0; r < ranks; r++) {
            machine_take_layer(&machine[r], layer, layer < lead ? 0 : passed[layer - lead]);
            passed[layer] = fmax(passed[layer], machine[r].now);
        }
        for (int r = 0; r < ranks; r++)
            machine_send_layer(&machine[r], &machine[(r + 1) % ranks], layer);
    }
    free(passed);
    double seconds = 0;
    for (int r = 0; r < ranks; r++)
        seconds = fmax(seconds, machine_end(&machine[r]));
    return seconds;
}

static zeck_status simulate(struct build_config config, int ranks, struct speeds speeds,
                            struct outcome *outcome, zeck_error *error) {
    uint32_t n = config.index->max_n;
    config.ranks.count = ranks;
    TRY(fit_table(&config, n, 0, no_limits, &outcome->fit, error));
    config.level = outcome->fit.level;
    struct machine *machine = allocated(calloc((size_t)ranks, sizeof *machine));
    zeck_status status = ZECK_OK;
    for (; status == ZECK_OK && config.ranks.rank < ranks; config.ranks.rank++)
        status = build_plan(&config, n, 0, &machine[config.ranks.rank].plan, error);
    if (status == ZECK_OK) {
        const struct layout *layout = &machine->plan.layout;
        outcome->solved_bytes = (double)layout_bytes(layout, layout->bins, n);
        outcome->seconds = run_machines(machine, ranks, speeds);
    }
    for (int r = 0; r < ranks; r++)
        plan_free(&machine[r].plan);
    free(machine);
    return status;
}

/* One machine is taken to lose no time at all, which can only understate what more of them gain. */
static zeck_status best_of_one_machine(struct build_config config, double one_worker,
                                       double *seconds, zeck_error *error) {
    struct fit fit;
    config.ranks.count = 1;
    TRY(fit_table(&config, config.index->max_n, 0, no_limits, &fit, error));
    *seconds = fmax(one_worker / config.threads, fit.load.memory_bytes / MEMORY_BYTES_A_SECOND);
    return ZECK_OK;
}

static zeck_status compare(struct build_config config, int ranks, zeck_error *error) {
    struct speeds speeds = {solving_bytes_a_second, ranks ? MEMORY_BYTES_A_SECOND : INFINITY,
                            LINK_BYTES_A_SECOND};
    struct outcome all;
    TRY(simulate(config, ranks ? ranks : 1, speeds, &all, error));
    double alone = all.solved_bytes / speeds.solving;
    if (ranks)
        TRY(best_of_one_machine(config, alone, &alone, error));
    const struct index *index = config.index;
    printf("game\tn\tworkers\tranks\tlevel\tmemory_bytes\tbits_sent\tseconds\tspeed_up\n"
           "%s\t%" PRIu32 "\t%d\t%d\t%d\t%" PRIu64 "\t%.2f\t%.2f\t%.2f\n",
           index->game->name, index->max_n, config.threads, ranks ? ranks : 1, all.fit.level,
           all.fit.bytes,
           8 * all.fit.load.link_bytes / (double)index_positions(index, index->max_n), all.seconds,
           alone / all.seconds);
    return ZECK_OK;
}

static zeck_status run(char **argument, zeck_error *error) {
    struct game game;
    struct index index;
    uint64_t n = 0;
    uint64_t workers = 0;
    uint64_t ranks = 0;
    TRY(game_parse(&game, argument[0], error));
    TRY(command_number("N", argument[1], 1, INDEX_MAX_N, &n, error));
    TRY(command_number("WORKERS", argument[2], 1, COMMAND_MAX_THREADS, &workers, error));
    TRY(command_number("RANKS", argument[3], 1, MAX_RANKS, &ranks, error));
    TRY(index_init(&index, &game, n, error));
    struct build_config config = {.index = &index, .store = STORE_SUMMARY, .threads = (int)workers};
    zeck_status status = compare(config, (int)ranks, error);
    index_free(&index);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 4 && argc != 5)
        errx(ZECK_BAD_INPUT, "usage: zeck-simulate GAME N WORKERS [RANKS]");
    zeck_error error;
    return command_finish(command_report(run(argv + 1, &error), &error));
}
