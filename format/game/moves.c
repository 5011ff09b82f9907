#include "format/game/moves.h"

void position_fill_greedily(const struct game *game, int top, uint32_t total,
                            zeck_position *position) {
    for (int bin = top; bin >= 1; bin--) {
        position->height[bin] = total / game->value[bin];
        total %= game->value[bin];
    }
}

void position_opening(const struct game *game, uint32_t n, zeck_position *position) {
    *position = (zeck_position){.n = n};
    position_fill_greedily(game, game->variant.reversed ? game_top_bin(game, n) : 1, n, position);
}

int position_legal_rules(const struct game *game, const zeck_position *position,
                         zeck_move longest[GAME_MAX_RULES]) {
    int count = 0;
    zeck_move last_resort = {0};
    for (int r = 0; r < game->rules && game->value[game->rule[r].top] <= position->n; r++) {
        uint32_t times = pieces_available(&game->rule[r].takes, position->height);
        if (times == 0)
            continue;
        zeck_move move = {(uint32_t)r, game->variant.accelerated ? times : 1};
        if (game->rule[r].last_resort)
            last_resort = move;
        else
            longest[count++] = move;
    }
    if (count == 0 && last_resort.times > 0)
        longest[count++] = last_resort;
    return count;
}

bool move_is_legal(const struct game *game, const zeck_position *position, zeck_move move) {
    if (move.rule >= (uint32_t)game->rules || move.times == 0 ||
        (move.times > 1 && !game->variant.accelerated))
        return false;
    const struct rule *rule = &game->rule[move.rule];
    zeck_move longest[GAME_MAX_RULES];
    return move.times <= pieces_available(&rule->takes, position->height) &&
           (!rule->last_resort ||
            (position_legal_rules(game, position, longest) == 1 && longest[0].rule == move.rule));
}

void successors_start(struct successors *walk, const struct game *game, const zeck_position *from) {
    walk->game = game;
    walk->position = *from;
    walk->move = (zeck_move){0};
    walk->rules = position_legal_rules(game, from, walk->longest);
    walk->at = 0;
}

bool successors_next(struct successors *walk) {
    if (walk->at < walk->rules && walk->move.times == walk->longest[walk->at].times) {
        position_unplay(walk->game, &walk->position, walk->move);
        walk->move.times = 0;
        walk->at++;
    }
    if (walk->at == walk->rules)
        return false;
    walk->move.rule = walk->longest[walk->at].rule;
    walk->move.times++;
    position_play(walk->game, &walk->position, (zeck_move){walk->move.rule, 1});
    return true;
}
