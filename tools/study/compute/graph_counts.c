#include "tools/study/compute/graph_counts.h"

#include "format/game/moves.h"

/* The positions that allow a rule m times over are what it takes, m times, plus any partition of
 * the rest. Only a last resort depends on what else is there. */
uint64_t count_edges(const struct index *index, uint32_t n) {
    const struct game *game = index->game;
    uint64_t edges = 0;
    for (int r = 0; r < game->rules; r++) {
        if (game->rule[r].last_resort) {
            struct dead_ends ends;
            count_dead_ends(game, n, &ends);
            edges += ends.last_resorts;
            continue;
        }
        uint64_t once = pieces_value(game, &game->rule[r].takes);
        uint64_t most = game->variant.accelerated || once > n ? n : once;
        for (uint64_t taken = once; taken <= most; taken += once)
            if (__builtin_add_overflow(edges, index_positions(index, n - (uint32_t)taken), &edges))
                return UINT64_MAX;
    }
    return edges;
}

enum moves_left { FINAL, LAST_RESORT, OPEN };

static enum moves_left moves_left(const struct game *game, const zeck_position *position) {
    zeck_move longest[GAME_MAX_RULES];
    if (position_legal_rules(game, position, longest) == 0)
        return FINAL;
    return game->rule[longest[0].rule].last_resort ? LAST_RESORT : OPEN;
}

/* Shares `rest` among bins 1..bin. More pieces never take a move away, so the search gives up on a
 * bin as soon as a rule applies. */
static void fill_bins(const struct game *game, zeck_position *position, int bin, uint32_t rest,
                      struct dead_ends *ends) {
    if (bin == 1) {
        position->height[1] = rest;
        enum moves_left left = moves_left(game, position);
        ends->last_resorts += left == LAST_RESORT;
        if (left == FINAL && ends->finals++ == 0)
            ends->final = *position;
    } else {
        for (uint64_t held = 0; held <= rest && moves_left(game, position) != OPEN;
             held += game->value[bin], position->height[bin]++)
            fill_bins(game, position, bin - 1, rest - (uint32_t)held, ends);
    }
    position->height[bin] = 0;
}

void count_dead_ends(const struct game *game, uint32_t n, struct dead_ends *ends) {
    *ends = (struct dead_ends){0};
    zeck_position position = {.n = n};
    fill_bins(game, &position, game_top_bin(game, n), n, ends);
}
