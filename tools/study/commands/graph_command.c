/* zeck-study graph: the coloured game graph, whole or around a position. */
#include <inttypes.h>
#include <stdlib.h>

#include "format/game/moves.h"
#include "tools/study/compute/graph_counts.h"
#include "tools/study/compute/region.h"
#include "tools/study/drawing/dot.h"
#include "tools/study/study.h"

enum {
    USUAL_MOST_MOVES = 1000, /* which Graphviz lays out in seconds */
    MOST_MOVES = 10000000,
    MOVES_COUNTED = 100000, /* to say how big a graph is that we refuse */
    EVERY_TURN = INT32_MAX
};

/* `cut` says that the counts stopped short. */
static zeck_status check_size(const struct study *study, uint64_t positions, uint64_t moves,
                              bool cut, uint64_t most_moves, zeck_error *error) {
    if (!cut && moves <= most_moves)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "this graph has %s%" PRIu64 " positions and %" PRIu64
                " moves, and a drawing holds %" PRIu64 " moves; narrow it with %s, or raise "
                "--most-moves",
                cut ? "at least " : "", positions, moves, most_moves,
                study->given.turns ? "fewer --turns" : "--turns T");
}

/* Play from the opening reaches every position, so the whole graph's size needs no walk. */
static zeck_status check_whole_size(const struct study *study, uint64_t most_moves,
                                    zeck_error *error) {
    uint64_t moves = count_edges(&study->index, study->from.n);
    return check_size(study, index_positions(&study->index, study->from.n), moves,
                      moves == UINT64_MAX, most_moves, error);
}

/* Without depths, no move from a loss is better than another. */
static bool is_best(zeck_value value, zeck_value best) {
    return value.outcome == best.outcome && value.depth == best.depth &&
           (value.outcome == ZECK_WIN || value.depth != ZECK_NO_DEPTH);
}

static bool is_unexplored(const struct study *study, struct node node, uint32_t turns) {
    zeck_position position;
    zeck_move longest[GAME_MAX_RULES];
    index_unrank(&study->index, study->from.n, node.rank, &position);
    return node.turns == turns && position_legal_rules(&study->game, &position, longest) > 0;
}

static zeck_status write_node(const struct dot *dot, const struct study *study, struct node node,
                              uint32_t turns, zeck_error *error) {
    zeck_position position;
    index_unrank(&study->index, study->from.n, node.rank, &position);
    zeck_value value;
    TRY(zeck_probe(study->tables.reader, &position, &value, error));
    dot_position(dot, &position, value.outcome, is_unexplored(study, node, turns));

    const zeck_choice *choice = NULL;
    size_t count = 0;
    if (node.turns < turns)
        TRY(zeck_ranked_moves(study->tables.reader, &position, &choice, &count, error));
    bool wins = value.outcome == ZECK_WIN;
    for (size_t c = 0; c < count && !(dot->best_only && wins && c > 0); c++)
        dot_move(dot, &position, choice[c].move,
                 dot->best_only ? wins : is_best(choice[c].value, value));
    return ZECK_OK;
}

static zeck_status write_graph(FILE *out, const struct canvas *canvas, struct study *study,
                               const struct region *region, uint32_t turns, zeck_error *error) {
    struct dot dot = {out, &study->game, study->given.title, canvas,
                      .best_only = study->given.best_only};
    for (size_t p = 0; p < region->positions && !dot.unexplored; p++)
        dot.unexplored = is_unexplored(study, region->node[p], turns);
    study_progress(study, (double)region->positions, "positions");
    dot_begin(&dot, study->from.n);
    for (size_t p = 0; p < region->positions; p++) {
        TRY(write_node(&dot, study, region->node[p], turns, error));
        progress_advance(&study->progress, study->from.n, 1);
        progress_make_way(&study->progress);
    }
    dot_end(&dot);
    return ZECK_OK;
}

static zeck_status show_region(struct study *study, const struct region *region, uint32_t turns,
                               uint64_t most_moves, zeck_error *error) {
    TRY(check_size(study, region->positions, region->moves, region->cut, most_moves, error));
    if (!study->given.best_only)
        TRY(study_open_outcomes(study, error));
    TRY(write_graph(stdout, NULL, study, region, turns, error));
    if (!study->given.plot)
        return ZECK_OK;
    return write_graph(study->picture.source, &study->picture.canvas, study, region, turns, error);
}

zeck_status study_graph(struct study *study, zeck_error *error) {
    uint64_t turns = EVERY_TURN;
    uint64_t most_moves = USUAL_MOST_MOVES;
    TRY(study_number("--turns", study->given.turns, 0, EVERY_TURN, &turns, error));
    TRY(study_number("--most-moves", study->given.most_moves, 1, MOST_MOVES, &most_moves, error));
    TRY(study_read_root(study, "graph", error));
    TRY(index_init(&study->index, &study->game, study->from.n, error));
    if (study->given.best_only)
        TRY(study_open_outcomes(study, error));
    else if (!study->given.from && !study->given.turns)
        TRY(check_whole_size(study, most_moves, error));

    struct region region;
    uint64_t counted = most_moves > MOVES_COUNTED ? most_moves : MOVES_COUNTED;
    struct exploration job = {&study->index, &study->from,     (uint32_t)turns,
                              counted,       &study->progress, study->tables.reader};
    study_progress(study, 0, NULL);
    zeck_status status = region_explore(&region, &job, error);
    if (status == ZECK_OK)
        status = show_region(study, &region, (uint32_t)turns, most_moves, error);
    free(region.node);
    return status;
}
