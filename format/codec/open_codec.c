#include "format/codec/open_codec.h"

#include <stdlib.h>
#include <sys/param.h>

#include "format/base/bytes.h"
#include "format/base/error.h"
#include "format/codec/open_rows.h"
#include "format/game/layout.h"
#include "format/game/moves.h"

enum {
    SLAB_TWOS = 1024, /* a slab that can hold so many twos has planes too large to keep */
    LENGTH_SIZE = 2,  /* the bytes start with the length of the first stream */
};

typedef void frame_walker(struct walk *walk, const struct game *game, zeck_position position);

struct open_coder {
    const struct game *game;
    frame_walker *encode, *decode;
    struct trades trades;
    struct earlier_rows earlier;
    struct select_tables tables;
    uint64_t *bits;
    uint64_t words[]; /* for `earlier` and `bits` */
};

/* Moves to the first position to be solved of the next slab. */
static void next_slab(const struct game *game, zeck_position *position, uint32_t slab) {
    bool reversed = game->variant.reversed;
    memset(&position->height[1], 0, SLAB_LEVEL * sizeof *position->height);
    position_fill_greedily(game, reversed ? SLAB_LEVEL : 1, slab, position);
    (reversed ? position_previous : position_next)(game, position);
}

SPECIALISED void walk_frame(struct walk *shared, const struct game *game, zeck_position position,
                            struct coding coding) {
    struct walk walk = *shared; /* so that it can live in registers */
    while (walk.at < walk.end) {
        uint32_t slab = position_total(game, &position, SLAB_LEVEL);
        walk_slab(&walk, slab, position_total(game, &position, PLANE_LEVEL),
                  position_total(game, &position, ROW_LEVEL), coding);
        next_slab(game, &position, slab);
    }
    shared->stream = walk.stream;
    shared->uncoded = walk.uncoded;
}

SPECIALISED void walk_any_game(struct walk *walk, const struct game *game, zeck_position position,
                               bool decodes, bool bmi2) {
    struct coding forward = {.decodes = decodes, .bmi2 = bmi2};
    struct coding reversed = {.decodes = decodes, .bmi2 = bmi2, .reversed = true};
    if (game->variant.accelerated) {
        forward.accelerated = reversed.accelerated = true;
        game->variant.reversed ? walk_frame(walk, game, position, reversed)
                               : walk_frame(walk, game, position, forward);
    } else {
        game->variant.reversed ? walk_frame(walk, game, position, reversed)
                               : walk_frame(walk, game, position, forward);
    }
}

static void encode_by_tables(struct walk *walk, const struct game *game, zeck_position position) {
    walk_any_game(walk, game, position, false, false);
}

static void decode_by_tables(struct walk *walk, const struct game *game, zeck_position position) {
    walk_any_game(walk, game, position, true, false);
}

#if defined(__x86_64__) && !defined(ZECK_PORTABLE)
#define WITH_BMI2 __attribute__((target("bmi,bmi2,popcnt")))

WITH_BMI2 static void encode_by_bmi2(struct walk *walk, const struct game *game,
                                     zeck_position position) {
    walk_any_game(walk, game, position, false, true);
}

WITH_BMI2 static void decode_by_bmi2(struct walk *walk, const struct game *game,
                                     zeck_position position) {
    walk_any_game(walk, game, position, true, true);
}

/* Before Zen 3, AMD's pext and pdep take a step for each bit of the mask. */
static bool choose_bmi2(struct open_coder *coder) {
    coder->encode = encode_by_bmi2;
    coder->decode = decode_by_bmi2;
    return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
           !__builtin_cpu_is("amdfam17h");
}
#else
#define choose_bmi2(coder) false
#endif

/* A game of fewer bins has its family's trades, as its table is the start of the full game's. */
static struct trades trades_of(struct variant variant) {
    struct game *game = &(struct game){0};
    variant.bins = 0;
    game_init(game, variant);
    struct row_shape shape;
    row_shape_init(&shape, game, game->value[SLAB_LEVEL]);
    const struct row_step *near = shape.step;
    const struct row_step *far = near + shape.near;
    int first = far[0].twos == 0; /* of the two, the one that changes the twos */
    return (struct trades){.two = shape.two,
                           .three = shape.three,
                           .four = (int32_t)game->value[SLAB_LEVEL],
                           .per_two = UINT32_MAX / (uint32_t)shape.two + 1,
                           .slab_below = SLAB_TWOS * shape.two,
                           .reach = game->variant.reversed ? shape.reach : 0,
                           .threes = far[!first].threes_taken,
                           .near_twos = {abs(near[0].twos), abs(near[shape.near - 1].twos)},
                           .far_twos = abs(far[first].twos),
                           .far_shift = {far[first].shift, far[!first].shift}};
}

/* In words. Trades look a word past either end of a row, and a few rows past those of a plane. */
struct coder_room {
    ptrdiff_t totals, plane, row, all;
};

static struct coder_room room_for(struct trades trades, uint32_t max_n) {
    ptrdiff_t most = MIN(max_n, (uint32_t)trades.slab_below) + trades.threes * trades.three;
    struct coder_room room = {.totals = most + 2 * (ptrdiff_t)ROW_MARGIN,
                              .row = (ptrdiff_t)max_n / trades.two / 64 + 8};
    room.plane = (most / trades.two / 64 + 3) * room.totals;
    room.all = (2 * TRADES + 1) * room.plane + (TRADES + 2) * room.row + FRAME_OUTCOMES / 64;
    return room;
}

size_t open_coder_size(const struct game *game, uint32_t max_n) {
    return sizeof(struct open_coder) +
           (size_t)room_for(trades_of(game->variant), max_n).all * sizeof(uint64_t);
}

zeck_status open_coder_new(struct open_coder **coder, const struct game *game, uint32_t max_n,
                           bool portable, zeck_error *error) {
    struct trades trades = trades_of(game->variant);
    struct coder_room room = room_for(trades, max_n);
    size_t size = sizeof **coder + (size_t)room.all * sizeof(uint64_t);
    struct open_coder *made = *coder = calloc(1, size);
    if (!made)
        return FAIL_BYTES(error, "the codec", size);

    made->game = game;
    made->trades = trades;
    made->earlier.totals = room.totals;
    uint64_t *next = made->words;
    for (int t = 0; t < TRADES; t++, next += room.row)
        made->earlier.row[t] = next + 1;
    for (int p = 0; p < 2 * TRADES; p++, next += room.plane)
        made->earlier.plane[p % 2][p / 2] = next + room.totals + ROW_MARGIN;
    made->earlier.no_plane = next + room.totals + ROW_MARGIN;
    made->bits = next + room.plane + room.row;
    if (portable || !choose_bmi2(made)) {
        made->encode = encode_by_tables;
        made->decode = decode_by_tables;
        select_tables_init(&made->tables);
    }
    return ZECK_OK;
}

static struct walk start_walk(const struct open_coder *coder, const zeck_position *start,
                              uint32_t count, uint8_t *bytes) {
    bool reversed = coder->game->variant.reversed;
    /* A reversed frame ends on a word boundary, so that its mirror image starts on one. */
    ptrdiff_t at = reversed ? -count % 64 : 0;
    uint32_t in_row = reversed ? start->height[2] : start->height[1] / (uint32_t)coder->trades.two;
    struct walk walk = {.trades = coder->trades,
                        .earlier = coder->earlier,
                        .stream = {.tables = &coder->tables, .bit[1] = 8 * (size_t)LENGTH_SIZE},
                        .at = at - in_row,
                        .start = at,
                        .end = at + count};
    walk.stream.bytes = bytes;
    return walk;
}

static size_t whole_bytes(size_t bits) {
    return (bits + 7) / 8;
}

size_t open_encode(struct open_coder *coder, const zeck_position *start, uint32_t count,
                   const uint8_t *row, uint8_t bytes[OPEN_BUFFER_SIZE]) {
    enum { SECOND = LENGTH_SIZE + FRAME_OUTCOMES / 8 + 8 }; /* past the longest first stream */
    struct walk walk = start_walk(coder, start, count, bytes);
    walk.row = row;
    walk.stream.bit[0] = 8 * (size_t)SECOND;
    bytes[LENGTH_SIZE] = bytes[SECOND] = 0;
    coder->encode(&walk, coder->game, *start);
    if (walk.uncoded)
        return 0;
    if (coder->game->variant.accelerated) {
        *walk.stream.bytes = (uint8_t)walk.stream.gap;
        return (size_t)(walk.stream.bytes + 1 - bytes);
    }
    size_t first_end = whole_bytes(walk.stream.bit[1]);
    size_t second_size = whole_bytes(walk.stream.bit[0]) - SECOND;
    memmove(bytes + first_end, bytes + SECOND, second_size);
    bytes_put(&bytes, LENGTH_SIZE, first_end - LENGTH_SIZE);
    return first_end + second_size;
}

static enum open_fit fit_of(const struct stream *stream, const uint8_t *end, size_t first_end,
                            bool accelerated) {
    if (accelerated && stream->bytes >= end)
        return OPEN_TOO_SHORT;
    if (accelerated)
        return stream->bytes + 1 == end && stream->gap == 0 && *stream->bytes != LONG_GAP
                   ? OPEN_EXACT
                   : OPEN_TO_SPARE;
    size_t first_used = whole_bytes(stream->bit[1]);
    const uint8_t *used = stream->bytes + whole_bytes(stream->bit[0]);
    if (first_used > first_end || used > end)
        return OPEN_TOO_SHORT;
    return first_used == first_end && used == end ? OPEN_EXACT : OPEN_TO_SPARE;
}

enum open_fit open_decode(struct open_coder *coder, const zeck_position *start, uint32_t count,
                          uint8_t bytes[OPEN_BUFFER_SIZE], size_t size, void *values) {
    size_t words = (count + 63) / 64;
    size_t first_end = LENGTH_SIZE + bytes_peek(bytes, LENGTH_SIZE);
    struct walk walk = start_walk(coder, start, count, bytes);
    walk.bits = memset(coder->bits, 0, words * sizeof *walk.bits);
    walk.stream.bit[0] = 8 * first_end;
    walk.stream.gap = bytes[0];
    coder->decode(&walk, coder->game, *start);
    if (coder->game->variant.reversed)
        mirror_bits(coder->bits, words);
    memcpy(values, coder->bits, whole_bytes(count));
    return fit_of(&walk.stream, bytes + size, first_end, coder->game->variant.accelerated);
}
