#include "tests/support/solved.h"

#include <check.h>
#include <stdlib.h>

#include "format/codec/frame.h"
#include "format/game/index.h"
#include "format/game/moves.h"
#include "format/part/part.h"
#include "tests/support/forged.h"
#include "tests/support/plain_blocks.h"
#include "tests/support/variants.h"

static struct summary summarize(struct table_id id, const reference_table *solution) {
    zeck_position opening;
    position_opening(id.game, id.n, &opening);
    struct summary summary = {.winner = reference_look_up(solution, opening.height).loss ? 2 : 1,
                              .positions = solution->positions,
                              .losses = solution->losses};
    struct successors walk;
    for (successors_start(&walk, id.game, &opening); successors_next(&walk);)
        if (reference_look_up(solution, walk.position.height).loss)
            summary.first_move[summary.first_moves++] = walk.move;
    return summary;
}

/* The values from `position` on, which it steps past. */
static void *take_values(struct table_id id, const reference_table *solution, uint64_t count,
                         zeck_position *position) {
    void *values = calloc(values_size(id.store, count), 1);
    for (uint64_t at = 0; at < count; at++, position_next(id.game, position)) {
        reference_value value = reference_look_up(solution, position->height);
        if (id.store == STORE_DEPTH)
            ((uint16_t *)values)[at] = (uint16_t)value.depth;
        else
            ((uint8_t *)values)[at / 8] |= (uint8_t)(value.loss << at % 8);
    }
    return values;
}

static void store_values(struct part *part, struct table_id id, const reference_table *solution,
                         uint64_t range) {
    struct part_worker *worker = NULL;
    ck_assert_int_eq(worker_open(part, id, &worker), ZECK_OK);
    zeck_position position = {.n = id.n};
    position_fill_greedily(id.game, id.game->bins, id.n, &position);
    for (uint64_t first = 0; first < solution->positions; first += range) {
        uint64_t count = solution->positions - first < range ? solution->positions - first : range;
        void *values = take_values(id, solution, count, &position);
        ck_assert_int_eq(worker_store(worker, id, first, count, 0, values), ZECK_OK);
        free(values);
    }
    part_worker_close(worker);
}

void solved_store(struct table_id id, const reference_table *solution, uint64_t range) {
    struct part *part = NULL;
    ck_assert_int_eq(part_open(".", id, &part, NULL, NULL), ZECK_OK);
    if (id.store != STORE_SUMMARY)
        store_values(part, id, solution, range);
    struct summary summary = summarize(id, solution);
    ck_assert_int_eq(part_finish(part, &summary, NULL), ZECK_OK);
    ck_assert_int_eq(part_publish(part, NULL), ZECK_OK);
    part_close(part);
}

void solved_forge(struct table_id id, const reference_table *solution) {
    zeck_position position;
    index_unrank(index_for(id), id.n, 0, &position);
    void *values = take_values(id, solution, solution->positions, &position);
    struct summary summary = summarize(id, solution);
    forged_write(id, &summary, values, solution->positions, 1000);
    free(values);
}

reference_table *solved_write(struct table_id id, uint64_t range) {
    reference_table *solution = reference_solve(variant_for_reference(id.game->variant), id.n);
    solved_store(id, solution, range);
    return solution;
}
