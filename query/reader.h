/* What lies behind zeck_database and zeck_reader. */
#ifndef QUERY_READER_H
#define QUERY_READER_H

#include "format/base/array.h"
#include "format/game/index.h"
#include "format/table/cache.h"
#include "format/table/table.h"
#include "query/fewer_bins.h"
#include "query/rules.h"

struct zeck_database {
    zeck_game game;
    struct folders folders;
    char names[];
};

struct open_table {
    struct table *file; /* NULL in an empty slot */
    const struct index *index;
    uint32_t n;
    int top; /* 0, or in a table of fewer bins the top bin of the position that it was found for */
    struct cache_key key;
    uint64_t refreshes; /* the reader's count when this was last known to be the richest */
};

/* Table n lies in slot n % READER_SLOTS. Only the last few that were opened keep a descriptor. */
enum { READER_SLOTS = 4096, READER_DESCRIPTORS = 64 };

struct zeck_reader {
    const zeck_database *database;
    const struct game *game;
    struct index index; /* serves every open table of that game */
    struct fewer_bins fewer_bins;
    struct decoder *decoder;
    struct cache cache;
    uint64_t tables_opened, refreshes;
    uint64_t values_bytes; /* what the tables opened so far would take in the cache */
    unsigned misses;       /* a score of how often recent lookups have had to decode */
    int threads;           /* for a large batch */
    struct array choices, answers, texts;
    struct listing strays; /* for advice, which a batch may need at every line */
    double strays_listed;  /* when, in seconds */
    uint64_t descriptors_opened;
    struct open_table *holder[READER_DESCRIPTORS];
    size_t slots_used; /* no slot from here on has held a table */
    struct open_table slot[READER_SLOTS];
    struct kept_pages pages;
};

/* Whether a caller's folders can make a database. */
zeck_status folders_check(const char *const *folders, size_t count, zeck_error *error);

/* The richest table of n, which must store at least `least`. It lasts until the next call. */
zeck_status reader_table(zeck_reader *reader, uint32_t n, enum store least,
                         struct open_table **table, zeck_error *error);

/* The same for a table with values that holds this position. If the game has none, it may be one of
 * fewer bins. After ZECK_NOT_COVERED, reader_table tells what is wrong. */
zeck_status reader_table_holding(zeck_reader *reader, const zeck_position *position,
                                 struct open_table **table, zeck_error *error);

/* Close a table that has failed, so that the next attempt finds the file that replaces it. */
void reader_close_table(struct open_table *table);

/* Looks up a position of the table's n, in a table that stores outcomes or depths. */
zeck_status reader_look_up(zeck_reader *reader, struct open_table *table,
                           const zeck_position *position, zeck_value *value, zeck_error *error);

#endif
