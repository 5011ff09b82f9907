/* Answers questions that come as text, for callers to whom each call is dear. */
#include <string.h>

#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "query/reader.h"
#include "query/sorted.h"

/* An answer has a message, or two positions and a move. */
enum { ANSWER_TEXT_SIZE = sizeof(zeck_error) + 2 * POSITION_TEXT_SIZE + MOVE_TEXT_SIZE };

/* The texts may move as they grow. Until the last is written, a pointer only marks one as there. */
static const char pending[] = "";

struct texts {
    const zeck_game *game;
    const char *const *position;
    zeck_list list;
};

static zeck_status read_text(const void *source, size_t number, zeck_position *position,
                             zeck_error *error) {
    const struct texts *texts = source;
    return zeck_parse_position(texts->game, texts->position[number], texts->list, position, error);
}

static const void *text_address(const void *source, size_t number) {
    return ((const struct texts *)source)->position[number];
}

/* Writes a move and where it leads from `out` on, and returns their end. */
static char *write_move(const struct game *game, zeck_position *position, zeck_move move,
                        zeck_answer *answer, char *out) {
    answer->move = answer->next = pending;
    out += move_print(game, move, out) + 1;
    position_play(game, position, move);
    out += position_print(game, position, out) + 1;
    position_unplay(game, position, move);
    return out;
}

/* The same for all the texts of an answer. */
static char *write_answer(struct questions *questions, size_t number, zeck_answer *answer,
                          char *out) {
    const struct game *game = questions->reader->game;
    zeck_position position;
    zeck_choice best;
    zeck_error error;
    zeck_status status = sorted_answer_next(questions, number, &position, &best, &error);
    if (status != ZECK_OK) {
        *answer = (zeck_answer){.status = status, .message = pending};
        return stpcpy(out, error.message) + 1;
    }
    *answer = (zeck_answer){.value = best.value, .position = pending};
    out += position_print(game, &position, out) + 1;
    return best.move.times > 0 ? write_move(game, &position, best.move, answer, out) : out;
}

static const char *settle(const char **field, const char *text) {
    if (!*field)
        return text;
    *field = text;
    return text + strlen(text) + 1;
}

/* Points the answers at their texts, which lie one after another. */
static void settle_all(zeck_answer *answers, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++) {
        text = settle(&answers[i].position, text);
        text = settle(&answers[i].move, text);
        text = settle(&answers[i].next, text);
        text = settle(&answers[i].message, text);
    }
}

static zeck_status write_answers(struct questions *questions, zeck_answer *answers,
                                 zeck_error *error) {
    struct array *out = &questions->reader->texts;
    for (size_t i = 0, used = 0; i < questions->count; i++) {
        TRY(array_reserve(out, used + ANSWER_TEXT_SIZE, error));
        char *start = out->bytes;
        used = (size_t)(write_answer(questions, i, &answers[i], start + used) - start);
    }
    settle_all(answers, questions->count, out->bytes);
    return ZECK_OK;
}

zeck_status zeck_batch(zeck_reader *reader, const char *const *positions, size_t count,
                       zeck_list list, zeck_ask ask, zeck_answer *answers, zeck_error *error) {
    struct texts texts = {&reader->database->game, positions, list};
    struct questions questions = {reader, ask, count, &texts, read_text, .address = text_address};
    zeck_status status = write_answers(&questions, answers, error);
    sorted_finish(&questions);
    return status;
}

void zeck_batch_results(zeck_reader *reader, const char *const *positions, size_t count,
                        zeck_list list, zeck_ask ask, zeck_result *results) {
    struct texts texts = {&reader->database->game, positions, list};
    sorted_answer_all(
        &(struct questions){reader, ask, count, &texts, read_text, .address = text_address},
        results);
}

/* The position's own text comes first, and every answer shares it. */
zeck_status zeck_ranked_answers(zeck_reader *reader, const char *position, zeck_list list,
                                const zeck_answer **answers, size_t *count, zeck_error *error) {
    zeck_position from;
    const zeck_choice *choices = NULL;
    TRY(zeck_parse_position(&reader->database->game, position, list, &from, error));
    TRY(zeck_ranked_moves(reader, &from, &choices, count, error));
    TRY(array_reserve(&reader->answers, *count * sizeof **answers, error));
    TRY(array_reserve(&reader->texts, POSITION_TEXT_SIZE, error));
    zeck_answer *answer = reader->answers.bytes;
    size_t own = position_print(reader->game, &from, reader->texts.bytes) + 1;
    for (size_t i = 0, used = own; i < *count; i++) {
        TRY(array_reserve(&reader->texts, used + ANSWER_TEXT_SIZE, error));
        char *start = reader->texts.bytes;
        answer[i] = (zeck_answer){.value = choices[i].value};
        used = (size_t)(write_move(reader->game, &from, choices[i].move, &answer[i], start + used) -
                        start);
    }
    settle_all(answer, *count, (char *)reader->texts.bytes + own);
    for (size_t i = 0; i < *count; i++)
        answer[i].position = reader->texts.bytes;
    *answers = answer;
    return ZECK_OK;
}
