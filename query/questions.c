/* A position's value, its best move, and all its moves in order of merit. */
#include <stdlib.h>
#include <string.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "query/reader.h"

_Static_assert(ZECK_MAX_FIRST_MOVES == SUMMARY_MAX_MOVES && (int)ZECK_STORE_DEPTH == STORE_DEPTH,
               "zeck.h mirrors format/game/store.h");

static bool is_opening(const struct game *game, const zeck_position *position) {
    zeck_position opening;
    position_opening(game, position->n, &opening);
    return memcmp(&opening, position, sizeof opening) == 0;
}

/* A summary will do for the opening position, which is slow to recognise, so that is asked last. */
static zeck_status find_table(zeck_reader *reader, const zeck_position *position,
                              struct open_table **table, zeck_error *error) {
    zeck_status status = reader_table_holding(reader, position, table, error);
    if (status != ZECK_NOT_COVERED)
        return status;
    enum store least = is_opening(reader->game, position) ? STORE_SUMMARY : STORE_OUTCOME;
    return reader_table(reader, position->n, least, table, error);
}

typedef zeck_status question(zeck_reader *reader, struct open_table *table,
                             const zeck_position *position, void *answer, zeck_error *error);

/* A table that fails may have been replaced or removed since it was opened, so the question is
 * put once more, to whichever file answers now. */
static inline zeck_status ask(zeck_reader *reader, const zeck_position *position, question *put,
                              void *answer, zeck_error *error) {
    TRY(position_check(reader->game, position, error));
    for (bool last = false;; last = true) {
        struct open_table *table = NULL;
        TRY(find_table(reader, position, &table, error));
        zeck_status status = put(reader, table, position, answer, last ? error : NULL);
        if (status == ZECK_OK)
            return status;
        advise_on_table(table->file, &reader->database->folders, status, last ? error : NULL);
        reader_close_table(table);
        if (last)
            return status;
    }
}

static zeck_status value_of_position(zeck_reader *reader, struct open_table *table,
                                     const zeck_position *position, void *answer,
                                     zeck_error *error) {
    zeck_value *value = answer;
    if (store_has_values(table->key.store))
        return reader_look_up(reader, table, position, value, error);
    bool wins = table_summary(table->file)->winner == 1;
    *value = (zeck_value){wins ? ZECK_WIN : ZECK_LOSS, ZECK_NO_DEPTH};
    return ZECK_OK;
}

static bool is_first_move(const struct summary *summary, zeck_move move) {
    for (int i = 0; i < summary->first_moves; i++)
        if (summary->first_move[i].rule == move.rule && summary->first_move[i].times == move.times)
            return true;
    return false;
}

/* What the mover gets. A summary lists every winning first move, so it knows the others too. */
static zeck_status value_of_move(zeck_reader *reader, struct open_table *table,
                                 const struct successors *walk, zeck_value *value,
                                 zeck_error *error) {
    if (!store_has_values(table->key.store)) {
        bool wins = is_first_move(table_summary(table->file), walk->move);
        *value = (zeck_value){wins ? ZECK_WIN : ZECK_LOSS, ZECK_NO_DEPTH};
        return ZECK_OK;
    }
    TRY(reader_look_up(reader, table, &walk->position, value, error));
    value->outcome = value->outcome == ZECK_LOSS ? ZECK_WIN : ZECK_LOSS;
    value->depth += value->depth != ZECK_NO_DEPTH;
    return ZECK_OK;
}

zeck_status zeck_probe(zeck_reader *reader, const zeck_position *position, zeck_value *value,
                       zeck_error *error) {
    return ask(reader, position, value_of_position, value, error);
}

/* The best moves are those that keep the position's value, so the search stops at the first. */
static zeck_status find_best(zeck_reader *reader, struct open_table *table,
                             const zeck_position *position, void *answer, zeck_error *error) {
    zeck_choice *best = answer;
    TRY(value_of_position(reader, table, position, &best->value, error));
    bool all_equal = best->value.outcome == ZECK_LOSS && best->value.depth == ZECK_NO_DEPTH;

    best->move = (zeck_move){0};
    struct successors walk;
    for (successors_start(&walk, reader->game, position); successors_next(&walk);) {
        best->move = walk.move;
        zeck_value value = best->value;
        if (!all_equal)
            TRY(value_of_move(reader, table, &walk, &value, error));
        if (value.outcome == best->value.outcome && value.depth == best->value.depth)
            return ZECK_OK;
    }
    if (best->move.times == 0)
        return ZECK_OK;
    char text[POSITION_TEXT_SIZE];
    position_print(reader->game, position, text);
    return FAIL_DAMAGED(error, "it gives %s a value that none of its moves has", text);
}

zeck_status zeck_best_move(zeck_reader *reader, const zeck_position *position, zeck_choice *best,
                           zeck_error *error) {
    return ask(reader, position, find_best, best, error);
}

/* Lower is better: wins from the fastest, then losses from the slowest. */
static int64_t demerit(zeck_value value) {
    return value.outcome == ZECK_WIN ? value.depth : (int64_t)INT32_MAX - value.depth;
}

static int compare(int64_t left, int64_t right) {
    return (left > right) - (left < right);
}

static int by_merit(const void *left, const void *right) {
    const zeck_choice *a = left;
    const zeck_choice *b = right;
    return 4 * compare(demerit(a->value), demerit(b->value)) +
           2 * compare(a->move.rule, b->move.rule) + compare(a->move.times, b->move.times);
}

/* Leaves the moves in reader->choices, and answers with their count. */
static zeck_status list_choices(zeck_reader *reader, struct open_table *table,
                                const zeck_position *position, void *answer, zeck_error *error) {
    size_t *count = answer;
    *count = 0;
    struct successors walk;
    for (successors_start(&walk, reader->game, position); successors_next(&walk); ++*count) {
        TRY(array_reserve(&reader->choices, (*count + 1) * sizeof(zeck_choice), error));
        zeck_choice *choice = (zeck_choice *)reader->choices.bytes + *count;
        choice->move = walk.move;
        TRY(value_of_move(reader, table, &walk, &choice->value, error));
    }
    return ZECK_OK;
}

zeck_status zeck_ranked_moves(zeck_reader *reader, const zeck_position *position,
                              const zeck_choice **choices, size_t *count, zeck_error *error) {
    TRY(ask(reader, position, list_choices, count, error));
    if (*count > 1)
        qsort(reader->choices.bytes, *count, sizeof **choices, by_merit);
    *choices = reader->choices.bytes;
    return ZECK_OK;
}

zeck_status zeck_summarize(zeck_reader *reader, uint32_t n, zeck_summary *summary,
                           zeck_error *error) {
    if (n == 0)
        return FAIL(error, ZECK_BAD_INPUT, "n starts at 1");
    struct open_table *table = NULL;
    TRY(reader_table(reader, n, STORE_SUMMARY, &table, error));
    const struct summary *stored = table_summary(table->file);
    *summary = (zeck_summary){.store = (zeck_store)table->key.store,
                              .winner = stored->winner,
                              .positions = stored->positions,
                              .losses = stored->losses,
                              .first_moves = (size_t)stored->first_moves};
    memcpy(summary->first_move, stored->first_move, summary->first_moves * sizeof(zeck_move));
    return ZECK_OK;
}
