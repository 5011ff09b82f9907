#include "format/table/cache.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "format/base/error.h"

enum { SMALLEST_RING = 64 << 10, FIRST_RING = 1 << 20, RING_GROWTH = 4, BYTES_PER_CHAIN = 1 << 10 };
#define LARGEST_RING ((size_t)1 << 36)

_Static_assert(sizeof(struct cached_frame) + FRAME_OUTCOMES / 8 <= SMALLEST_RING &&
                   sizeof(struct cached_frame) + FRAME_DEPTHS * sizeof(uint16_t) <= SMALLEST_RING,
               "any frame fits in any ring");

zeck_status cache_init(struct cache *cache, size_t bytes, zeck_error *error) {
    size_t limit = MIN(MAX(bytes, SMALLEST_RING), LARGEST_RING);
    size_t lap = SMALLEST_RING;
    while (lap < limit)
        lap *= 2;
    /* Starting past the first lap makes place 0, where every empty chain points, overwritten. */
    *cache = (struct cache){.size = MIN(limit, FIRST_RING),
                            .limit = limit,
                            .lap = lap,
                            .end = 2 * lap,
                            .chains = lap / BYTES_PER_CHAIN};
    void *ring =
        mmap(NULL, cache->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cache->ring = ring == MAP_FAILED ? NULL : ring;
    cache->chain = calloc(cache->chains, sizeof *cache->chain);
    if (cache->ring && cache->chain)
        return ZECK_OK;
    error_write_memory(error, "the start of the cache",
                       cache->size + cache->chains * sizeof *cache->chain);
    error_append(error, ", or ask for a smaller cache");
    cache_free(cache);
    return ZECK_SYSTEM;
}

void cache_free(struct cache *cache) {
    if (cache->ring)
        munmap(cache->ring, cache->size);
    free(cache->chain);
    *cache = (struct cache){0};
}

/* If the system refuses more, the ring makes do. Huge pages spare a batch most of its page faults
 * and TLB misses, but clearing one takes longer than a lone question, so the first ring has none.
 */
static void grow_ring(struct cache *cache) {
    uint64_t size = MIN(RING_GROWTH * cache->size, cache->limit);
    void *ring = mremap(cache->ring, cache->size, size, MREMAP_MAYMOVE);
    if (ring == MAP_FAILED) {
        cache->limit = cache->size;
        return;
    }
    (void)madvise(ring, size, MADV_HUGEPAGE);
    cache->ring = ring;
    cache->size = size;
}

static struct cached_frame *frame_at(const struct cache *cache, uint64_t place) {
    return (struct cached_frame *)(cache->ring + (place & (cache->lap - 1)));
}

static int span_bits(enum store store, int level) {
    return __builtin_ctz(frame_capacity(store)) - level * CACHE_LEVEL_BITS;
}

/* Even spans get even chains, so a walk knows which of a frame's two links to follow. */
static uint64_t *chain_of(const struct cache *cache, uint64_t table, int level, uint64_t span) {
    uint64_t start = (table * CACHE_LEVELS + (uint64_t)level) * 0x9E3779B97F4A7C15U >> 32;
    return &cache->chain[(2 * start + span) & (cache->chains - 1)];
}

const struct cached_frame *cache_find(const struct cache *cache, struct cache_key key,
                                      uint64_t index) {
    for (int level = 0; level < CACHE_LEVELS; level++) {
        uint64_t span = index >> span_bits(key.store, level);
        uint64_t place = *chain_of(cache, key.table, level, span);
        while (cache->end - place <= cache->lap) {
            const struct cached_frame *cached = frame_at(cache, place);
            if (frame_holds(&cached->frame, index) && cached->table == key.table)
                return cached;
            place = cached->older[span % 2];
        }
    }
    return NULL;
}

static uint64_t room_for(enum store store, struct frame frame) {
    return sizeof(struct cached_frame) + (values_size(store, frame.count) + 7) / 8 * 8;
}

struct cached_frame *cache_make_room(struct cache *cache, struct cache_key key,
                                     struct frame frame) {
    uint64_t room = room_for(key.store, frame);
    uint64_t used = cache->end & (cache->lap - 1);
    if (used + room >= cache->size && cache->size < cache->limit)
        grow_ring(cache);
    if (used + room > cache->size)
        cache->end += cache->lap - used;
    struct cached_frame *cached = frame_at(cache, cache->end);
    cache->end += room;
    *cached = (struct cached_frame){.table = key.table, .frame = frame};
    return cached;
}

void cache_keep(struct cache *cache, struct cache_key key, struct cached_frame *newest) {
    struct frame frame = newest->frame;
    int level = CACHE_LEVELS - 1;
    while (level > 0 && frame.count > 1U << span_bits(key.store, level))
        level--;
    int bits = span_bits(key.store, level);
    uint64_t last = (frame.first + frame.count - 1) >> bits;
    for (uint64_t span = frame.first >> bits; span <= last; span++) {
        uint64_t *chain = chain_of(cache, key.table, level, span);
        newest->older[span % 2] = *chain;
        *chain = cache->end - room_for(key.store, frame);
    }
}

/* Where a table is too large for the cache, most frames are wanted for one value, so the first
 * look at a frame decodes only as far as that. A second look decodes it all. */
static struct excerpt excerpt_to_load(const struct cache *cache, const struct decoder *decoder,
                                      const struct table *table, struct cache_key key,
                                      const struct frame *frame, uint64_t index) {
    struct excerpt whole = frame_excerpt(frame);
    if (values_size(key.store, table_summary(table)->positions) <= cache->limit ||
        cache_find(cache, key, excerpt_solved_first(whole, table_identity(table).game)))
        return whole;
    return table_excerpt_to(table, decoder, frame, index);
}

zeck_status cache_load(struct cache *cache, struct decoder *decoder, const struct table *table,
                       struct cache_key key, uint64_t index, const struct cached_frame **cached,
                       zeck_error *error) {
    struct frame frame;
    TRY(table_locate(table, index, &frame, error));
    struct excerpt excerpt = excerpt_to_load(cache, decoder, table, key, &frame, index);
    struct cached_frame *room =
        cache_make_room(cache, key, (struct frame){.first = excerpt.first, .count = excerpt.count});
    TRY(table_decode_excerpt(table, decoder, &frame, excerpt, room->values, error));
    cache_keep(cache, key, room);
    *cached = room;
    return ZECK_OK;
}
