#include "builder/sweep/opening.h"

#include <sys/param.h>

#include "format/base/array.h"
#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/game/score.h"

static zeck_status add_probe(struct opening *opening, const struct blocks *blocks, zeck_move move,
                             const zeck_position *position, zeck_error *error) {
    struct probe *grown = array_grow(opening->probe, opening->count, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error, "the plan");
    opening->probe = grown;
    uint64_t bit = layout_locate(blocks->layout, blocks->level, position);
    if (blocks->layout->depth)
        bit += __builtin_ctz(SCORE_LOSS);
    grown[opening->count++] = (struct probe){block_of(blocks, position), move, .bit = bit};
    return ZECK_OK;
}

zeck_status opening_find(struct opening *opening, const struct blocks *blocks, zeck_error *error) {
    const struct game *game = blocks->layout->game;
    *opening = (struct opening){0};
    zeck_position position;
    position_opening(game, blocks->layout->n, &position);
    TRY(add_probe(opening, blocks, (zeck_move){0}, &position, error));
    struct successors walk;
    for (successors_start(&walk, game, &position); successors_next(&walk);)
        TRY(add_probe(opening, blocks, walk.move, &walk.position, error));
    sort_by_block(opening->probe, opening->count, sizeof *opening->probe);
    return ZECK_OK;
}

bool opening_probes_block(const struct opening *opening, uint32_t number) {
    size_t count = 0;
    return find_by_block(opening->probe, opening->count, sizeof *opening->probe, number, &count);
}

void opening_read(struct opening *opening, uint32_t number, const uint8_t *values) {
    size_t count = 0;
    struct probe *probe =
        find_by_block(opening->probe, opening->count, sizeof *probe, number, &count);
    for (size_t p = 0; p < count; p++)
        probe[p].loss = values[probe[p].bit / 8] >> probe[p].bit % 8 & 1;
}

static int by_move(const void *left, const void *right) {
    zeck_move a = ((const struct probe *)left)->move;
    zeck_move b = ((const struct probe *)right)->move;
    return a.rule != b.rule ? (int)a.rule - (int)b.rule : (int)a.times - (int)b.times;
}

/* One rank has read each probe, so a sum of bits gathers them. */
static void gather_probes(struct opening *opening, const struct ranks *ranks) {
    for (size_t first = 0; first < opening->count; first += 64) {
        struct probe *probe = opening->probe + first;
        size_t count = MIN(opening->count - first, 64);
        uint64_t losses = 0;
        for (size_t p = 0; p < count; p++)
            losses |= (uint64_t)probe[p].loss << p;
        losses = ranks_combine(ranks, COMBINE_SUM, losses);
        for (size_t p = 0; p < count; p++)
            probe[p].loss = losses >> p & 1;
    }
}

void opening_summarise(struct opening *opening, const struct ranks *ranks,
                       struct summary *summary) {
    gather_probes(opening, ranks);
    qsort(opening->probe, opening->count, sizeof *opening->probe, by_move);
    summary->winner = opening->probe[0].loss ? 2 : 1;
    summary->first_moves = 0;
    for (size_t p = 1; p < opening->count; p++)
        if (opening->probe[p].loss)
            summary->first_move[summary->first_moves++] = opening->probe[p].move;
}
