/* The processes that share each table. zeck-build is the case of one.
 *
 * Rank 0 runs the command and holds the files. Every rank must make the same calls of this module,
 * in the same order, and each call waits for all of them. */
#ifndef BUILDER_RANKS_RANKS_H
#define BUILDER_RANKS_RANKS_H

#include "builder/ranks/transport.h"
#include "zeck_types.h"

enum { MAX_RANKS = 1024 };

struct ranks {
    int rank, count;
    int on_this_machine;
    const struct transport *transport; /* not needed by one rank, or by a plan */
    void *context;
};

#define ONE_RANK ((struct ranks){.count = 1, .on_this_machine = 1})

uint64_t ranks_combine(const struct ranks *ranks, enum combination how, uint64_t number);
uint64_t ranks_least(const struct ranks *ranks, uint64_t number);

/* Copies one rank's bytes to the others. */
void ranks_share(const struct ranks *ranks, int from_rank, void *bytes, size_t size);

/* Gives every rank the failure of the first that has one. So ranks that are about to work together
 * either all go on, or all give up. */
zeck_status ranks_agree(const struct ranks *ranks, zeck_status status, zeck_error *error);

/* Sleeps between two looks at the network, for longer as the work that began then wears on. A
 * library's own waiting would take a processor from the threads that solve. */
void ranks_nap(double began);

#endif
