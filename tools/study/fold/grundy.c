/* A value of the fold is a set of Grundy values, a bit for each. A position's own has one bit. */
#include "tools/study/fold/grundy.h"

#include <stdatomic.h>

#include "format/base/error.h"

enum { WORD_BITS = 32 };

/* No value is above the number of its position's moves. */
size_t grundy_size(const struct game *game, uint32_t n) {
    uint64_t moves = 0;
    for (int r = 0; r < game->rules; r++) {
        uint64_t times = n / pieces_value(game, &game->rule[r].takes);
        moves += game->variant.accelerated ? times : times > 0;
    }
    return (moves / WORD_BITS + 1) * sizeof(uint32_t);
}

INLINED void unite(void *restrict into, const void *restrict from, size_t bytes) {
    for (size_t w = 0; w < bytes / sizeof(uint32_t); w++)
        ((uint32_t *)into)[w] |= ((const uint32_t *)from)[w];
}

/* Adding one to the whole set carries as far as the first number that it lacks. */
INLINED void keep_least_absent(void *value, size_t size) {
    uint32_t *word = value;
    uint32_t carry = 1;
    for (size_t w = 0; w < size / sizeof *word; w++) {
        word[w] = (word[w] + carry) & ~word[w];
        carry &= word[w] == 0;
    }
}

VECTORIZED static void fold_sets(struct fold_plane *plane) {
    uint32_t spare;
    if (plane->size == sizeof spare)
        fold_plane(plane, &spare, sizeof spare, unite, keep_least_absent);
    else
        fold_plane(plane, plane->spare, plane->size, unite, keep_least_absent);
}

struct reading {
    size_t words;  /* in a set */
    uint64_t rank; /* of the position that was asked about */
    uint32_t value;
    _Atomic uint32_t largest;
};

/* The largest number in any of the sets, if it lies in word `lowest` or above, or else 0. */
static uint32_t largest_in(const uint32_t *sets, size_t count, size_t words, size_t lowest) {
    for (size_t w = words; w-- > lowest;) {
        uint32_t any = 0;
        for (size_t i = 0; i < count; i++)
            any |= sets[i * words + w];
        if (any)
            return (uint32_t)w * WORD_BITS + WORD_BITS - 1 - (uint32_t)__builtin_clz(any);
    }
    return 0;
}

static void read_row(void *context, uint64_t rank, const void *values, size_t count) {
    struct reading *reading = context;
    const uint32_t *sets = values;
    if (reading->rank - rank < count)
        reading->value =
            largest_in(sets + (reading->rank - rank) * reading->words, 1, reading->words, 0);
    uint32_t known = reading->largest;
    uint32_t found = largest_in(sets, count, reading->words, known / WORD_BITS);
    while (found > known && !atomic_compare_exchange_weak(&reading->largest, &known, found))
        continue;
}

zeck_status grundy_solve(struct fold_job job, const zeck_position *position, struct grundy *grundy,
                         zeck_error *error) {
    struct fold fold = {grundy_size(job.index->game, job.n), unite, keep_least_absent, fold_sets};
    struct reading reading = {fold.size / sizeof(uint32_t),
                              .rank = index_rank(job.index, position)};
    job.visit = read_row;
    job.context = &reading;
    TRY(fold_positions(&fold, job, NULL, error));
    *grundy = (struct grundy){reading.value, reading.largest};
    return ZECK_OK;
}
