#include "tests/simulate/machine.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "builder/sweep/slabs.h"

/* Each end of a link looks at it once a millisecond, and a round among the ranks crosses several.
 */
static const double link_delay = 2e-3, round_delay = 10e-3;

struct history {
    double taken, delivered;
    double begun, solved; /* for a block that is sent, both are when it arrives */
};

void *allocated(void *memory) {
    if (!memory)
        errx(ZECK_SYSTEM, "out of memory");
    return memory;
}

static struct history *history_of(const struct machine *machine, uint32_t ticket) {
    return &machine->history[ticket & (machine->schedule.slots - 1)];
}

void machine_start(struct machine *machine, struct speeds speeds) {
    machine->speeds = speeds;
    if (schedule_init(&machine->schedule, &machine->plan, 0, NULL) != ZECK_OK)
        allocated(NULL);
    machine->history = allocated(calloc(machine->schedule.slots, sizeof *machine->history));
    machine->worker = allocated(calloc((size_t)machine->plan.threads, sizeof *machine->worker));
}

/* The bytes of a block in which a step is legal: as many as its total has without those pieces. */
static double legal_bytes(const struct plan *plan, const struct block *block,
                          const struct step *step) {
    const struct pieces *takes = &step->rule->takes;
    int64_t total = block->total;
    for (int t = 0; t < takes->terms && takes->term[t].bin <= plan->blocks.level; t++)
        total -= (int64_t)takes->term[t].count * plan->id.game->value[takes->term[t].bin];
    return total < 0 ? 0 : (double)plan_block_bytes(plan, (uint32_t)total);
}

/* A block follows its successors at the distance of its largest slab. The memory serves blocks in
 * the order that they are taken. */
static void solve_block(struct machine *machine, const struct block *block, struct history *own) {
    const struct plan *plan = &machine->plan;
    double bytes = (double)plan_block_bytes(plan, block->total);
    double traffic = plan_block_passes(plan) * bytes;
    struct history latest = {0};
    for (int s = 0; s < plan->layout.steps; s++) {
        const struct step *step = &plan->layout.step[s];
        uint32_t successor = block_successor(&plan->blocks, block, step);
        if (successor == NO_BLOCK || successor == block->number)
            continue;
        uint32_t layer = block->layer - plan->blocks.layers.reach[s];
        const struct history *theirs =
            history_of(machine, schedule_find(&machine->schedule, layer, successor));
        latest.begun = MAX(latest.begun, theirs->begun);
        latest.solved = MAX(latest.solved, theirs->solved);
        traffic += plan_step_passes(plan) * legal_bytes(plan, block, step);
    }
    double slab = (double)layout_bytes(&plan->layout, SLAB_LEVEL, block->total);
    double lag = slab / machine->speeds.solving;
    machine->memory_free += traffic / machine->speeds.memory;
    own->begun = fmax(machine->now, latest.begun + lag);
    own->solved = fmax(fmax(own->begun + bytes / machine->speeds.solving, latest.solved + lag),
                       machine->memory_free);
}

static double travelling_bytes(const struct machine *machine, uint32_t ticket) {
    const struct schedule *schedule = &machine->schedule;
    int products = 0;
    for (int p = 0; p < machine->plan.products; p++)
        products += schedule_travels(schedule, ticket, p);
    return products *
           (double)plan_block_bytes(&machine->plan, schedule_slot(schedule, ticket)->total);
}

/* Hands in all that has ended by now. Returns when more will have, and an idle worker, if any. */
static double catch_up(struct machine *machine, struct worker **idle) {
    struct schedule *schedule = &machine->schedule;
    double next = INFINITY;
    *idle = NULL;
    for (struct worker *worker = machine->worker; worker < machine->worker + machine->plan.threads;
         worker++) {
        if (worker->busy && worker->until > machine->now) {
            next = worker->until < next ? worker->until : next;
            continue;
        }
        if (worker->busy)
            schedule_finish(schedule, worker->ticket);
        worker->busy = false;
        *idle = worker;
    }
    for (; schedule->delivered < machine->timed; schedule->delivered++)
        if (history_of(machine, schedule->delivered)->delivered > machine->now)
            return fmin(next, history_of(machine, schedule->delivered)->delivered);
    return next;
}

static struct worker *await_worker_and_room(struct machine *machine) {
    for (;;) {
        struct worker *idle = NULL;
        double next = catch_up(machine, &idle);
        if (idle && !schedule_must_wait(&machine->schedule))
            return idle;
        if (isinf(next))
            errx(1, "rank %d would wait for ever", machine->plan.rank);
        machine->now = next;
    }
}

/* Sending reads a block from memory once more, and receiving writes it. */
void machine_take_layer(struct machine *machine, uint32_t layer, double allowed) {
    machine->schedule.horizon = layer + 1;
    if (machine->schedule.head.layer == layer && allowed > 0)
        machine->now = fmax(machine->now, allowed + round_delay);
    while (machine->schedule.head.layer == layer) {
        struct worker *worker = await_worker_and_room(machine);
        struct block block;
        uint32_t ticket = schedule_take(&machine->schedule, &block);
        struct history *history = history_of(machine, ticket);
        history->taken = history->delivered = machine->now;
        machine->memory_free = fmax(machine->memory_free, machine->now) +
                               travelling_bytes(machine, ticket) / machine->speeds.memory;
        if (!schedule_owns(&machine->schedule, ticket))
            continue;
        solve_block(machine, &block, history);
        *worker = (struct worker){true, ticket, history->solved};
    }
}

void machine_send_layer(struct machine *machine, struct machine *next, uint32_t layer) {
    for (; machine->timed < machine->schedule.next; machine->timed++) {
        const struct slot *slot = schedule_slot(&machine->schedule, machine->timed);
        double bytes = slot->origin == ORIGIN_OWN ? travelling_bytes(machine, machine->timed) : 0;
        if (bytes == 0)
            continue;
        struct history *sent = history_of(machine, machine->timed);
        struct history *received =
            history_of(next, schedule_find(&next->schedule, layer, slot->number));
        double ready = fmax(sent->solved, received->taken);
        machine->link_free = fmax(machine->link_free, ready) + bytes / machine->speeds.link;
        sent->delivered = received->delivered = machine->link_free + link_delay;
        received->begun = received->solved = received->delivered;
    }
}

double machine_end(struct machine *machine) {
    for (int w = 0; w < machine->plan.threads; w++)
        machine->now = fmax(machine->now, machine->worker[w].until);
    free(machine->history);
    free(machine->worker);
    schedule_free(&machine->schedule);
    return machine->now;
}
