#include <string.h>

#include "format/base/random.h"
#include "format/table/cache.h"
#include "tests/support/suite.h"

enum { TABLES = 3, FRAMES = 400 };

/* Each table is cut into frames of every length, from one position to the most. */
static struct frame frames[TABLES][FRAMES];

static struct cache_key key_of(uint64_t table) {
    return (struct cache_key){table + 1, table == 0 ? STORE_DEPTH : STORE_OUTCOME};
}

static void cut_into_frames(uint64_t *seed) {
    for (uint64_t table = 0; table < TABLES; table++) {
        uint64_t first = 0;
        for (int i = 0; i < FRAMES; i++) {
            uint32_t most = frame_capacity(key_of(table).store) >> random_below(seed, 14);
            uint32_t count = i % 5 ? 1 + (uint32_t)random_below(seed, most) : most;
            frames[table][i] = (struct frame){.first = first, .count = count};
            first += count;
        }
    }
}

/* Looks up a random index of a frame, and stores the frame if that misses. */
static bool hits(struct cache *cache, uint64_t table, uint64_t number, uint64_t *seed) {
    struct cache_key key = key_of(table);
    struct frame frame = frames[table][number];
    unsigned char values[FRAME_DEPTHS * sizeof(uint16_t)];
    size_t size = values_size(key.store, frame.count);
    memset(values, (int)(number + table * 101), size);

    const struct cached_frame *found =
        cache_find(cache, key, frame.first + random_below(seed, frame.count));
    if (found) {
        if (found->frame.first != frame.first || memcmp(found->values, values, size) != 0)
            ck_abort_msg("the cache gave another frame's values");
        return true;
    }
    struct cached_frame *room = cache_make_room(cache, key, frame);
    memcpy(room->values, values, size);
    cache_keep(cache, key, room);
    return false;
}

START_TEST(a_large_cache_misses_each_frame_once) {
    uint64_t seed = 1;
    cut_into_frames(&seed);
    struct cache cache;
    ck_assert_int_eq(cache_init(&cache, 8 << 20, NULL), ZECK_OK);
    int misses = 0;
    for (int i = 0; i < 20 * TABLES * FRAMES; i++)
        misses += !hits(&cache, i % TABLES, i / TABLES % FRAMES, &seed);
    ck_assert_int_eq(misses, TABLES * FRAMES);
    cache_free(&cache);
}
END_TEST

START_TEST(a_small_cache_keeps_the_newest_and_never_gives_a_stale_frame) {
    uint64_t seed = 2;
    cut_into_frames(&seed);
    struct cache cache;
    ck_assert_int_eq(cache_init(&cache, (size_t)_i * 100000, NULL), ZECK_OK);
    ck_assert_uint_le(cache.size, _i ? _i * 100000 : 64 << 10);
    for (int i = 0; i < 50000; i++) {
        uint64_t table = random_below(&seed, TABLES);
        uint64_t number = random_below(&seed, FRAMES >> random_below(&seed, 5));
        bool was_there = hits(&cache, table, number, &seed);
        if (!was_there && !hits(&cache, table, number, &seed))
            ck_abort_msg("the newest frame is missing");
    }
    cache_free(&cache);
}
END_TEST

START_TEST(a_cache_grows_with_use_to_the_size_that_was_asked) {
    enum { BYTES = 7 << 20, FIT = BYTES / (sizeof(struct cached_frame) + FRAME_OUTCOMES / 8) };
    struct cache cache;
    ck_assert_int_eq(cache_init(&cache, BYTES, NULL), ZECK_OK);
    ck_assert_uint_le(cache.size, 1 << 20);
    for (uint64_t f = 0; f <= FIT; f++) {
        struct frame frame = {.first = f * FRAME_OUTCOMES, .count = FRAME_OUTCOMES};
        cache_keep(&cache, key_of(1), cache_make_room(&cache, key_of(1), frame));
        ck_assert_int_eq(cache_find(&cache, key_of(1), 0) != NULL, f < FIT);
    }
    ck_assert_uint_eq(cache.size, BYTES);
    cache_free(&cache);
}
END_TEST

START_TEST(a_frame_that_failed_to_decode_is_not_found) {
    struct cache cache;
    ck_assert_int_eq(cache_init(&cache, 0, NULL), ZECK_OK);
    cache_make_room(&cache, key_of(0), (struct frame){.first = 0, .count = 10});
    ck_assert_ptr_null(cache_find(&cache, key_of(0), 5));
    cache_free(&cache);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("cache");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, a_large_cache_misses_each_frame_once);
    tcase_add_loop_test(tests, a_small_cache_keeps_the_newest_and_never_gives_a_stale_frame, 0, 3);
    tcase_add_test(tests, a_cache_grows_with_use_to_the_size_that_was_asked);
    tcase_add_test(tests, a_frame_that_failed_to_decode_is_not_found);
    Suite *suite = suite_create("cache");
    suite_add_tcase(suite, tests);
    return suite;
}
