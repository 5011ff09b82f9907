#include "builder/sweep/sweep_state.h"

#include <sys/param.h>

#include "format/base/clock.h"
#include "format/base/error.h"

/* Positions between reports of progress: a few milliseconds of work. */
enum { REPORT_EVERY = 1 << 24 };

void sweep_halt(struct sweep_state *sweep, zeck_status status, const zeck_error *error) {
    readiness_cancel(&sweep->readiness);
    pthread_mutex_lock(&sweep->lock);
    if (sweep->status == ZECK_OK && status != ZECK_OK)
        sweep->status = FAIL(sweep->error, status, "%s", error->message);
    pthread_mutex_unlock(&sweep->lock);
    pthread_cond_broadcast(&sweep->window_moved);
}

void sweep_pause(struct sweep_state *sweep, uint32_t layer) {
    if (sweep->pausing && layer <= sweep->limit)
        return;
    sweep->limit = MAX(layer, sweep->schedule.reached);
    sweep->pausing = true;
    pthread_cond_broadcast(&sweep->window_moved);
}

uint64_t sweep_unreported(struct sweep_state *sweep) {
    uint64_t positions = sweep->solved.positions - sweep->reported;
    sweep->reported = sweep->solved.positions;
    return positions;
}

/* A pause comes only after a block, so the sweep moves on however often it is paused. */
static void hand_in(struct sweep_state *sweep, const struct block_in_hand *hand) {
    schedule_finish(&sweep->schedule, hand->ticket);
    sweep->solved.positions += hand->solved.positions;
    sweep->solved.losses += hand->solved.losses;
    if (!sweep->request->store && sweep->schedule.head.number != NO_BLOCK &&
        (hooks_stopped(sweep->request->hooks) || clock_seconds() >= sweep->pause_time))
        sweep_pause(sweep, 0);
}

static bool at_limit(const struct sweep_state *sweep) {
    return sweep->schedule.head.layer >= sweep->limit;
}

static bool must_wait(const struct sweep_state *sweep) {
    return (at_limit(sweep) ? !sweep->limit_agreed : schedule_must_wait(&sweep->schedule)) &&
           !sweep_halted(sweep);
}

/* The blocks that the previous rank sends are given their room on the way. */
static bool take_own_block(struct sweep_state *sweep, struct block_in_hand *hand) {
    do {
        while (must_wait(sweep)) {
            sweep->sleepers++;
            pthread_cond_wait(&sweep->window_moved, &sweep->lock);
            sweep->sleepers--;
        }
        if (at_limit(sweep) || sweep_halted(sweep))
            return false;
        hand->ticket = schedule_take(&sweep->schedule, &hand->block);
        readiness_reset(&sweep->readiness, hand->ticket);
    } while (!schedule_owns(&sweep->schedule, hand->ticket));
    return true;
}

/* Each thread that leaves here wakes one more, if that could leave too. With several ranks,
 * progress is reported by the exchange, which adds up theirs. */
bool sweep_next_block(struct sweep_state *sweep, struct block_in_hand *hand) {
    pthread_mutex_lock(&sweep->lock);
    if (hand->block.number != NO_BLOCK)
        hand_in(sweep, hand);
    bool taken = take_own_block(sweep, hand);
    bool wake = sweep->sleepers > 0 && !must_wait(sweep);
    bool reports = sweep->request->ranks->count == 1 &&
                   (!taken || sweep->solved.positions - sweep->reported >= REPORT_EVERY);
    uint64_t positions = reports ? sweep_unreported(sweep) : 0;
    sweep->working -= !taken;
    pthread_mutex_unlock(&sweep->lock);
    if (wake)
        pthread_cond_signal(&sweep->window_moved);
    if (positions > 0)
        hooks_advance(sweep->request->hooks, sweep->plan->id.n, positions, 0);
    return taken;
}
