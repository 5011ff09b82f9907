#include "builder/sweep/marks.h"

#include <stdlib.h>

#include "builder/kernel/score.h"
#include "format/base/error.h"
#include "format/game/moves.h"

static struct seed mark_of(const struct blocks *blocks, const zeck_position *position) {
    return (struct seed){.block = (uint32_t)index_rank(&blocks->numbers, position),
                         .bit = layout_locate(blocks->layout, blocks->level, position)};
}

static int by_place(const void *left, const void *right) {
    const struct seed *a = left;
    const struct seed *b = right;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return (a->bit > b->bit) - (a->bit < b->bit);
}

static void sort_marks(struct marks *marks) {
    if (marks->count > 0)
        qsort(marks->mark, marks->count, sizeof *marks->mark, by_place);
}

static zeck_status add_mark(struct marks *marks, const struct blocks *blocks,
                            const zeck_position *position, uint16_t score, zeck_error *error) {
    if (marks->count == marks->room) {
        size_t room = 2 * marks->room + 64;
        struct seed *grown = reallocarray(marks->mark, room, sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error, "the plan");
        *marks = (struct marks){marks->count, room, grown};
    }
    marks->mark[marks->count] = mark_of(blocks, position);
    marks->mark[marks->count++].score = score;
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
    struct marks *seeds;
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
                   : add_mark(search->seeds, search->blocks, position, best, error);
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

zeck_status marks_find_seeds(struct marks *seeds, const struct blocks *blocks, zeck_error *error) {
    const struct layout *layout = blocks->layout;
    const struct game *game = layout->game;
    *seeds = (struct marks){0};
    if (!game->variant.misere && !has_last_resort(game))
        return ZECK_OK;
    struct seed_search search = {.blocks = blocks, .seeds = seeds, .position = {.n = layout->n}};
    for (int bin = 1; bin <= layout->bins; bin++)
        search.most[bin] = search.most[bin - 1] + most_without_step(game, layout->n, bin);
    TRY(search_seeds(&search, layout->bins, layout->n, error));
    sort_marks(seeds);
    return ZECK_OK;
}

zeck_status marks_find_opening(struct marks *opening, const struct blocks *blocks,
                               zeck_error *error) {
    const struct game *game = blocks->layout->game;
    *opening = (struct marks){0};
    zeck_position position;
    position_opening(game, blocks->layout->n, &position);
    TRY(add_mark(opening, blocks, &position, 0, error));
    struct successors walk;
    for (successors_start(&walk, game, &position); successors_next(&walk);)
        TRY(add_mark(opening, blocks, &walk.position, 0, error));
    sort_marks(opening);
    return ZECK_OK;
}

static bool is_loss(const struct marks *marks, const struct blocks *blocks,
                    const zeck_position *position) {
    struct seed key = mark_of(blocks, position);
    const struct seed *found = bsearch(&key, marks->mark, marks->count, sizeof key, by_place);
    return found->score & SCORE_LOSS;
}

void marks_summarise(const struct marks *opening, const struct blocks *blocks,
                     struct summary *summary) {
    const struct game *game = blocks->layout->game;
    zeck_position position;
    position_opening(game, blocks->layout->n, &position);
    summary->winner = is_loss(opening, blocks, &position) ? 2 : 1;
    summary->first_moves = 0;
    struct successors walk;
    for (successors_start(&walk, game, &position); successors_next(&walk);)
        if (is_loss(opening, blocks, &walk.position))
            summary->first_move[summary->first_moves++] = walk.move;
}

static size_t first_from_block(const struct marks *marks, uint64_t number) {
    size_t low = 0;
    for (size_t high = marks->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (marks->mark[middle].block < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct marks marks_in_block(const struct marks *marks, uint32_t number) {
    size_t first = first_from_block(marks, number);
    size_t count = first_from_block(marks, (uint64_t)number + 1) - first;
    return (struct marks){.count = count, .mark = count ? marks->mark + first : NULL};
}

void marks_free(struct marks *marks) {
    free(marks->mark);
    *marks = (struct marks){0};
}
