#include "tests/support/thread_ranks.h"

#include <check.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/threads.h"

enum { MOST_THREAD_RANKS = 16, NOT_SHARING = -1 };

struct operation {
    void *bytes;
    size_t size;
    enum combination how;
    int from_rank;
};

struct endpoint {
    struct network *network;
    struct ranks ranks;
    struct line {
        struct operation operation[CHANNEL_DEPTH];
        unsigned begun, done, told;
    } line[CHANNELS];
};

struct network {
    pthread_mutex_t lock;
    int count;
    struct endpoint endpoint[MOST_THREAD_RANKS];
    void (*work)(void *, const struct ranks *);
    void *context;
};

static void begin(struct endpoint *own, enum channel channel, struct operation operation) {
    struct line *line = &own->line[channel];
    pthread_mutex_lock(&own->network->lock);
    if (line->begun - line->told == CHANNEL_DEPTH)
        ck_abort_msg("channel %d is overfull", channel);
    line->operation[line->begun++ % CHANNEL_DEPTH] = operation;
    pthread_mutex_unlock(&own->network->lock);
}

static void start_message(void *own, enum channel channel, void *bytes, size_t size) {
    begin(own, channel, (struct operation){.bytes = bytes, .size = size});
}

static void start_combining(void *own, enum combination how, uint64_t *numbers, int count) {
    begin(own, AMONG_ALL, (struct operation){numbers, (size_t)count, how, NOT_SHARING});
}

static void start_sharing(void *own, int from_rank, void *bytes, size_t size) {
    begin(own, AMONG_ALL, (struct operation){bytes, size, .from_rank = from_rank});
}

static struct operation *take_waiting(struct line *line) {
    return &line->operation[line->done++ % CHANNEL_DEPTH];
}

static void deliver(struct line *out, struct line *in) {
    while (out->done < out->begun && in->done < in->begun) {
        const struct operation *sent = take_waiting(out);
        const struct operation *received = take_waiting(in);
        if (sent->size != received->size)
            ck_abort_msg("%zu bytes were sent for %zu", sent->size, received->size);
        memcpy(received->bytes, sent->bytes, sent->size);
    }
}

static void combine(struct operation **all, int ranks, size_t i) {
    uint64_t result = 0;
    for (int r = 0; r < ranks; r++) {
        uint64_t *number = (uint64_t *)all[r]->bytes + i;
        result = all[0]->how == COMBINE_MAX ? MAX(result, *number) : result + *number;
        *number = result;
    }
    for (int r = 0; r < ranks && all[0]->how != COMBINE_SUM_SO_FAR; r++)
        ((uint64_t *)all[r]->bytes)[i] = result;
}

static void do_collective(struct network *network) {
    struct operation *all[MOST_THREAD_RANKS];
    int ranks = network->count;
    for (int r = 0; r < ranks; r++)
        if (network->endpoint[r].line[AMONG_ALL].done == network->endpoint[r].line[AMONG_ALL].begun)
            return;
    for (int r = 0; r < ranks; r++) {
        all[r] = take_waiting(&network->endpoint[r].line[AMONG_ALL]);
        if (all[r]->size != all[0]->size || all[r]->how != all[0]->how ||
            all[r]->from_rank != all[0]->from_rank)
            ck_abort_msg("rank %d is out of step", r);
    }
    for (int r = 0; r < ranks && all[r]->from_rank != NOT_SHARING; r++)
        memmove(all[r]->bytes, all[all[r]->from_rank]->bytes, all[r]->size);
    for (size_t i = 0; ranks > 0 && all[0]->from_rank == NOT_SHARING && i < all[0]->size; i++)
        combine(all, ranks, i);
}

static bool has_ended(void *context, enum channel channel) {
    struct endpoint *own = context;
    struct network *network = own->network;
    struct endpoint *previous =
        &network->endpoint[(own->ranks.rank + network->count - 1) % network->count];
    struct line *line = &own->line[channel];
    pthread_mutex_lock(&network->lock);
    if (channel == FROM_PREVIOUS)
        deliver(&previous->line[TO_NEXT], line);
    if (channel == AMONG_ALL)
        do_collective(network);
    bool ended = line->told < line->done;
    line->told += ended;
    pthread_mutex_unlock(&network->lock);
    return ended;
}

static void abandon(void *context) {
    struct endpoint *own = context;
    ranks_combine(&own->ranks, COMBINE_SUM, 0); /* so that none is still receiving */
    pthread_mutex_lock(&own->network->lock);
    own->line[TO_NEXT] = own->line[FROM_PREVIOUS] = (struct line){0};
    pthread_mutex_unlock(&own->network->lock);
    ranks_combine(&own->ranks, COMBINE_SUM, 0);
}

/* The tests' stores are shared memory, so nothing is sent TO_FIRST. */
static const struct transport between_threads = {start_message, start_combining, start_sharing,
                                                 has_ended, .abandon = abandon};

static void run_rank(void *context, int rank) {
    struct network *network = context;
    network->work(network->context, &network->endpoint[rank].ranks);
}

void run_on_ranks(int count, void (*work)(void *context, const struct ranks *ranks),
                  void *context) {
    struct network *network = malloc(sizeof *network);
    ck_assert_int_le(count, MOST_THREAD_RANKS);
    *network = (struct network){PTHREAD_MUTEX_INITIALIZER, count, .work = work, .context = context};
    for (int r = 0; r < count; r++) {
        struct endpoint *endpoint = &network->endpoint[r];
        endpoint->network = network;
        endpoint->ranks = (struct ranks){r, count, count, &between_threads, endpoint};
    }
    ck_assert_int_eq(threads_run(count, run_rank, network, NULL), ZECK_OK);
    for (int r = 0; r < count; r++)
        for (int channel = 0; channel < CHANNELS; channel++)
            if (network->endpoint[r].line[channel].told != network->endpoint[r].line[channel].begun)
                ck_abort_msg("rank %d left channel %d unfinished", r, channel);
    free(network);
}
