/* Carries the runs that other ranks have compressed to rank 0, which adds them to its part. A
 * parcel is all that a rank has gathered while its last one was on the way. */
#ifndef BUILDER_TABLE_PARCELS_H
#define BUILDER_TABLE_PARCELS_H

#include <pthread.h>

#include "builder/ranks/ranks.h"
#include "format/part/part.h"

struct parcels {
    const struct ranks *ranks;
    uint8_t *travelling; /* on its way out, or on rank 0 just arrived */
    bool under_way;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t emptied;
    uint8_t *filling;
    size_t filled;
};

enum { PARCELS_BYTES = 2 * MESSAGE_MAX_SIZE };

/* Close it even after a failure. */
zeck_status parcels_open(struct parcels *parcels, const struct ranks *ranks, zeck_error *error);
void parcels_close(struct parcels *parcels);

/* For the threads of the other ranks. It waits while the parcel is full. */
void parcels_add(struct parcels *parcels, struct journal_entry entry, const uint8_t *bytes,
                 size_t size);

/* For the thread that may use the network. The first returns whether runs have yet to arrive. */
bool parcels_send(struct parcels *parcels);
zeck_status parcels_receive(struct parcels *parcels, struct part *part, zeck_error *error);

#endif
