/* Answers many positions in one call, as text. */
#include <string.h>

#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "query/reader.h"

/* An answer has a message, or two positions and a move. */
enum { ANSWER_TEXT_SIZE = sizeof(zeck_error) + 2 * POSITION_TEXT_SIZE + MOVE_TEXT_SIZE };

/* The texts may move as they grow. Until the last is written, a pointer only marks one as there. */
static const char pending[] = "";

static zeck_status ask_about(zeck_reader *reader, const zeck_position *position, zeck_ask ask,
                             zeck_choice *best, zeck_error *error) {
    if (ask == ZECK_ASK_BEST_MOVE)
        return zeck_best_move(reader, position, best, error);
    return zeck_probe(reader, position, &best->value, error);
}

/* Writes the answer's texts from `out` on, and returns their end. */
static char *answer_one(zeck_reader *reader, const char *text, zeck_list list, zeck_ask ask,
                        zeck_answer *answer, char *out) {
    zeck_position position;
    zeck_choice best = {0};
    zeck_error error;
    zeck_status status =
        zeck_parse_position(&reader->database->game, text, list, &position, &error);
    if (status == ZECK_OK)
        status = ask_about(reader, &position, ask, &best, &error);
    if (status != ZECK_OK) {
        *answer = (zeck_answer){.status = status, .message = pending};
        return stpcpy(out, error.message) + 1;
    }
    *answer = (zeck_answer){.value = best.value, .position = pending};
    out += position_print(reader->game, &position, out) + 1;
    if (best.move.times == 0)
        return out;
    answer->move = answer->next = pending;
    out += move_print(reader->game, best.move, out) + 1;
    position_play(reader->game, &position, best.move);
    return out + position_print(reader->game, &position, out) + 1;
}

static const char *settle(const char **field, const char *text) {
    if (!*field)
        return text;
    *field = text;
    return text + strlen(text) + 1;
}

zeck_status zeck_batch(zeck_reader *reader, const char *const *positions, size_t count,
                       zeck_list list, zeck_ask ask, zeck_answer *answers, zeck_error *error) {
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        TRY(array_reserve(&reader->texts, used + ANSWER_TEXT_SIZE, error));
        char *texts = reader->texts.bytes;
        char *end = answer_one(reader, positions[i], list, ask, &answers[i], texts + used);
        used = (size_t)(end - texts);
    }
    const char *text = reader->texts.bytes;
    for (size_t i = 0; i < count; i++) {
        text = settle(&answers[i].position, text);
        text = settle(&answers[i].move, text);
        text = settle(&answers[i].next, text);
        text = settle(&answers[i].message, text);
    }
    return ZECK_OK;
}
