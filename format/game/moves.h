/* The one move generator. */
#ifndef FORMAT_GAME_MOVES_H
#define FORMAT_GAME_MOVES_H

#include "format/game/game.h"

/* All ones, or in a reversed game the greedy decomposition. */
void position_opening(const struct game *game, uint32_t n, zeck_position *position);

/* Fills bins 1..top with as many large pieces as `total` allows. */
void position_fill_greedily(const struct game *game, int top, uint32_t total,
                            zeck_position *position);

/* How many times over the heights could give up these pieces. */
static inline uint32_t pieces_available(const struct pieces *pieces, const uint32_t *height) {
    uint32_t times = UINT32_MAX;
    for (int t = 0; t < pieces->terms && times > 0; t++) {
        uint32_t have = height[pieces->term[t].bin];
        if (pieces->term[t].count > 1)
            have /= pieces->term[t].count;
        times = have < times ? have : times;
    }
    return times;
}

/* Lists each legal rule once, in order, with the most times that one turn may play it, and
 * returns how many there are. The legal moves are those rules played 1..times over. */
int position_legal_rules(const struct game *game, const zeck_position *position,
                         zeck_move longest[GAME_MAX_RULES]);

bool move_is_legal(const struct game *game, const zeck_position *position, zeck_move move);

static inline void position_exchange(zeck_position *position, const struct pieces *out,
                                     const struct pieces *in, uint32_t times) {
    for (int t = 0; t < out->terms; t++)
        position->height[out->term[t].bin] -= times * out->term[t].count;
    for (int t = 0; t < in->terms; t++)
        position->height[in->term[t].bin] += times * in->term[t].count;
}

/* The move must be legal. */
static inline void position_play(const struct game *game, zeck_position *position, zeck_move move) {
    const struct rule *rule = &game->rule[move.rule];
    position_exchange(position, &rule->takes, &rule->gives, move.times);
}

static inline void position_unplay(const struct game *game, zeck_position *position,
                                   zeck_move move) {
    const struct rule *rule = &game->rule[move.rule];
    position_exchange(position, &rule->gives, &rule->takes, move.times);
}

/* Walks every legal move of a position, in the order that breaks ties:
 *
 *     struct successors walk;
 *     for (successors_start(&walk, game, &position); successors_next(&walk);)
 *         use(walk.move, &walk.position);
 */
struct successors {
    zeck_move move;
    zeck_position position; /* where `move` leads */
    const struct game *game;
    int rules, at;
    zeck_move longest[GAME_MAX_RULES];
};

void successors_start(struct successors *walk, const struct game *game, const zeck_position *from);
bool successors_next(struct successors *walk);

/* Who wins follows from the turns left, since the players alternate. */
static inline bool depth_is_loss(const struct game *game, unsigned depth) {
    return depth % 2 == game->variant.misere;
}

#endif
