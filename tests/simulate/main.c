/* zeck-simulate GAME N WORKERS: the speed-up that the builder's schedule gives any number of
 * workers. It drives the real plan, schedule and walk over slabs; only the clock is pretended, and
 * a slab costs its bytes. */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "builder/sweep/schedule.h"
#include "builder/sweep/slabs.h"
#include "builder/sweep/sweep.h"
#include "builder/table/fit.h"
#include "format/base/error.h"
#include "format/cli/command.h"

/* When each slab of a block was solved. */
struct history {
    size_t count;
    struct moment {
        uint64_t end, time;
    } * moment;
};

struct worker {
    uint32_t block; /* or NO_BLOCK */
    uint64_t until;
};

struct simulation {
    const struct plan *plan;
    struct schedule schedule;
    struct history *history; /* by block */
    uint64_t now, work;

    /* Of the block in hand. */
    uint32_t number;
    struct block_steps steps;
    size_t seen[GAME_MAX_RULES];
    uint64_t clock;
};

static void *allocated(void *memory) {
    if (!memory)
        errx(ZECK_SYSTEM, "out of memory");
    return memory;
}

static void record(struct history *history, struct moment moment) {
    if ((history->count & (history->count - 1)) == 0)
        history->moment =
            allocated(reallocarray(history->moment, 2 * history->count + 1, sizeof moment));
    history->moment[history->count++] = moment;
}

static bool pass_slab(void *context, struct place slab, const struct place *source) {
    struct simulation *simulation = context;
    const struct layout *layout = &simulation->plan->layout;
    for (int s = 0; s < layout->steps; s++) {
        if (source[s].total < 0 || simulation->steps.successor[s] == simulation->number)
            continue;
        const struct moment *moment = simulation->history[simulation->steps.successor[s]].moment;
        while (moment[simulation->seen[s]].end < slab_end(layout, source[s]))
            simulation->seen[s]++;
        if (moment[simulation->seen[s]].time > simulation->clock)
            simulation->clock = moment[simulation->seen[s]].time;
    }
    uint64_t cost = layout_bytes(layout, SLAB_LEVEL, (uint32_t)slab.total);
    simulation->clock += cost;
    simulation->work += cost;
    record(&simulation->history[simulation->number],
           (struct moment){slab_end(layout, slab), simulation->clock});
    return true;
}

/* A block waits only on blocks taken before it, so its end is known as soon as it is taken. */
static void start_block(struct simulation *simulation, struct worker *worker) {
    struct block block;
    if (schedule_window_full(&simulation->schedule) ||
        !schedule_take(&simulation->schedule, &block))
        return;
    const struct blocks *blocks = &simulation->plan->blocks;
    simulation->number = block.number;
    simulation->clock = simulation->now;
    simulation->steps.count = blocks->layout->steps;
    for (int s = 0; s < simulation->steps.count; s++) {
        simulation->seen[s] = 0;
        simulation->steps.number[s] = s;
        simulation->steps.successor[s] = block_successor(blocks, &block, &blocks->layout->step[s]);
    }
    slabs_visit(blocks, &block, &simulation->steps, pass_slab, simulation);
    *worker = (struct worker){block.number, simulation->clock};
}

/* Gives the idle workers what they can have, and then lets the next block end. */
static bool tick(struct simulation *simulation, struct worker *workers, int count) {
    struct worker *first = NULL;
    for (struct worker *worker = workers; worker < workers + count; worker++) {
        if (worker->block == NO_BLOCK)
            start_block(simulation, worker);
        if (worker->block != NO_BLOCK && (!first || worker->until < first->until))
            first = worker;
    }
    if (!first)
        return false;
    simulation->now = first->until;
    schedule_finish(&simulation->schedule, first->block);
    first->block = NO_BLOCK;
    return true;
}

static zeck_status simulate(const struct plan *plan, int count, zeck_error *error) {
    struct simulation simulation = {.plan = plan};
    TRY(schedule_init(&simulation.schedule, plan, error));
    simulation.history = allocated(calloc(plan->blocks.count, sizeof *simulation.history));
    struct worker workers[COMMAND_MAX_THREADS];
    for (int w = 0; w < count; w++)
        workers[w].block = NO_BLOCK;
    while (tick(&simulation, workers, count))
        continue;
    printf("game\tn\tworkers\tmemory_bytes\tspeed_up\n%s\t%" PRIu32 "\t%d\t%" PRIu64 "\t%.2f\n",
           plan->id.game->name, plan->id.n, count, sweep_memory(plan),
           (double)simulation.work / (double)simulation.now);
    for (uint32_t b = 0; b < plan->blocks.count; b++)
        free(simulation.history[b].moment);
    free(simulation.history);
    schedule_free(&simulation.schedule);
    return ZECK_OK;
}

static zeck_status run(char **argument, zeck_error *error) {
    struct game game;
    struct index index;
    uint64_t n = 0;
    uint64_t workers = 0;
    TRY(game_parse(&game, argument[0], error));
    TRY(command_number("N", argument[1], 1, INDEX_MAX_N, &n, error));
    TRY(command_number("WORKERS", argument[2], 1, COMMAND_MAX_THREADS, &workers, error));
    TRY(index_init(&index, &game, n, error));
    struct build_config config = {.index = &index, .store = STORE_SUMMARY, .threads = (int)workers};
    struct limits none = {UINT64_MAX, UINT64_MAX, true};
    struct fit fit;
    struct plan plan = {0};
    zeck_status status = fit_table(&config, (uint32_t)n, 0, none, &fit, error);
    if (status == ZECK_OK)
        status = plan_init(&plan, &index, config_table(&config, (uint32_t)n), fit.threads,
                           fit.level, error);
    if (status == ZECK_OK)
        status = simulate(&plan, (int)workers, error);
    plan_free(&plan);
    index_free(&index);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 4)
        errx(ZECK_BAD_INPUT, "usage: zeck-simulate GAME N WORKERS");
    zeck_error error;
    return command_finish(command_report(run(argv + 1, &error), &error));
}
