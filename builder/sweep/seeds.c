#include "builder/sweep/seeds.h"

#include "format/base/array.h"
#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/game/score.h"

static zeck_status add_seed(struct seeds *seeds, const struct blocks *blocks,
                            const zeck_position *position, uint16_t score, zeck_error *error) {
    struct seed *grown = array_grow(seeds->seed, seeds->count, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error, "the plan");
    seeds->seed = grown;
    grown[seeds->count++] = (struct seed){
        block_of(blocks, position), layout_locate(blocks->layout, blocks->level, position), score};
    return ZECK_OK;
}

/* A plain search, which is enough a few turns from the end. */
static uint16_t best_move_score(const struct game *game, const zeck_position *position) {
    uint16_t best = SCORE_NO_MOVE;
    struct successors walk;
    for (successors_start(&walk, game, position); successors_next(&walk);) {
        uint16_t score = score_after(best_move_score(game, &walk.position));
        best = score > best ? score : best;
    }
    return best == SCORE_NO_MOVE && game->variant.misere ? SCORE_MISERE_END : best;
}

struct seed_search {
    const struct blocks *blocks;
    struct seeds *seeds;
    zeck_position position;
    uint64_t most[ZECK_MAX_BIN + 1]; /* that bins 1..i can hold without offering a move */
};

static bool offers_step(const struct game *game, const zeck_position *position) {
    zeck_move longest[GAME_MAX_RULES];
    return position_legal_rules(game, position, longest) > 0 &&
           !game->rule[longest[0].rule].last_resort;
}

/* Fills bins from the top. More pieces only offer more moves, so the first move ends a branch. */
static zeck_status search_seeds(struct seed_search *search, int bin, uint32_t total,
                                zeck_error *error) {
    const struct game *game = search->blocks->layout->game;
    zeck_position *position = &search->position;
    if (bin == 0) {
        uint16_t best = best_move_score(game, position);
        return best == SCORE_NO_MOVE
                   ? ZECK_OK
                   : add_seed(search->seeds, search->blocks, position, best, error);
    }
    for (uint32_t height = bin == 1 ? total : 0; height <= total / game->value[bin]; height++) {
        uint32_t below = total - height * game->value[bin];
        position->height[bin] = height;
        if (offers_step(game, position))
            break;
        if (below <= search->most[bin - 1])
            TRY(search_seeds(search, bin - 1, below, error));
    }
    position->height[bin] = 0;
    return ZECK_OK;
}

static uint64_t most_without_step(const struct game *game, uint32_t n, int bin) {
    uint64_t most = n;
    for (const struct rule *rule = game->rule; rule < game->rule + game->rules; rule++)
        if (rule->takes.terms == 1 && rule->takes.term[0].bin == bin)
            most = (uint64_t)(rule->takes.term[0].count - 1) * game->value[bin];
    return most;
}

static bool has_last_resort(const struct game *game) {
    for (const struct rule *rule = game->rule; rule < game->rule + game->rules; rule++)
        if (rule->last_resort)
            return true;
    return false;
}

zeck_status seeds_find(struct seeds *seeds, const struct blocks *blocks, zeck_error *error) {
    const struct layout *layout = blocks->layout;
    const struct game *game = layout->game;
    *seeds = (struct seeds){0};
    if (!game->variant.misere && !has_last_resort(game))
        return ZECK_OK;
    struct seed_search search = {.blocks = blocks, .seeds = seeds, .position = {.n = layout->n}};
    for (int bin = 1; bin <= layout->bins; bin++)
        search.most[bin] = search.most[bin - 1] + most_without_step(game, layout->n, bin);
    TRY(search_seeds(&search, layout->bins, layout->n, error));
    sort_by_block(seeds->seed, seeds->count, sizeof *seeds->seed);
    return ZECK_OK;
}

struct seeds seeds_in_block(const struct seeds *seeds, uint32_t number) {
    struct seeds found;
    found.seed =
        find_by_block(seeds->seed, seeds->count, sizeof *seeds->seed, number, &found.count);
    return found;
}
