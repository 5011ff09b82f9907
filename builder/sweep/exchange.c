#include "builder/sweep/exchange.h"

#include <sys/param.h>

#include "format/base/clock.h"

/* One direction of traffic. Sender and receiver walk the same blocks in the same order, so a
 * message needs no label. */
struct flow {
    enum channel channel;
    uint32_t ticket; /* with the next two, where the next message starts */
    int product;
    uint64_t offset;
    uint32_t under_way[CHANNEL_DEPTH]; /* the ticket of each message */
    unsigned begun, ended;
    uint32_t delivered; /* the first ticket that is not through */
};

/* In a round, every rank states these, and learns the greatest of each. It states the complement of
 * a number to learn the least. */
enum {
    HAS_WORK,
    HAS_HALTED,
    HAS_NOT_HALTED,
    IS_PAUSING,
    PAUSING_LIMIT, /* 0 unless it is */
    LIMIT,
    LIMIT_COMPLEMENT,
    HEAD_LAYER_COMPLEMENT,
    STATEMENTS
};

struct exchange {
    struct sweep_state *sweep;
    const struct transport *transport;
    void *network;
    struct flow out, in;
    bool store_pending;

    uint64_t statement[STATEMENTS], positions;
    int awaited; /* of the two combinations that make a round */
};

/* Moves on to the next bytes that travel this way, before the ticket `end`, and returns how many.
 * It stops at a block that is still being solved. */
static uint64_t find_message(const struct sweep_state *sweep, struct flow *flow, uint32_t end) {
    bool sends = flow->channel == TO_NEXT;
    for (; flow->ticket < end; flow->ticket++, flow->product = 0) {
        const struct slot *slot = schedule_slot(&sweep->schedule, flow->ticket);
        uint64_t bytes = plan_block_bytes(sweep->plan, slot->total);
        for (; (slot->origin == ORIGIN_OWN) == sends && flow->product < sweep->plan->products;
             flow->product++, flow->offset = 0) {
            if (flow->offset == bytes ||
                !schedule_travels(&sweep->schedule, flow->ticket, flow->product))
                continue;
            if (sends && !readiness_is_whole(&sweep->readiness, flow->ticket))
                return 0;
            buffer_fence(sweep_in_ring(sweep, flow->ticket, flow->product), bytes);
            return MIN(bytes - flow->offset, MESSAGE_MAX_SIZE);
        }
    }
    return 0;
}

static void begin_messages(struct exchange *exchange, struct flow *flow, uint32_t end) {
    for (uint64_t size = 0; flow->begun - flow->ended < CHANNEL_DEPTH &&
                            (size = find_message(exchange->sweep, flow, end));) {
        uint8_t *bytes = sweep_in_ring(exchange->sweep, flow->ticket, flow->product);
        exchange->transport->start_message(exchange->network, flow->channel, bytes + flow->offset,
                                           size);
        flow->under_way[flow->begun++ % CHANNEL_DEPTH] = flow->ticket;
        flow->offset += size;
    }
}

/* Returns whether any message has ended. */
static bool move_flow(struct exchange *exchange, struct flow *flow, uint32_t end) {
    struct sweep_state *sweep = exchange->sweep;
    unsigned ended = flow->ended;
    begin_messages(exchange, flow, end);
    while (flow->ended != flow->begun &&
           exchange->transport->has_ended(exchange->network, flow->channel))
        flow->ended++;
    uint32_t through =
        flow->ended == flow->begun ? flow->ticket : flow->under_way[flow->ended % CHANNEL_DEPTH];
    for (; flow->delivered < through; flow->delivered++)
        if (flow->channel == FROM_PREVIOUS && !schedule_owns(&sweep->schedule, flow->delivered))
            readiness_announce(&sweep->readiness, flow->delivered, WHOLE_BLOCK);
    return flow->ended != ended;
}

/* Tells the schedule what has been delivered, and returns the first ticket that has no room yet. */
static uint32_t note_deliveries(struct exchange *exchange) {
    struct sweep_state *sweep = exchange->sweep;
    uint32_t delivered = MIN(exchange->out.delivered, exchange->in.delivered);
    pthread_mutex_lock(&sweep->lock);
    if (sweep->schedule.delivered != delivered && sweep->sleepers > 0)
        pthread_cond_signal(&sweep->window_moved);
    sweep->schedule.delivered = delivered;
    uint32_t next = sweep->schedule.next;
    pthread_mutex_unlock(&sweep->lock);
    return next;
}

static bool move_blocks(struct exchange *exchange) {
    uint32_t end = note_deliveries(exchange);
    bool received = move_flow(exchange, &exchange->in, end);
    bool sent = move_flow(exchange, &exchange->out, end);
    note_deliveries(exchange);
    return received || sent;
}

static void pass_on_values(struct exchange *exchange) {
    const struct block_store *store = exchange->sweep->request->store;
    zeck_error error;
    zeck_status status =
        store ? store->pass_on(store->context, &exchange->store_pending, &error) : ZECK_OK;
    if (status != ZECK_OK)
        sweep_halt(exchange->sweep, status, &error);
}

static bool has_blocks_to_finish(const struct sweep_state *sweep) {
    const struct schedule *schedule = &sweep->schedule;
    return schedule->head.layer < sweep->limit || schedule->oldest < schedule->next ||
           schedule->delivered < schedule->next;
}

/* The store is asked last, as a thread saves its block before it hands it in. */
static void make_statements(struct exchange *exchange) {
    struct sweep_state *sweep = exchange->sweep;
    uint64_t *statement = exchange->statement;
    if (sweep_halted(sweep))
        sweep_halt(sweep, ZECK_OK, NULL);
    pthread_mutex_lock(&sweep->lock);
    if (!sweep->request->store && hooks_stopped(sweep->request->hooks))
        sweep_pause(sweep, 0);
    statement[HAS_HALTED] = sweep->readiness.cancelled;
    statement[HAS_NOT_HALTED] = !statement[HAS_HALTED];
    statement[HAS_WORK] = statement[HAS_HALTED] ? sweep->working > 0 : has_blocks_to_finish(sweep);
    statement[IS_PAUSING] = sweep->pausing;
    statement[PAUSING_LIMIT] = sweep->pausing ? sweep->limit : 0;
    statement[LIMIT] = sweep->limit;
    statement[LIMIT_COMPLEMENT] = ~sweep->limit;
    statement[HEAD_LAYER_COMPLEMENT] = ~sweep->schedule.head.layer;
    exchange->positions = sweep_unreported(sweep);
    pthread_mutex_unlock(&sweep->lock);
    pass_on_values(exchange);
    statement[HAS_WORK] |= exchange->store_pending;
}

static void begin_round(struct exchange *exchange) {
    const struct transport *transport = exchange->transport;
    make_statements(exchange);
    transport->start_combining(exchange->network, COMBINE_MAX, exchange->statement, STATEMENTS);
    transport->start_combining(exchange->network, COMBINE_SUM, &exchange->positions, 1);
    exchange->awaited = 2;
}

static bool all_are_at_rest(const uint64_t *statement) {
    bool one_limit = statement[LIMIT] == ~(uint32_t)statement[LIMIT_COMPLEMENT];
    return !statement[HAS_WORK] && (statement[HAS_HALTED] ? !statement[HAS_NOT_HALTED] : one_limit);
}

/* A pause is at the highest layer that any rank has reached, which may take a few rounds to find.
 * Returns whether this round is the last. */
static bool end_round(struct exchange *exchange) {
    struct sweep_state *sweep = exchange->sweep;
    const uint64_t *statement = exchange->statement;
    uint32_t horizon = ~(uint32_t)statement[HEAD_LAYER_COMPLEMENT] + schedule_lead(sweep->plan);
    bool last = all_are_at_rest(statement);
    hooks_advance(sweep->request->hooks, sweep->plan->id.n, exchange->positions, 0);
    if (statement[HAS_HALTED])
        sweep_halt(sweep, ZECK_OK, NULL);
    pthread_mutex_lock(&sweep->lock);
    if (statement[IS_PAUSING])
        sweep_pause(sweep, (uint32_t)statement[PAUSING_LIMIT]);
    if (last || horizon != sweep->schedule.horizon)
        pthread_cond_signal(&sweep->window_moved);
    sweep->schedule.horizon = horizon;
    sweep->limit_agreed = last;
    pthread_mutex_unlock(&sweep->lock);
    return last;
}

static bool round_is_last(struct exchange *exchange) {
    if (exchange->awaited > 0)
        pass_on_values(exchange);
    else
        begin_round(exchange);
    while (exchange->transport->has_ended(exchange->network, AMONG_ALL))
        if (--exchange->awaited == 0)
            return end_round(exchange);
    return false;
}

void exchange_run(struct sweep_state *sweep) {
    const struct ranks *ranks = sweep->request->ranks;
    uint32_t ticket = sweep->schedule.delivered;
    struct exchange exchange = {sweep, ranks->transport, ranks->context,
                                .out = {TO_NEXT, ticket, .delivered = ticket},
                                .in = {FROM_PREVIOUS, ticket, .delivered = ticket}};
    for (double began = clock_seconds();;) {
        bool moved = !sweep->readiness.cancelled && move_blocks(&exchange);
        if (round_is_last(&exchange))
            break;
        if (!moved)
            ranks_nap(began);
    }
    if (exchange.statement[HAS_HALTED])
        ranks->transport->abandon(ranks->context);
}
