#include "tools/serve/api/reader_pool.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"

enum { SPARE_READERS = 8, CACHE_BYTES = 32 << 20 };

zeck_status pool_open(struct reader_pool *pool, const struct folders *folders, size_t threads,
                      zeck_error *error) {
    *pool = (struct reader_pool){
        .folders = folders, .lock = PTHREAD_MUTEX_INITIALIZER, .count = threads + SPARE_READERS};
    pool->place = calloc(pool->count, sizeof *pool->place);
    return pool->place ? ZECK_OK : FAIL_MEMORY(error, "the readers");
}

static void empty(struct pooled_reader *place) {
    zeck_reader_close(place->reader);
    zeck_close(place->database);
    place->reader = NULL;
    place->database = NULL;
}

void pool_close(struct reader_pool *pool) {
    for (size_t i = 0; i < pool->count; i++)
        empty(&pool->place[i]);
    free(pool->place);
}

static bool reads(const struct pooled_reader *place, const char *game) {
    return place->reader && strcmp(zeck_game_name(zeck_database_game(place->database)), game) == 0;
}

/* An idle reader of the game, or else the place that has been idle longest. There are more places
 * than threads, so one is always idle. */
static struct pooled_reader *lend(struct reader_pool *pool, const char *game) {
    pthread_mutex_lock(&pool->lock);
    struct pooled_reader *chosen = pool->place;
    for (struct pooled_reader *place = pool->place; place < pool->place + pool->count; place++) {
        if (place->lent)
            continue;
        if (reads(place, game)) {
            chosen = place;
            break;
        }
        if (chosen->lent || place->returned < chosen->returned)
            chosen = place;
    }
    chosen->lent = true;
    pthread_mutex_unlock(&pool->lock);
    return chosen;
}

zeck_status pool_borrow(struct reader_pool *pool, const char *game, struct pooled_reader **borrowed,
                        zeck_error *error) {
    /* This opens no file. It checks the name, and finds its canonical form. */
    zeck_database *database = NULL;
    TRY(zeck_open_folders(pool->folders->name, pool->folders->count, game, &database, error));
    const char *canonical = zeck_game_name(zeck_database_game(database));
    struct pooled_reader *place = *borrowed = lend(pool, canonical);
    if (reads(place, canonical)) {
        zeck_close(database);
        zeck_reader_refresh(place->reader);
        return ZECK_OK;
    }
    empty(place);
    place->database = database;
    zeck_status status = zeck_reader_open(database, CACHE_BYTES, &place->reader, error);
    if (status != ZECK_OK)
        pool_return(pool, place);
    return status;
}

void pool_return(struct reader_pool *pool, struct pooled_reader *borrowed) {
    pthread_mutex_lock(&pool->lock);
    borrowed->lent = false;
    borrowed->returned = ++pool->returns;
    pthread_mutex_unlock(&pool->lock);
}
