/* The codecs, against a plain coder written from DATA.md's words, and on false frames. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <zstd.h>

#include "builder/table/unpack.h"
#include "format/base/random.h"
#include "format/codec/decoder.h"
#include "format/codec/deltas.h"
#include "format/game/moves.h"
#include "format/game/score.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/suite.h"

/* Large enough for rows of several words, slabs too large for the far trades, and in c9k9 rows
 * longer than a short frame. */
static const struct {
    const char *family;
    uint32_t n;
} cases[] = {{"classic", 7},  {"classic", 61},    {"classic", 420}, {"quilt", 150},
             {"c1k2", 600},   {"c1k3", 2500},     {"c2k1", 3300},   {"c3k2", 5000},
             {"c9k9", 12000}, {"c9k1", 30000},    {"c1k9", 3},      {"bins2", 50000},
             {"bins3", 2500}, {"c2k1-bins4", 700}};
enum { CASES = sizeof cases / sizeof *cases, MOST = 9000 };

static struct game game;
static struct table_id id;

static bool choose(int number) {
    char name[GAME_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s%s", number & 1 ? "reversed-" : "",
             number & 2 ? "accelerated-" : "", cases[number / 4].family);
    id = (struct table_id){&game, cases[number / 4].n, STORE_OUTCOME};
    return game_parse(&game, name, NULL) == ZECK_OK;
}

/* A frame, a position at a time. */
struct plain {
    struct excerpt excerpt;
    uint8_t values[MOST / 8 + 1];
    uint8_t stream[2][MOST + 1];
    uint32_t used[2], gap;
};

/* Whether adding so many pieces of bins 2, 3 and 4 leads to a loss of the frame. */
static bool trade_finds_loss(const struct plain *plain, zeck_position position, const int add[3]) {
    int sign = game.variant.reversed ? 1 : -1;
    do {
        int64_t ones = position.height[1];
        for (int bin = 2; bin <= 4; bin++) {
            position.height[bin] += (uint32_t)(sign * add[bin - 2]);
            ones -=
                (int64_t)sign * add[bin - 2] * game.value[bin]; /* an absent bin takes them all */
            if ((int32_t)position.height[bin] < 0)
                return false;
        }
        position.height[1] = (uint32_t)ones;
        uint64_t at =
            ones < 0 ? UINT64_MAX : index_rank(index_for(id), &position) - plain->excerpt.first;
        if (at >= plain->excerpt.count)
            return false;
        if (values_loss(plain->values, at))
            return true;
    } while (game.variant.accelerated);
    return false;
}

static bool is_open(const struct plain *plain, const zeck_position *position) {
    int c = game.variant.c;
    const int generalized[][3] = {{c, -1, 0}, {c + 1, -1, 0}, {c, c, -1}, {0, c + 1, -1}};
    const int quilt[][3] = {{1, -1, 0}, {1, -1, 0}, {2, 0, -1}, {0, 1, -1}};
    int trades = position_total(&game, position, 4) < 1024 * game.value[2] ? 4 : 2;
    for (int t = 0; t < trades; t++)
        if (trade_finds_loss(plain, *position, game.variant.quilt ? quilt[t] : generalized[t]))
            return false;
    return !game.variant.accelerated || !trade_finds_loss(plain, *position, (int[]){-1, 0, 0});
}

static void put_bit(struct plain *plain, int stream, bool bit) {
    plain->stream[stream][plain->used[stream] / 8] |= (uint8_t)(bit << plain->used[stream] % 8);
    plain->used[stream]++;
}

static void put_gap(struct plain *plain, bool loss) {
    if (loss || ++plain->gap == 255) {
        plain->stream[0][plain->used[0]++] = (uint8_t)plain->gap;
        plain->gap = 0;
    }
}

static uint64_t solved_at(struct excerpt excerpt, uint32_t step) {
    return game.variant.reversed ? excerpt.count - 1 - step : step;
}

static zeck_position position_at(struct excerpt excerpt, uint64_t at) {
    zeck_position position;
    index_unrank(index_for(id), id.n, excerpt.first + at, &position);
    return position;
}

static bool lies_beside_loss(const struct plain *plain, const zeck_position *position) {
    return trade_finds_loss(plain, *position, (int[]){-1, 0, 0}) ||
           trade_finds_loss(plain, *position, (int[]){1, 0, 0});
}

/* Draws values that the codec can hold, with a loss at one open position in `odds`. */
static void draw_values(struct plain *plain, uint64_t *seed, uint64_t odds) {
    for (uint32_t step = 0; step < plain->excerpt.count; step++) {
        uint64_t at = solved_at(plain->excerpt, step);
        zeck_position position = position_at(plain->excerpt, at);
        if (random_below(seed, odds) == 0 && is_open(plain, &position) &&
            !lies_beside_loss(plain, &position))
            plain->values[at / 8] |= (uint8_t)(1U << at % 8);
    }
}

static size_t encode_plainly(struct plain *plain, uint8_t *bytes) {
    for (uint32_t step = 0; step < plain->excerpt.count; step++) {
        uint64_t at = solved_at(plain->excerpt, step);
        zeck_position position = position_at(plain->excerpt, at);
        if (!is_open(plain, &position))
            continue;
        if (game.variant.accelerated)
            put_gap(plain, values_loss(plain->values, at));
        else if (position.height[2] % 2 == game.variant.reversed)
            put_bit(plain, 0, values_loss(plain->values, at));
        else if (!lies_beside_loss(plain, &position))
            put_bit(plain, 1, values_loss(plain->values, at));
    }
    if (game.variant.accelerated) {
        put_gap(plain, true);
        memcpy(bytes, plain->stream[0], plain->used[0]);
        return plain->used[0];
    }
    size_t size[2] = {(plain->used[0] + 7) / 8, (plain->used[1] + 7) / 8};
    bytes[0] = (uint8_t)(size[0] >> 8);
    bytes[1] = (uint8_t)size[0];
    memcpy(mempcpy(bytes + 2, plain->stream[0], size[0]), plain->stream[1], size[1]);
    return 2 + size[0] + size[1];
}

/* Half lie near the end of the index, where rows are longest. */
static struct excerpt draw_excerpt(uint64_t *seed, uint64_t round) {
    uint64_t positions = index_positions(index_for(id), id.n);
    uint64_t reach =
        index_count(index_for(id), MIN(4 + (int)(round / 2 % 2), index_for(id)->bins), id.n);
    uint64_t first = positions - 1 - random_below(seed, round % 2 ? positions : reach);
    uint64_t most = MIN(positions - first, round % 5 ? MOST : 70);
    return (struct excerpt){first, 1 + (uint32_t)random_below(seed, most)};
}

static size_t encode_quickly(struct open_coder *coder, const struct plain *plain, uint8_t *bytes) {
    struct solved_block *block =
        range_block(id, plain->excerpt.first, plain->excerpt.count, plain->values);
    zeck_position start = position_at(plain->excerpt, solved_at(plain->excerpt, 0));
    size_t size =
        open_encode(coder, &start, plain->excerpt.count,
                    block->bytes + layout_locate_row(block->layout, block->level, &start), bytes);
    range_block_free(block);
    return size;
}

static uint8_t expected[OPEN_BUFFER_SIZE];
static uint8_t bytes[OPEN_BUFFER_SIZE];

static void check_coder(struct open_coder *coder, const struct plain *plain, size_t size) {
    uint8_t values[MOST / 8 + 1];
    uint32_t count = plain->excerpt.count;
    zeck_position start = position_at(plain->excerpt, solved_at(plain->excerpt, 0));
    ck_assert_uint_eq(encode_quickly(coder, plain, bytes), size);
    ck_assert(memcmp(bytes, expected, size) == 0);
    ck_assert_int_eq(open_decode(coder, &start, count, bytes, size, values), OPEN_EXACT);
    ck_assert(memcmp(values, plain->values, (count + 7) / 8) == 0);
    ck_assert_int_eq(open_decode(coder, &start, count, bytes, size - 1, values), OPEN_TOO_SHORT);
    ck_assert_int_eq(open_decode(coder, &start, count, bytes, size + 1, values), OPEN_TO_SPARE);
}

static void check_excerpts(struct decoder *decoder, const struct plain *plain, size_t size,
                           uint64_t *seed) {
    struct coded_frame frame = {CODEC_OPEN, id.n, plain->excerpt, bytes,
                                ZSTD_compress(bytes, sizeof bytes, expected, size, 1)};
    for (int round = 0; round < 4; round++) {
        uint8_t values[MOST / 8 + 1];
        uint64_t index = plain->excerpt.first + random_below(seed, plain->excerpt.count);
        struct excerpt excerpt =
            decoder_excerpt_to(decoder, CODEC_OPEN, id.n, plain->excerpt, index);
        ck_assert_uint_lt(index - excerpt.first, excerpt.count);
        ck_assert_int_eq(decode_frame(decoder, &frame, excerpt, values, NULL), ZECK_OK);
        for (uint32_t at = 0; at < excerpt.count; at++)
            if (values_loss(values, at) !=
                values_loss(plain->values, excerpt.first - plain->excerpt.first + at))
                ck_abort_msg("%s: index %ju", game.name, (uintmax_t)(excerpt.first + at));
    }
}

START_TEST(open_frames_are_the_plain_coders_with_and_without_bmi2) {
    if (!choose(_i))
        return; /* not every game has both directions */
    struct open_coder *coder[2];
    struct decoder *decoder = NULL;
    for (int portable = 0; portable < 2; portable++)
        ck_assert_int_eq(open_coder_new(&coder[portable], &game, id.n, portable, NULL), ZECK_OK);
    ck_assert_int_eq(decoder_open(&decoder, index_for(id), NULL), ZECK_OK);
    for (uint64_t seed = (uint64_t)_i, round = 0; round < 15; round++) {
        struct plain plain = {.excerpt = draw_excerpt(&seed, round)};
        draw_values(&plain, &seed, (uint64_t[]){2, 1, 300}[round % 3]);
        size_t size = encode_plainly(&plain, expected);
        check_coder(coder[0], &plain, size);
        check_coder(coder[1], &plain, size);
        check_excerpts(decoder, &plain, size, &seed);
    }
    decoder_close(decoder);
    free(coder[0]);
    free(coder[1]);
}
END_TEST

START_TEST(two_losses_a_move_apart_are_never_encoded) {
    ck_assert(choose(4 + _i));
    struct open_coder *coder = NULL;
    ck_assert_int_eq(open_coder_new(&coder, &game, id.n, false, NULL), ZECK_OK);
    struct plain sound = {.excerpt = {100, 3000}};
    uint64_t seed = 3;
    draw_values(&sound, &seed, 2);
    int refused = 0;
    for (uint32_t at = 0; at < sound.excerpt.count; at += 7) {
        zeck_position position = position_at(sound.excerpt, at);
        if (is_open(&sound, &position) && !lies_beside_loss(&sound, &position))
            continue;
        struct plain wrong = sound;
        wrong.values[at / 8] |= (uint8_t)(1U << at % 8);
        ck_assert_uint_eq(encode_quickly(coder, &wrong, bytes), 0);
        refused++;
    }
    ck_assert_int_gt(refused, 100);
    free(coder);
}
END_TEST

START_TEST(depths_come_back_whatever_their_deltas) {
    static uint16_t depth[FRAME_DEPTHS];
    static uint16_t score[FRAME_DEPTHS];
    static uint16_t decoded[FRAME_DEPTHS];
    for (uint64_t seed = 5, round = 0; round < 200; round++) {
        bool reversed = round % 2;
        uint32_t count = 1 + (uint32_t)random_below(&seed, round % 7 ? 40 : FRAME_DEPTHS);
        for (uint32_t i = 0; i < count; i++) {
            depth[i] = (uint16_t)random_below(&seed, round % 3 ? 260 : DEPTH_LIMIT);
            score[reversed ? count - 1 - i : i] = score_from_depth(depth[i], depth[i] % 2);
        }
        const uint16_t *first = score + (reversed ? count - 1 : 0);
        size_t size = deltas_encode(first, count, reversed, bytes);
        ck_assert(deltas_decode(bytes, size, count, decoded));
        ck_assert(memcmp(decoded, depth, count * sizeof *depth) == 0);
        ck_assert(!deltas_decode(bytes, size - 1, count, decoded));
        ck_assert(!deltas_decode(bytes, size + 1, count, decoded));
        score[random_below(&seed, count)] = score_from_depth(DEPTH_LIMIT, false);
        ck_assert_uint_eq(deltas_encode(first, count, reversed, bytes), 0);
    }
}
END_TEST

START_TEST(a_block_is_unpacked_in_place) {
    ck_assert(choose(8 + _i % 2));
    id.store = _i / 2 ? STORE_DEPTH : STORE_OUTCOME;
    for (uint64_t seed = 9, n = 1; n < 150; n += 1 + n / 3) {
        id.n = (uint32_t)n;
        uint64_t count = index_positions(index_for(id), id.n);
        uint16_t *values = calloc(count, sizeof *values);
        struct solved_block *block = range_block(id, 0, count, values);
        for (uint64_t i = 0; i < count; i++)
            values[i] = (uint16_t)random_below(&seed, DEPTH_LIMIT);
        memcpy(unpack_source(block), values, values_size(id.store, count));
        unpack_block(block);
        uint16_t *read = calloc(count, sizeof *read);
        block_read(block, index_for(id), read);
        for (uint64_t i = 0; i < count; i++)
            if (read[i] != (id.store == STORE_DEPTH ? values[i] : values_loss(values, i)))
                ck_abort_msg("%s n=%u: index %ju", game.name, id.n, (uintmax_t)i);
        range_block_free(block);
        free(values);
        free(read);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("codec");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, open_frames_are_the_plain_coders_with_and_without_bmi2, 0,
                        4 * CASES);
    tcase_add_loop_test(tests, two_losses_a_move_apart_are_never_encoded, 0, 4);
    tcase_add_test(tests, depths_come_back_whatever_their_deltas);
    tcase_add_loop_test(tests, a_block_is_unpacked_in_place, 0, 4);
    Suite *suite = suite_create("codec");
    suite_add_tcase(suite, tests);
    return suite;
}
