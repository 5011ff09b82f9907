/* Claims that say how to play. Each is played out by the rules, and needs no table. */
#include "format/base/error.h"
#include "format/game/moves.h"
#include "tools/study/claims/claims.h"

enum { CASES_PER_REPORT = 1 << 14 };

/* The construction is a whole game, of the published length. */
zeck_status judge_construction(struct evidence *evidence, struct verdict *verdict,
                               zeck_error *error) {
    TRY(evidence_learn(evidence, FACT_RULES, error));
    const struct game *game = evidence->game;
    zeck_move move[ZECK_MAX_BIN], left[GAME_MAX_RULES];
    int turns = lengths_construct_shortest(game, evidence->n, move);
    zeck_position position;
    position_opening(game, evidence->n, &position);
    int played = 0;
    for (; played < turns && move_is_legal(game, &position, move[played]); played++)
        position_play(game, &position, move[played]);
    bool holds = played == turns && position_legal_rules(game, &position, left) == 0 &&
                 (uint64_t)turns == lengths_published(game, evidence->n).shortest;
    verdict_count(verdict, holds, evidence, NULL);
    return ZECK_OK;
}

/* Whichever move is made, the same one is legal in reply, and leaves the heights even. Only the
 * bins that it touches can have changed. */
static bool can_repeat_every_move(const struct game *game, zeck_position *position) {
    zeck_move move[GAME_MAX_RULES];
    bool holds = true;
    for (int m = position_legal_rules(game, position, move); holds && m-- > 0;) {
        const struct rule *rule = &game->rule[move[m].rule];
        position_play(game, position, move[m]);
        holds = move_is_legal(game, position, move[m]);
        if (holds) {
            position_play(game, position, move[m]);
            for (int bin = rule->low; bin <= rule->top; bin++)
                holds &= position->height[bin] % 2 == 0;
            position_unplay(game, position, move[m]);
        }
        position_unplay(game, position, move[m]);
    }
    return holds;
}

/* From even heights, the second player wins by repeating each move. Every round of every such game
 * starts from a position of n / 2, doubled, so to play one round from each is to play them all. */
zeck_status judge_repeating(struct evidence *evidence, struct verdict *verdict, zeck_error *error) {
    if (evidence->n % 2 == 1 || evidence->n > evidence->exact_to)
        return ZECK_OK;
    TRY(evidence_learn(evidence, FACT_RULES, error));
    zeck_position half;
    zeck_position whole = {.n = evidence->n};
    index_unrank(evidence->index, evidence->n / 2, 0, &half);
    do {
        for (int bin = 1; bin <= evidence->index->bins; bin++)
            whole.height[bin] = 2 * half.height[bin];
        verdict_count(verdict, can_repeat_every_move(evidence->game, &whole), evidence, &whole);
        if (evidence->progress && verdict->cases % CASES_PER_REPORT == 0)
            progress_advance(evidence->progress, evidence->n, CASES_PER_REPORT);
    } while (position_next(evidence->game, &half));
    return ZECK_OK;
}
