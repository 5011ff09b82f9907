#include "builder/table/parcels.h"

#include <stdlib.h>
#include <string.h>

#include "format/part/run_encoder.h"

/* Stands before each run's bytes. */
struct label {
    struct journal_entry entry;
    size_t size;
};

static_assert(sizeof(struct label) + RUN_MAX_SIZE <= MESSAGE_MAX_SIZE, "any run fits");

zeck_status parcels_open(struct parcels *parcels, const struct ranks *ranks, zeck_error *error) {
    *parcels = (struct parcels){ranks, .lock = PTHREAD_MUTEX_INITIALIZER,
                                .emptied = PTHREAD_COND_INITIALIZER};
    if (ranks->count > 1 && (!(parcels->travelling = malloc(MESSAGE_MAX_SIZE)) ||
                             !(parcels->filling = malloc(MESSAGE_MAX_SIZE))))
        return FAIL_BYTES(error, "values on their way to rank 0", PARCELS_BYTES);
    return ZECK_OK;
}

void parcels_close(struct parcels *parcels) {
    free(parcels->travelling);
    free(parcels->filling);
    pthread_cond_destroy(&parcels->emptied);
    pthread_mutex_destroy(&parcels->lock);
}

void parcels_add(struct parcels *parcels, struct journal_entry entry, const uint8_t *bytes,
                 size_t size) {
    struct label label = {entry, size};
    pthread_mutex_lock(&parcels->lock);
    while (parcels->filled + sizeof label + size > MESSAGE_MAX_SIZE)
        pthread_cond_wait(&parcels->emptied, &parcels->lock);
    memcpy(mempcpy(parcels->filling + parcels->filled, &label, sizeof label), bytes, size);
    parcels->filled += sizeof label + size;
    pthread_mutex_unlock(&parcels->lock);
}

bool parcels_send(struct parcels *parcels) {
    const struct ranks *ranks = parcels->ranks;
    if (parcels->under_way && !ranks->transport->has_ended(ranks->context, TO_FIRST))
        return true;
    pthread_mutex_lock(&parcels->lock);
    uint8_t *full = parcels->filling;
    size_t size = parcels->filled;
    parcels->filling = parcels->travelling;
    parcels->filled = 0;
    pthread_mutex_unlock(&parcels->lock);
    pthread_cond_broadcast(&parcels->emptied);
    parcels->travelling = full;
    parcels->under_way = size > 0;
    if (parcels->under_way)
        ranks->transport->start_message(ranks->context, TO_FIRST, full, size);
    return parcels->under_way;
}

static zeck_status unpack_parcel(const uint8_t *at, size_t size, struct part *part,
                                 zeck_error *error) {
    for (const uint8_t *end = at + size; at < end;) {
        struct label label;
        memcpy(&label, at, sizeof label);
        TRY(part_add_run(part, label.entry, at + sizeof label, label.size, error));
        at += sizeof label + label.size;
    }
    return ZECK_OK;
}

/* It takes no more than one for each rank, so that the blocks' own traffic gets its turn. */
zeck_status parcels_receive(struct parcels *parcels, struct part *part, zeck_error *error) {
    const struct ranks *ranks = parcels->ranks;
    for (int taken = 1; taken < ranks->count; taken++) {
        size_t size = ranks->transport->fetch(ranks->context, parcels->travelling);
        if (size == 0)
            break;
        TRY(unpack_parcel(parcels->travelling, size, part, error));
    }
    return ZECK_OK;
}
