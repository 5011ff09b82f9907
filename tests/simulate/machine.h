/* One rank's machine. It drives the real plan and schedule; only the clock is
 * pretended. */
#ifndef TESTS_SIMULATE_MACHINE_H
#define TESTS_SIMULATE_MACHINE_H

#include "builder/plan/schedule.h"

/* In bytes a second. */
struct speeds {
    double solving; /* of one worker */
    double memory, link;
};

struct machine {
    struct speeds speeds;
    struct plan plan;
    struct schedule schedule;
    struct history *history; /* by slot */
    struct worker {
        bool busy;
        uint32_t ticket;
        double until;
    } * worker;
    uint32_t timed; /* the first ticket whose delivery has no time yet */
    double now, memory_free, link_free;
};

/* The plan must be in place. These exit if there is no memory. */
void machine_start(struct machine *machine, struct speeds speeds);

/* Every machine takes its blocks of a layer, and then every one sends them on. A block waits only
 * on earlier layers, so its end is known as soon as it is taken. `allowed` is when the
 * hindmost machine let the horizon pass the layer, or 0. */
void machine_take_layer(struct machine *machine, uint32_t layer, double allowed);
void machine_send_layer(struct machine *machine, struct machine *next, uint32_t layer);

/* Returns when its last block is solved. */
double machine_end(struct machine *machine);

void *allocated(void *memory);

#endif
