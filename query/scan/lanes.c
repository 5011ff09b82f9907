/* Plain loops of fixed length, which the compiler vectorises once for each instruction set. */
#include "query/scan/lanes.h"

#include <string.h>
#include <sys/param.h>

#include "format/game/index.h"

#define EACH_LANE(i, count)                                                                        \
    for (ptrdiff_t group_ = 0; group_ < (count); group_ += LANE_GROUP)                             \
        for (ptrdiff_t in_group_ = 0, (i) = group_; in_group_ < LANE_GROUP; in_group_++, (i)++)

static inline void ramp(int32_t *to, int32_t start, int32_t step, int count) {
    EACH_LANE (i, count)
        to[i] = start + step * (int32_t)i;
}

static inline void repeat(lanes *to, int32_t value) {
    ramp(to->lane, value, 0, BATCH_POSITIONS);
}

/* Some consecutive positions of one plane, by their heights in bins 2 and 3. */
struct plane_part {
    lanes twos, threes;
    int count;
};

/* Takes up to `most` positions from this one on, and moves it to the last of them. */
static inline void take_from_plane(const struct game *game, zeck_position *position, int most,
                                   struct plane_part *part) {
    uint32_t *height = position->height;
    uint32_t two = game->value[2];
    uint32_t total = height[1] + height[2] * two; /* in the row */
    int32_t twos = (int32_t)height[2];
    int32_t threes = (int32_t)height[3];
    for (int at = 0;; threes--, total += game->value[3], twos = (int32_t)(total / two)) {
        int length = MIN(twos + 1, most - at);
        ramp(part->twos.lane + at, twos, -1, length);
        ramp(part->threes.lane + at, threes, 0, length);
        at += length;
        if (at < most && threes > 0)
            continue;
        part->count = at;
        height[3] = (uint32_t)threes;
        height[2] = (uint32_t)(twos + 1 - length);
        height[1] = total - height[2] * two;
        return;
    }
}

static inline void fill_top(int32_t *restrict to, const struct plane_part *restrict part,
                            int32_t above) {
    EACH_LANE (i, part->count)
        to[i] = MAX(above, part->threes.lane[i] ? 3 : 1 + (part->twos.lane[i] != 0));
}

/* Unsigned, as the lanes past the part's end hold anything. */
static inline void fill_linear(int32_t *restrict to, const struct plane_part *restrict part,
                               uint32_t base, uint32_t per_two, uint32_t per_three) {
    EACH_LANE (i, part->count)
        to[i] = (int32_t)(base + per_two * (uint32_t)part->twos.lane[i] +
                          per_three * (uint32_t)part->threes.lane[i]);
}

/* `position` is any of the plane's. */
static inline void fill_column(int variable, int32_t *to, const struct plane_part *part,
                               const struct game *game, const zeck_position *position) {
    const uint32_t *value = game->value;
    uint32_t base = position_total(game, position, 3);
    if (variable == VARIABLE_TOP) {
        int top = position_top_bin(game, position);
        fill_top(to, part, top > 3 ? top : 1);
    } else if (variable == VARIABLE_PIECES) {
        for (int bin = game_top_bin(game, position->n); bin > 3; bin--)
            base += position->height[bin];
        fill_linear(to, part, base, 1 - value[2], 1 - value[3]);
    } else if (variable == 1) {
        fill_linear(to, part, base, -value[2], -value[3]);
    } else if (variable <= 3) {
        fill_linear(to, part, 0, variable == 2, variable == 3);
    } else {
        ramp(to, (int32_t)position->height[variable], 0, part->count);
    }
}

static inline void fill_columns(const struct column *column, int columns, const struct game *game,
                                zeck_position *position, int count) {
    struct plane_part part;
    for (int at = 0; at < count; at += part.count) {
        take_from_plane(game, position, count - at, &part);
        for (int c = 0; c < columns; c++)
            fill_column(column[c].variable, column[c].to->lane + at, &part, game, position);
        position_next(game, position);
    }
    for (int c = 0; c < columns; c++)
        ramp(column[c].to->lane + count, column[c].to->lane[count - 1], 0, 1);
}

static inline void fill_depths(const uint16_t *restrict from, bool misere, int32_t *restrict loss,
                               int32_t *restrict depth, int count) {
    EACH_LANE (i, count) {
        depth[i] = from[i];
        loss[i] = from[i] % 2 == misere;
    }
}

static inline void fill_losses(const uint8_t *bits, size_t at, int32_t *loss, int count) {
    _Static_assert(LANE_GROUP == 32, "a group's bits fill a 32-bit word");
    for (int group = 0; group < count; group += LANE_GROUP, loss += LANE_GROUP) {
        uint64_t word = 0;
        memcpy(&word, bits + (at + (size_t)group) / 8, sizeof word);
        uint32_t losses = (uint32_t)(word >> at % 8);
        for (uint32_t i = 0; i < LANE_GROUP; i++)
            loss[i] = (int32_t)(losses >> i & 1);
    }
}

static inline void fill_values(const struct game *game, enum store store, const void *values,
                               size_t at, lanes *loss, lanes *depth, int count) {
    if (store_has_depths(store))
        fill_depths((const uint16_t *)values + at, game->variant.misere, loss->lane, depth->lane,
                    count);
    else
        fill_losses(values, at, loss->lane, count);
}

/* No processor divides integers in vectors, but a double holds the quotient closely enough. */
static inline int32_t divide(enum operation operation, int32_t a, int32_t b) {
    b += b == 0;
    int32_t quotient = (int32_t)((double)a / b);
    int32_t remainder = a - quotient * b;
    int32_t rounded_up = (remainder != 0) & ((remainder ^ b) < 0);
    return operation == OP_DIVIDE ? quotient - rounded_up : remainder + (b & -rounded_up);
}

/* The lowest lane may be -2^31, whose remainder by -1 fits where the quotient does not. */
static inline int32_t modulo(int32_t a, int32_t b) {
    return divide(OP_MODULO, a, b + (b == -1));
}

#define SET_EACH(value)                                                                            \
    EACH_LANE (i, count)                                                                           \
        to[i] = (value);                                                                           \
    return

static inline void apply_power_of_2(enum operation operation, int32_t *restrict to,
                                    const int32_t *restrict a, int32_t power, int count) {
    int shift = __builtin_ctz((uint32_t)power);
    if (operation == OP_DIVIDE) {
        SET_EACH(a[i] >> shift);
    }
    SET_EACH(a[i] & (power - 1));
}

static inline void apply(enum operation operation, int32_t *restrict to, const int32_t *restrict a,
                         const int32_t *restrict b, int count) {
    switch (operation) {
    case OP_ADD:
        SET_EACH(a[i] + b[i]);
    case OP_SUBTRACT:
        SET_EACH(a[i] - b[i]);
    case OP_MULTIPLY:
        SET_EACH(a[i] * b[i]);
    case OP_DIVIDE:
        SET_EACH(divide(OP_DIVIDE, a[i], b[i]));
    case OP_MODULO:
        SET_EACH(modulo(a[i], b[i]));
    case OP_MIN:
        SET_EACH(MIN(a[i], b[i]));
    case OP_MAX:
        SET_EACH(MAX(a[i], b[i]));
    case OP_EQUAL:
        SET_EACH(a[i] == b[i]);
    case OP_UNEQUAL:
        SET_EACH(a[i] != b[i]);
    case OP_LESS:
        SET_EACH(a[i] < b[i]);
    case OP_AT_MOST:
        SET_EACH(a[i] <= b[i]);
    case OP_AND:
        SET_EACH((a[i] != 0) & (b[i] != 0));
    default:
        SET_EACH((a[i] | b[i]) != 0);
    }
}

static inline void run(const struct instruction *next, int instructions, int count) {
    for (const struct instruction *end = next + instructions; next < end; next++)
        if (next->by_power_of_2)
            apply_power_of_2(next->operation, next->to->lane, next->left->lane,
                             next->right->lane[0], count);
        else
            apply(next->operation, next->to->lane, next->left->lane, next->right->lane, count);
}

/* Up to here, a vector pass for each cell is faster than an addition in memory for each lane. */
enum { FEW_CELLS = 16 };

static inline void count_cells(const struct lane_batch *batch, struct grid *grid) {
    _Alignas(lanes) uint32_t cell[BATCH_POSITIONS + LANE_GROUP];
    int count = batch->count;
    uint32_t cells = grid->cells;
    EACH_LANE (i, count)
        cell[i] = (uint32_t)batch->loss->lane[i];
    for (int k = 0; k < grid->keys; k++)
        EACH_LANE (i, count)
            cell[i] +=
                ((uint32_t)batch->key[k]->lane[i] - (uint32_t)grid->low[k]) * grid->stride[k];
    EACH_LANE (i, count)
        cell[i] = batch->match->lane[i] ? cell[i] : cells;
    EACH_LANE (i, 1)
        cell[count + i] = cells;

    if (cells > FEW_CELLS) {
        for (int i = 0; i < count; i++)
            grid->count[cell[i]]++;
        return;
    }
    for (uint32_t c = 0; c < cells; c++) {
        uint32_t found = 0;
        for (int i = 0; i < roundup(count, LANE_GROUP); i++)
            found += cell[i] == c;
        grid->count[c] += found;
    }
}

#define DEFINE_LOOPS(isa, ...)                                                                     \
    __attribute__((__VA_ARGS__)) static void repeat_##isa(lanes *to, int32_t value) {              \
        repeat(to, value);                                                                         \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void fill_columns_##isa(                                   \
        const struct column *column, int columns, const struct game *game,                         \
        zeck_position *position, int count) {                                                      \
        fill_columns(column, columns, game, position, count);                                      \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void fill_values_##isa(                                    \
        const struct game *game, enum store store, const void *values, size_t at, lanes *loss,     \
        lanes *depth, int count) {                                                                 \
        fill_values(game, store, values, at, loss, depth, count);                                  \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void run_##isa(const struct instruction *instruction,      \
                                                       int instructions, int count) {              \
        run(instruction, instructions, count);                                                     \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void count_##isa(const struct lane_batch *batch,           \
                                                         struct grid *grid) {                      \
        count_cells(batch, grid);                                                                  \
    }                                                                                              \
    static const struct lane_loops isa = {                                                         \
        #isa, repeat_##isa, fill_columns_##isa, fill_values_##isa, run_##isa, count_##isa}

DEFINE_LOOPS(portable, flatten);
#ifdef __x86_64__
DEFINE_LOOPS(avx2, flatten, target("avx2"));
DEFINE_LOOPS(avx512, flatten, target("avx512bw,avx512vl"));
#endif

const struct lane_loops *lane_loops_available(int rank) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && rank-- == 0)
        return &avx512;
    if (__builtin_cpu_supports("avx2") && rank-- == 0)
        return &avx2;
#endif
    return rank == 0 ? &portable : NULL;
}
