#include "query/reply/reply.h"

#include "format/base/error.h"

static bool shows(const struct reply_form *form, enum column column) {
    for (int i = 0; i < form->columns; i++)
        if (form->column[i] == column)
            return true;
    return false;
}

zeck_ask reply_ask(const struct reply_form *form) {
    return shows(form, COLUMN_MOVE) || shows(form, COLUMN_NEXT) ? ZECK_ASK_BEST_MOVE
                                                                : ZECK_ASK_VALUE;
}

static void write_answer(struct replier *replier, const zeck_answer *answer) {
    const char *text[COLUMNS] = {
        [COLUMN_POSITION] = answer->position,
        [COLUMN_OUTCOME] = answer->value.outcome == ZECK_WIN ? "win" : "loss",
        [COLUMN_MOVE] = answer->move,
        [COLUMN_NEXT] = answer->next,
    };
    for (int i = 0; i < replier->form.columns; i++) {
        enum column column = replier->form.column[i];
        if (text[column])
            output_text(&replier->output, text[column]);
        else if (column == COLUMN_DEPTH && answer->value.depth != ZECK_NO_DEPTH)
            output_number(&replier->output, (uint64_t)answer->value.depth);
        else
            output_missing(&replier->output);
    }
}

/* Writes a row, and plays its move. The texts of the position before and after stay empty until a
 * column needs them. The position and the move come from the library, so no call can fail. */
static void write_and_play(struct replier *replier, zeck_position *position,
                           char known[ZECK_POSITION_TEXT_SIZE], zeck_choice choice,
                           char next[ZECK_POSITION_TEXT_SIZE]) {
    char move[ZECK_MOVE_TEXT_SIZE];
    zeck_answer answer = {.value = choice.value, .position = known};
    if (!*known && shows(&replier->form, COLUMN_POSITION))
        zeck_print_position(replier->game, position, known, NULL);
    *next = '\0';
    if (choice.move.times > 0) {
        zeck_print_move(replier->game, choice.move, move, NULL);
        zeck_play(replier->game, position, choice.move, NULL);
        if (shows(&replier->form, COLUMN_NEXT))
            zeck_print_position(replier->game, position, next, NULL);
        answer.move = move;
        answer.next = next;
    }
    write_answer(replier, &answer);
}

static void write_choice(struct replier *replier, zeck_position *position, zeck_choice choice) {
    char text[2][ZECK_POSITION_TEXT_SIZE];
    text[0][0] = '\0';
    write_and_play(replier, position, text[0], choice, text[1]);
}

void reply_with_choice(struct replier *replier, const char *text, zeck_choice choice) {
    zeck_position position;
    zeck_parse_position(replier->game, text, replier->form.list, &position, NULL);
    write_choice(replier, &position, choice);
}

static zeck_status reply_with_best(struct replier *replier, const char *text, zeck_error *error) {
    zeck_answer answer;
    TRY(zeck_batch(replier->reader, &text, 1, replier->form.list, ZECK_ASK_BEST_MOVE, &answer,
                   error));
    if (answer.status != ZECK_OK)
        return FAIL(error, answer.status, "%s", answer.message);
    write_answer(replier, &answer);
    return ZECK_OK;
}

static zeck_status reply_with_moves(struct replier *replier, const char *text, zeck_error *error) {
    const zeck_answer *answers = NULL;
    size_t count = 0;
    TRY(zeck_ranked_answers(replier->reader, text, replier->form.list, &answers, &count, error));
    for (size_t i = 0; i < count; i++)
        write_answer(replier, &answers[i]);
    return ZECK_OK;
}

/* The advice for an opening is a summary, which does for no more of a line. Asking about the next
 * position gives advice that does. */
static void advise_for_line(struct replier *replier, zeck_position position, zeck_error *error) {
    zeck_move first = {0};
    zeck_value unused;
    size_t count = 0;
    zeck_legal_moves(replier->game, &position, &first, 1, &count, NULL);
    if (zeck_play(replier->game, &position, first, NULL) == ZECK_OK)
        zeck_probe(replier->reader, &position, &unused, error);
}

static zeck_status reply_with_line(struct replier *replier, zeck_position *position,
                                   zeck_error *error) {
    char text[2][ZECK_POSITION_TEXT_SIZE] = {""};
    for (int now = 0;; now = !now) {
        zeck_choice best;
        zeck_status status = zeck_best_move(replier->reader, position, &best, error);
        if (status == ZECK_NOT_COVERED)
            advise_for_line(replier, *position, error);
        TRY(status);
        write_and_play(replier, position, text[now], best, text[!now]);
        if (best.move.times == 0)
            return ZECK_OK;
    }
}

static zeck_status reply_with_value(struct replier *replier, zeck_position *position,
                                    zeck_error *error) {
    zeck_choice choice = {0};
    TRY(zeck_probe(replier->reader, position, &choice.value, error));
    if (replier->form.reply == REPLY_EXIT_CODE)
        replier->lost = choice.value.outcome == ZECK_LOSS;
    else
        write_choice(replier, position, choice);
    return ZECK_OK;
}

zeck_status reply_to(struct replier *replier, const char *text, zeck_error *error) {
    enum reply reply = replier->form.reply;
    if (reply == REPLY_MOVES)
        return reply_with_moves(replier, text, error);
    if (reply == REPLY_BEST && reply_ask(&replier->form) == ZECK_ASK_BEST_MOVE)
        return reply_with_best(replier, text, error);
    zeck_position position;
    TRY(zeck_parse_position(replier->game, text, replier->form.list, &position, error));
    return reply == REPLY_LINE ? reply_with_line(replier, &position, error)
                               : reply_with_value(replier, &position, error);
}

void reply_with_error(struct replier *replier) {
    for (int i = 0; i < replier->form.columns; i++)
        output_text(&replier->output, "error");
}
