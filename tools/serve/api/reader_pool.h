/* Readers that the server's threads borrow, a request at a time. There are thousands of games, so
 * only a fixed number of readers stay open, and the one idle longest makes way for a new one. */
#ifndef TOOLS_SERVE_API_READER_POOL_H
#define TOOLS_SERVE_API_READER_POOL_H

#include <pthread.h>
#include <stdbool.h>

#include "format/base/folders.h"
#include "query/zeck.h"

struct pooled_reader {
    zeck_database *database; /* NULL in an empty place */
    zeck_reader *reader;
    bool lent;
    uint64_t returned; /* when, by the pool's count */
};

struct reader_pool {
    const struct folders *folders;
    pthread_mutex_t lock;
    uint64_t returns;
    size_t count;
    struct pooled_reader *place;
};

/* The pool keeps `folders`. Each of the threads may borrow one reader at a time. */
zeck_status pool_open(struct reader_pool *pool, const struct folders *folders, size_t threads,
                      zeck_error *error);
void pool_close(struct reader_pool *pool);

/* Errors: ZECK_BAD_INPUT if `game` names no game; ZECK_SYSTEM. */
zeck_status pool_borrow(struct reader_pool *pool, const char *game, struct pooled_reader **borrowed,
                        zeck_error *error);
void pool_return(struct reader_pool *pool, struct pooled_reader *borrowed);

#endif
