/* Finds the tables of fewer bins, such as those of reversed-bins4, that can answer for a full game.
 * Both have the same values, and number their rules alike. */
#ifndef QUERY_FEWER_BINS_H
#define QUERY_FEWER_BINS_H

#include "format/game/index.h"
#include "format/table/folder.h"

/* It starts as {0}. */
struct fewer_bins {
    struct listing tables;
    double listing_ends; /* when it is to be made again, in seconds */
    struct indexed_game {
        struct game game;
        struct index index; /* for the caller to extend */
    } * by_bins[ZECK_MAX_BIN + 1];
};

/* Changes `id`, which names the full game, to the richest table of its n that has at least `bins`
 * bins, and gives that game's index. Returns ZECK_NOT_COVERED, with no message, if there is none.
 */
zeck_status fewer_bins_find(struct fewer_bins *fewer, const struct folders *folders, int bins,
                            struct table_id *id, struct index **index, zeck_error *error);

void fewer_bins_free(struct fewer_bins *fewer);

#endif
