#include "query/reply/reply.h"

#include "format/base/error.h"

/* A position, and its text once a column has needed it: a reply may show it in many rows.
 * It and its moves come from the library, so printing and playing them cannot fail. */
struct shown {
    zeck_position position;
    char text[ZECK_POSITION_TEXT_SIZE];
};

static void write_position(struct replier *replier, struct shown *shown) {
    if (shown->text[0] == '\0')
        zeck_print_position(replier->game, &shown->position, shown->text, NULL);
    output_text(&replier->output, shown->text);
}

static void write_cell(struct replier *replier, enum column column, struct shown *from,
                       zeck_choice choice, struct shown *to) {
    struct output *output = &replier->output;
    if (column == COLUMN_POSITION) {
        write_position(replier, from);
    } else if (column == COLUMN_OUTCOME) {
        output_text(output, choice.value.outcome == ZECK_WIN ? "win" : "loss");
    } else if (column == COLUMN_DEPTH && choice.value.depth != ZECK_NO_DEPTH) {
        output_number(output, (uint64_t)choice.value.depth);
    } else if (column == COLUMN_MOVE && choice.move.times > 0) {
        char text[ZECK_MOVE_TEXT_SIZE];
        zeck_print_move(replier->game, choice.move, text, NULL);
        output_text(output, text);
    } else if (column == COLUMN_NEXT && choice.move.times > 0) {
        write_position(replier, to);
    } else {
        output_missing(output);
    }
}

/* Leaves in `to` where the move leads, if there is one. */
static void write_row(struct replier *replier, struct shown *from, zeck_choice choice,
                      struct shown *to) {
    if (choice.move.times > 0) {
        to->position = from->position;
        to->text[0] = '\0';
        zeck_play(replier->game, &to->position, choice.move, NULL);
    }
    for (int i = 0; i < replier->form.columns; i++)
        write_cell(replier, replier->form.column[i], from, choice, to);
}

zeck_ask reply_ask(const struct reply_form *form) {
    for (int i = 0; i < form->columns; i++)
        if (form->column[i] == COLUMN_MOVE || form->column[i] == COLUMN_NEXT)
            return ZECK_ASK_BEST_MOVE;
    return ZECK_ASK_VALUE;
}

void reply_with_choice(struct replier *replier, const char *text, zeck_choice choice) {
    struct shown pair[2];
    pair[0].text[0] = '\0';
    zeck_parse_position(replier->game, text, replier->form.list, &pair[0].position, NULL);
    write_row(replier, &pair[0], choice, &pair[1]);
}

static zeck_status reply_with_best(struct replier *replier, struct shown *from, struct shown *to,
                                   zeck_error *error) {
    zeck_choice best = {0};
    TRY(reply_ask(&replier->form) == ZECK_ASK_BEST_MOVE
            ? zeck_best_move(replier->reader, &from->position, &best, error)
            : zeck_probe(replier->reader, &from->position, &best.value, error));
    write_row(replier, from, best, to);
    return ZECK_OK;
}

static zeck_status reply_with_moves(struct replier *replier, struct shown *from, struct shown *to,
                                    zeck_error *error) {
    const zeck_choice *choices = NULL;
    size_t count = 0;
    TRY(zeck_ranked_moves(replier->reader, &from->position, &choices, &count, error));
    for (size_t i = 0; i < count; i++)
        write_row(replier, from, choices[i], to);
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

static zeck_status reply_with_line(struct replier *replier, struct shown pair[2],
                                   zeck_error *error) {
    for (int now = 0;; now = !now) {
        zeck_choice best;
        zeck_status status = zeck_best_move(replier->reader, &pair[now].position, &best, error);
        if (status == ZECK_NOT_COVERED)
            advise_for_line(replier, pair[now].position, error);
        TRY(status);
        write_row(replier, &pair[now], best, &pair[!now]);
        if (best.move.times == 0)
            return ZECK_OK;
    }
}

static zeck_status reply_with_exit_code(struct replier *replier, const zeck_position *position,
                                        zeck_error *error) {
    zeck_value value;
    TRY(zeck_probe(replier->reader, position, &value, error));
    replier->lost = value.outcome == ZECK_LOSS;
    return ZECK_OK;
}

zeck_status reply_to(struct replier *replier, const char *text, zeck_error *error) {
    struct shown pair[2];
    pair[0].text[0] = '\0';
    TRY(zeck_parse_position(replier->game, text, replier->form.list, &pair[0].position, error));
    switch (replier->form.reply) {
    case REPLY_MOVES:
        return reply_with_moves(replier, &pair[0], &pair[1], error);
    case REPLY_LINE:
        return reply_with_line(replier, pair, error);
    case REPLY_EXIT_CODE:
        return reply_with_exit_code(replier, &pair[0].position, error);
    default:
        return reply_with_best(replier, &pair[0], &pair[1], error);
    }
}

void reply_with_error(struct replier *replier) {
    for (int i = 0; i < replier->form.columns; i++)
        output_text(&replier->output, "error");
}
