/* What the builder needs of the network. builder/mpi/ provides it.
 *
 * Only the thread that began the program calls these. None fails: a broken network or a dead rank
 * ends every rank. */
#ifndef BUILDER_RANKS_TRANSPORT_H
#define BUILDER_RANKS_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MESSAGE_MAX_SIZE = 2 << 20, CHANNEL_DEPTH = 64 };

/* Up to CHANNEL_DEPTH operations may be under way on each. They end in the order that they began.
 */
enum channel { TO_NEXT, FROM_PREVIOUS, TO_FIRST, AMONG_ALL, CHANNELS };

enum combination { COMBINE_SUM, COMBINE_MAX, COMBINE_SUM_SO_FAR };

struct transport {
    /* Begins to send or receive, as the channel says. A send ends only once it is being received.
     */
    void (*start_message)(void *context, enum channel channel, void *bytes, size_t size);

    /* These begin on AMONG_ALL, and every rank must begin the same ones. Both work in place. */
    void (*start_combining)(void *context, enum combination how, uint64_t *numbers, int count);
    void (*start_sharing)(void *context, int from_rank, void *bytes, size_t size);

    /* Whether the oldest operation on a channel has ended, which is told once. */
    bool (*has_ended)(void *context, enum channel channel);

    /* Takes a message that some rank has sent TO_FIRST, and returns its size, or 0 for none. */
    size_t (*fetch)(void *context, uint8_t bytes[MESSAGE_MAX_SIZE]);

    /* Drops the messages under way between neighbours. Every rank must call it. */
    void (*abandon)(void *context);
};

#endif
