#include "builder/ranks/ranks.h"

#include <math.h>

#include "format/base/clock.h"
#include "format/base/error.h"

void ranks_nap(double began) {
    double seconds = fmin((clock_seconds() - began) / 64, 1e-3);
    nanosleep(&(struct timespec){.tv_nsec = 1 + (long)(seconds * 1e9)}, NULL);
}

static void await_all(const struct ranks *ranks) {
    double began = clock_seconds();
    while (!ranks->transport->has_ended(ranks->context, AMONG_ALL))
        ranks_nap(began);
}

uint64_t ranks_combine(const struct ranks *ranks, enum combination how, uint64_t number) {
    if (ranks->count > 1) {
        ranks->transport->start_combining(ranks->context, how, &number, 1);
        await_all(ranks);
    }
    return number;
}

/* Some MPI libraries compare unsigned numbers as signed ones, so none may have its top bit set. */
uint64_t ranks_least(const struct ranks *ranks, uint64_t number) {
    uint64_t shortfall = number < INT64_MAX ? INT64_MAX - number : 0;
    shortfall = ranks_combine(ranks, COMBINE_MAX, shortfall);
    return shortfall ? INT64_MAX - shortfall : UINT64_MAX;
}

void ranks_share(const struct ranks *ranks, int from_rank, void *bytes, size_t size) {
    if (ranks->count > 1) {
        ranks->transport->start_sharing(ranks->context, from_rank, bytes, size);
        await_all(ranks);
    }
}

zeck_status ranks_agree(const struct ranks *ranks, zeck_status status, zeck_error *error) {
    if (ranks->count == 1)
        return status;
    uint64_t failed = ranks_least(ranks, status == ZECK_OK ? UINT64_MAX : (uint64_t)ranks->rank);
    if (failed == UINT64_MAX)
        return ZECK_OK;
    struct {
        zeck_status status;
        zeck_error error;
    } failure = {.status = status};
    if (status != ZECK_OK && error)
        failure.error = *error;
    if (ranks->rank > 0)
        error_prepend(&failure.error, "rank %d: ", ranks->rank);
    ranks_share(ranks, (int)failed, &failure, sizeof failure);
    return FAIL(error, failure.status, "%s", failure.error.message);
}
