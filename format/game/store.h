/* What a table is: its name, its summary and its values. DATA.md specifies the file. */
#ifndef FORMAT_GAME_STORE_H
#define FORMAT_GAME_STORE_H

#include <stddef.h>

#include "format/game/game.h"

/* Poorest first. Decoded values are held in memory in index order, as
 *   STORE_OUTCOME: a bit a position, set for a loss, lowest bit of each byte first;
 *   STORE_DEPTH:   a uint16_t a position, the turns left (see depth_is_loss). */
enum store { STORE_SUMMARY, STORE_OUTCOME, STORE_DEPTH };

/* A summary answers only for the opening position. */
static inline bool store_has_values(enum store store) {
    return store != STORE_SUMMARY;
}

static inline bool store_has_depths(enum store store) {
    return store == STORE_DEPTH;
}

struct table_id {
    const struct game *game;
    uint32_t n;
    enum store store;
};

/* Two losses are never a move apart, so each rule gives at most one winning move. */
enum { SUMMARY_MAX_MOVES = 64 };

struct summary {
    int winner; /* 1 or 2 */
    uint64_t positions, losses;
    int first_moves; /* the winning opening moves, in the order that breaks ties */
    zeck_move first_move[SUMMARY_MAX_MOVES];
};

const char *store_name(enum store store);
zeck_status store_parse(const char *name, enum store *store, zeck_error *error);

#endif
