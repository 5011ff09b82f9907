/* No call's result is tested, since MPI's default handler ends the job at any error. */
#include "builder/mpi/mpi_transport.h"

#include <mpi.h>
#include <stdlib.h>

#include "format/base/clock.h"
#include "format/base/error.h"

enum { NEIGHBOUR_TAG, FIRST_TAG };

struct mpi_state {
    int next, previous;
    struct operations {
        MPI_Request request[CHANNEL_DEPTH];
        unsigned begun, ended;
    } on[CHANNELS];
    uint8_t dropped[MESSAGE_MAX_SIZE];
};

static MPI_Request *new_request(struct mpi_state *mpi, enum channel channel) {
    return &mpi->on[channel].request[mpi->on[channel].begun++ % CHANNEL_DEPTH];
}

/* Sends are synchronous, or a slow rank's library would buffer them without bound. */
static void start_message(void *context, enum channel channel, void *bytes, size_t size) {
    struct mpi_state *mpi = context;
    MPI_Request *request = new_request(mpi, channel);
    if (channel == FROM_PREVIOUS)
        MPI_Irecv(bytes, (int)size, MPI_BYTE, mpi->previous, NEIGHBOUR_TAG, MPI_COMM_WORLD,
                  request);
    else if (channel == TO_NEXT)
        MPI_Issend(bytes, (int)size, MPI_BYTE, mpi->next, NEIGHBOUR_TAG, MPI_COMM_WORLD, request);
    else
        MPI_Issend(bytes, (int)size, MPI_BYTE, 0, FIRST_TAG, MPI_COMM_WORLD, request);
}

static void start_combining(void *context, enum combination how, uint64_t *numbers, int count) {
    (how == COMBINE_SUM_SO_FAR ? MPI_Iscan : MPI_Iallreduce)(
        MPI_IN_PLACE, numbers, count, MPI_UINT64_T, how == COMBINE_MAX ? MPI_MAX : MPI_SUM,
        MPI_COMM_WORLD, new_request(context, AMONG_ALL));
}

static void start_sharing(void *context, int from_rank, void *bytes, size_t size) {
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, from_rank, MPI_COMM_WORLD,
               new_request(context, AMONG_ALL));
}

static bool has_ended(void *context, enum channel channel) {
    struct operations *on = &((struct mpi_state *)context)->on[channel];
    int ended = 0;
    MPI_Test(&on->request[on->ended % CHANNEL_DEPTH], &ended, MPI_STATUS_IGNORE);
    on->ended += ended != 0;
    return ended;
}

static size_t fetch_tagged(int tag, uint8_t *bytes) {
    int found = 0;
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status;
    MPI_Improbe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &found, &message, &status);
    if (!found)
        return 0;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    MPI_Mrecv(bytes, size, MPI_BYTE, &message, MPI_STATUS_IGNORE);
    return (size_t)size;
}

static size_t fetch(void *context, uint8_t bytes[MESSAGE_MAX_SIZE]) {
    (void)context;
    return fetch_tagged(FIRST_TAG, bytes);
}

static void drop_until_idle(struct mpi_state *mpi, enum channel channel) {
    double began = clock_seconds();
    while (mpi->on[channel].ended != mpi->on[channel].begun)
        if (!has_ended(mpi, channel) && !fetch_tagged(NEIGHBOUR_TAG, mpi->dropped))
            ranks_nap(began);
}

/* A send cannot be cancelled, so each rank takes in what it is sent until no rank has any left. */
static void abandon(void *context) {
    struct mpi_state *mpi = context;
    struct operations *receives = &mpi->on[FROM_PREVIOUS];
    /* Newest first, or a message on its way could meet the receive that was meant for the next. */
    for (unsigned r = receives->begun; r-- != receives->ended;)
        MPI_Cancel(&receives->request[r % CHANNEL_DEPTH]);
    drop_until_idle(mpi, FROM_PREVIOUS);
    drop_until_idle(mpi, TO_NEXT);
    MPI_Ibarrier(MPI_COMM_WORLD, new_request(mpi, AMONG_ALL));
    drop_until_idle(mpi, AMONG_ALL);
}

static const struct transport mpi_transport = {start_message, start_combining, start_sharing,
                                               has_ended,     fetch,           abandon};

static int count_ranks_here(void) {
    MPI_Comm machine = MPI_COMM_NULL;
    int count = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &count);
    MPI_Comm_free(&machine);
    return count;
}

zeck_status mpi_transport_open(struct ranks *ranks, zeck_error *error) {
    int threading = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    struct mpi_state *mpi = calloc(1, sizeof *mpi);
    *ranks = (struct ranks){
        .on_this_machine = count_ranks_here(), .transport = &mpi_transport, .context = mpi};
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks->count);
    int refused = !mpi;
    MPI_Allreduce(MPI_IN_PLACE, &refused, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (!mpi || refused)
        return FAIL_MEMORY(error, "the ranks' messages");
    mpi->next = (ranks->rank + 1) % ranks->count;
    mpi->previous = (ranks->rank + ranks->count - 1) % ranks->count;
    if (threading < MPI_THREAD_FUNNELED)
        return FAIL(error, ZECK_SYSTEM, "this MPI library does not allow a rank to have threads");
    if (ranks->count > MAX_RANKS)
        return FAIL(error, ZECK_BAD_INPUT, "%d ranks are too many; the most is %d", ranks->count,
                    MAX_RANKS);
    return ZECK_OK;
}

void mpi_transport_close(struct ranks *ranks) {
    free(ranks->context);
    MPI_Finalize();
}
