/* Finds the tables of fewer bins, such as those of reversed-bins4, that can answer for a full game.
 * Both have the same values, and number their rules alike. */
#ifndef QUERY_FEWER_BINS_H
#define QUERY_FEWER_BINS_H

#include "format/game/index.h"
#include "format/table/table.h"

/* It starts as {0}. */
struct fewer_bins {
    struct listing tables;
    double listing_ends; /* when it is to be made again, in seconds */
    struct indexed_game {
        struct game game;
        struct index index; /* for the caller to extend */
        struct decoder *decoder;
    } * by_bins[ZECK_MAX_BIN + 1];
};

/* Changes `id`, which names the full game, to the richest table of its n that has at least `bins`
 * bins, and gives that game's index. Returns ZECK_NOT_COVERED, with no message, if there is none.
 */
zeck_status fewer_bins_find(struct fewer_bins *fewer, const struct folders *folders, int bins,
                            struct table_id *id, struct index **index, zeck_error *error);

/* The decoder that goes with an index from fewer_bins_find. */
static inline struct decoder *fewer_bins_decoder(const struct fewer_bins *fewer,
                                                 const struct index *index) {
    return fewer->by_bins[index->game->bins]->decoder;
}

void fewer_bins_free(struct fewer_bins *fewer);

#endif
