#include "query/command/reply.h"

#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"

/* A position, and its text once a column has needed it: a reply may show it in many rows. */
struct shown {
    zeck_position position;
    char text[POSITION_TEXT_SIZE];
};

static void write_position(struct replier *replier, struct shown *shown) {
    if (shown->text[0] == '\0')
        position_print(replier->game, &shown->position, shown->text);
    output_text(&replier->output, shown->text);
}

static void play(const struct replier *replier, const struct shown *from, zeck_move move,
                 struct shown *to) {
    to->position = from->position;
    to->text[0] = '\0';
    position_play(replier->game, &to->position, move);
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
        char text[MOVE_TEXT_SIZE];
        move_print(replier->game, choice.move, text);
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
    if (choice.move.times > 0)
        play(replier, from, choice.move, to);
    for (int i = 0; i < replier->options->columns; i++)
        write_cell(replier, replier->options->column[i], from, choice, to);
}

static bool shows_move(const struct options *options) {
    for (int i = 0; i < options->columns; i++)
        if (options->column[i] == COLUMN_MOVE || options->column[i] == COLUMN_NEXT)
            return true;
    return false;
}

static zeck_status reply_with_best(struct replier *replier, struct shown *from, struct shown *to,
                                   zeck_error *error) {
    zeck_choice best = {0};
    TRY(shows_move(replier->options)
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
static void advise_for_line(struct replier *replier, const zeck_position *position,
                            zeck_error *error) {
    struct successors walk;
    zeck_value unused;
    successors_start(&walk, replier->game, position);
    if (successors_next(&walk))
        zeck_probe(replier->reader, &walk.position, &unused, error);
}

static zeck_status reply_with_line(struct replier *replier, struct shown pair[2],
                                   zeck_error *error) {
    for (int now = 0;; now = !now) {
        zeck_choice best;
        zeck_status status = zeck_best_move(replier->reader, &pair[now].position, &best, error);
        if (status == ZECK_NOT_COVERED)
            advise_for_line(replier, &pair[now].position, error);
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
    TRY(position_parse(replier->game, text, replier->options->list, &pair[0].position, error));
    switch (replier->options->reply) {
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
    for (int i = 0; i < replier->options->columns; i++)
        output_text(&replier->output, "error");
}
