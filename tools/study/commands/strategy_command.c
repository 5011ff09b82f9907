/* zeck-study strategy: the winner's move in each position that the loser can bring about.
 *
 * Moves run one way through the index, so one pass meets each position after all that lead to it,
 * and reads the table in order. It needs only a bit for each position, to mark those reached.
 * The quilt's last resort does go back, from 5+1 to 4+2, but by one place, so a round of two moves
 * still goes forward. */
#include <stdlib.h>

#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tools/study/exact.h"

static const char *const fields[] = {"position", "move", "next", NULL};

enum { WORD_BITS = 64, WORDS_PER_REPORT = 64 };

/* A position's place is its distance from the opening's end of the index. */
struct pass {
    struct study *study;
    struct output output;
    uint64_t positions;
    uint64_t *reached; /* with the winner to move */
};

static double count_bytes(const struct study *study, uint32_t n) {
    return exact_positions(study, n) / 8 + sizeof(uint64_t);
}

/* From a rank to a place, or back. */
static uint64_t turn_round(const struct pass *pass, uint64_t number) {
    return pass->study->game.variant.reversed ? number : pass->positions - 1 - number;
}

static void reach(struct pass *pass, const zeck_position *position) {
    uint64_t place = turn_round(pass, index_rank(&pass->study->index, position));
    pass->reached[place / WORD_BITS] |= (uint64_t)1 << place % WORD_BITS;
}

static void reach_replies(struct pass *pass, const zeck_position *loss) {
    struct successors walk;
    for (successors_start(&walk, &pass->study->game, loss); successors_next(&walk);)
        reach(pass, &walk.position);
}

static zeck_status answer(struct pass *pass, const zeck_position *position, zeck_error *error) {
    const struct game *game = &pass->study->game;
    zeck_choice best;
    TRY(zeck_best_move(pass->study->tables.reader, position, &best, error));
    char text[POSITION_TEXT_SIZE];
    progress_make_way(&pass->study->progress);
    position_print(game, position, text);
    output_text(&pass->output, text);
    if (best.move.times == 0) { /* which wins a misere game */
        output_missing(&pass->output);
        output_missing(&pass->output);
        return ZECK_OK;
    }
    zeck_position next = *position;
    position_play(game, &next, best.move);
    move_print(game, best.move, text);
    output_text(&pass->output, text);
    position_print(game, &next, text);
    output_text(&pass->output, text);
    reach_replies(pass, &next);
    return ZECK_OK;
}

static zeck_status pass_word(struct pass *pass, uint64_t w, zeck_error *error) {
    for (unsigned bit = 0; bit < WORD_BITS && pass->reached[w] >> bit; bit++) {
        bit += (unsigned)__builtin_ctzll(pass->reached[w] >> bit);
        uint64_t place = w * WORD_BITS + bit;
        zeck_position position;
        index_unrank(&pass->study->index, pass->study->from.n, turn_round(pass, place), &position);
        TRY(answer(pass, &position, error));
    }
    return ZECK_OK;
}

static zeck_status print_strategy(struct pass *pass, zeck_error *error) {
    struct study *study = pass->study;
    zeck_value value;
    TRY(zeck_probe(study->tables.reader, &study->from, &value, error));
    output_header(&pass->output);
    (value.outcome == ZECK_WIN ? reach : reach_replies)(pass, &study->from);
    study_progress(study, (double)pass->positions, "positions");
    for (uint64_t w = 0; w * WORD_BITS < pass->positions && !ferror_unlocked(stdout); w++) {
        TRY(pass_word(pass, w, error));
        if ((w + 1) % WORDS_PER_REPORT == 0)
            progress_advance(&study->progress, study->from.n, WORDS_PER_REPORT * WORD_BITS);
    }
    return ZECK_OK;
}

zeck_status study_strategy(struct study *study, zeck_error *error) {
    static const struct exact exact = {
        true, "graph --best-only --turns T shows a strategy's first turns", .bytes = count_bytes};
    TRY(study_read_root(study, "strategy", error));
    uint32_t n = study->from.n;
    TRY(exact_prepare(study, &exact, n, error));
    TRY(study_open_outcomes(study, error));
    size_t bytes = (size_t)count_bytes(study, n);
    struct pass pass = {study, study_output(study, fields), index_positions(&study->index, n),
                        calloc(bytes, 1)};
    if (!pass.reached)
        return FAIL_BYTES(error, "a strategy", bytes);
    zeck_status status = print_strategy(&pass, error);
    free(pass.reached);
    return status;
}
