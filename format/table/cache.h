/* A reader's decoded frames. They lie one after another in a ring, where the newest overwrite the
 * oldest, and are found through hash chains that run from newer to older. A chain simply ends at
 * the first frame that has been overwritten, so nothing is ever unlinked or freed. */
#ifndef FORMAT_TABLE_CACHE_H
#define FORMAT_TABLE_CACHE_H

#include "format/game/moves.h"
#include "format/table/table.h"

/* Frames start at any index, so they are hashed by the aligned spans of indices that they overlap:
 * at most two, as a span is no shorter than the frame. Each level has spans 8 times shorter than
 * the last, which keeps short frames from crowding into one chain. */
enum { CACHE_LEVELS = 4, CACHE_LEVEL_BITS = 3 };

/* A place is a count of whole laps plus an offset in the ring, so it is never used twice. */
struct cached_frame {
    uint64_t table;
    struct frame frame;
    uint64_t older[2]; /* the next place in the chain of its even span, and of its odd span */
    uint64_t values[];
};

struct cache {
    unsigned char *ring;
    uint64_t size; /* grows during the first lap, up to `limit` */
    uint64_t limit;
    uint64_t lap;    /* a power of two, and at least `limit` */
    uint64_t end;    /* the place after the newest frame */
    uint64_t *chain; /* the newest place in each */
    uint64_t chains; /* a power of two */
};

/* Which table a frame is from: a number that the caller never gives to another, and its store. */
struct cache_key {
    uint64_t table;
    enum store store;
};

/* On failure there is nothing to free. */
zeck_status cache_init(struct cache *cache, size_t bytes, zeck_error *error);
void cache_free(struct cache *cache);

/* The frame that holds an index, or NULL. It lasts until the next cache_make_room. */
const struct cached_frame *cache_find(const struct cache *cache, struct cache_key key,
                                      uint64_t index);

/* Gives room to decode a frame into. It can be found once it has been passed to cache_keep. */
struct cached_frame *cache_make_room(struct cache *cache, struct cache_key key, struct frame frame);
void cache_keep(struct cache *cache, struct cache_key key, struct cached_frame *newest);

static inline zeck_value decoded_value(const struct game *game, enum store store,
                                       const void *values, uint64_t at) {
    if (!store_has_depths(store))
        return (zeck_value){values_loss(values, at) ? ZECK_LOSS : ZECK_WIN, ZECK_NO_DEPTH};
    unsigned depth = values_depth(values, at);
    return (zeck_value){depth_is_loss(game, depth) ? ZECK_LOSS : ZECK_WIN, (int32_t)depth};
}

static inline zeck_value cached_value(const struct game *game, enum store store,
                                      const struct cached_frame *cached, uint64_t index) {
    return decoded_value(game, store, cached->values, index - cached->frame.first);
}

/* Decodes and keeps the frame that holds an index of an outcome or depth table. */
zeck_status cache_load(struct cache *cache, struct decoder *decoder, const struct table *table,
                       struct cache_key key, uint64_t index, const struct cached_frame **cached,
                       zeck_error *error);

#endif
